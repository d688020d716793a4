package store

import "log/slog"

// maxArchived is the size of the largest text that an Archive keeps.
const maxArchived = inlineLimit * 3 / 4

func archivePrefix(id string) string { return "archive/" + id + "/" }

// Archive keeps versions of a conversation's evidence by their hashes, so that
// a change can be shown as a diff. No decision rests on it.
type Archive struct {
	store  *Store
	prefix string
}

// Archive gives a conversation's archive, which is deleted with it.
func (s *Store) Archive(id string) Archive { return Archive{s, archivePrefix(id)} }

// Put keeps a text, if it can.
func (a Archive) Put(hash, text string) {
	if _, kept := a.Get(hash); kept || len(text) > maxArchived {
		return
	}
	if err := a.store.put(a.prefix+hash, text); err != nil {
		slog.Warn("cannot archive evidence", "error", err)
	}
}

// Get gives a text that was kept.
func (a Archive) Get(hash string) (text string, ok bool) {
	found, err := get[*string](a.store, a.prefix+hash)
	if err != nil || found == nil {
		return "", false
	}
	return *found, true
}
