package undo

import (
	"crypto/sha256"
	"encoding/json"
	"slices"

	"kosmo/backend/conversation"
	"kosmo/backend/undo/pack"
)

// mostLogged is how much of each list a snapshot carries into the log.
const mostLogged = 100

// fold makes a snapshot small, by moving the rest of long lists to the shelf.
func (v *Vault) fold(shelf string, s conversation.Snapshot) conversation.Snapshot {
	if s.Empty() {
		return conversation.Snapshot{}
	}
	s.Shelf = shelf
	small, rest := s, conversation.Snapshot{}
	small.Changes, rest.Changes = cut(s.Changes)
	small.Folders, rest.Folders = cut(s.Folders)
	small.Uncovered, rest.Uncovered = cut(s.Uncovered)
	if rest.Empty() {
		return s
	}
	data, _ := json.Marshal(rest) // plain data
	sum, store := sha256.Sum256(data), v.shelf(shelf)
	if store.Put(sum, data) != nil || store.Flush() != nil {
		return s
	}
	small.More = hashOf(sum)
	return small
}

func cut[T any](list []T) (head, rest []T) {
	n := min(len(list), mostLogged)
	return slices.Clone(list[:n]), list[n:]
}

// history is what some snapshots say, by path.
type history struct {
	files, folders map[string]track
	uncovered      []conversation.Uncovered
	shelves        []*pack.Store
}

func (v *Vault) history(snapshots []conversation.Snapshot) *history {
	h := &history{files: map[string]track{}, folders: map[string]track{}}
	for _, s := range snapshots {
		if shelf := v.shelf(s.Shelf); !slices.Contains(h.shelves, shelf) {
			h.shelves = append(h.shelves, shelf)
		}
		h.add(s)
		if s.More != "" {
			var rest conversation.Snapshot
			if data, ok := h.content(s.More); !ok || json.Unmarshal(data, &rest) != nil {
				rest.Uncovered = []conversation.Uncovered{{Path: wholeProject, Reason: conversation.GapEvicted}}
			}
			h.add(rest)
		}
	}
	return h
}

func (h *history) add(s conversation.Snapshot) {
	for _, step := range s.Changes {
		h.files[step.Path] = h.files[step.Path].then(step)
	}
	for _, step := range s.Folders {
		h.folders[step.Path] = h.folders[step.Path].then(step)
	}
	h.uncovered = append(h.uncovered, s.Uncovered...)
}

// content gives what has this hash. That of no file is empty.
func (h *history) content(hash string) ([]byte, bool) {
	for _, shelf := range h.shelves {
		if data, ok := shelf.Get(sumOf(hash)); ok {
			return data, true
		}
	}
	return nil, hash == ""
}

func (h *history) holds(hash string) bool {
	return hash == "" || slices.ContainsFunc(h.shelves, func(shelf *pack.Store) bool { return shelf.Has(sumOf(hash)) })
}
