package undo

import (
	"errors"

	"kosmo/backend/conversation"
	"kosmo/backend/problem"
	"kosmo/backend/workspace"
)

// Why an undo was not made, or not finished.
const (
	Conflict   problem.Code = "undo.conflict"
	Damaged    problem.Code = "undo.damaged"
	Unsaved    problem.Code = "undo.unsaved"
	Unfinished problem.Code = "undo.unfinished"
)

// Apply takes back what is selected, and gives a snapshot of what it did, all as
// edits: taking that back undoes the undo. Only with the problem Unfinished has it
// changed anything and failed, so a snapshot that is not empty is always to be stored.
func (v *Vault) Apply(conversationID string, w *workspace.Workspace, snapshots []conversation.Snapshot, sel Selection) (conversation.Snapshot, error) {
	u := undoing{survey: v.survey(w, snapshots, sel.Only), vault: v, sel: sel}
	u.moves, _ = u.plan(sel)
	for _, m := range u.moves {
		if m.why != "" && !sel.overrides(m.path.Name, m.why, m.from.hash) {
			return conversation.Snapshot{}, Conflict.With("path", m.path.Name)
		}
	}
	shelf := key(conversationID)
	if err := u.prepare(shelf); err != nil {
		return conversation.Snapshot{}, err
	}
	err := u.run()
	done := v.fold(shelf, u.done)
	v.wrote(u.written)
	return done, err
}

// undoing is an undo under way.
type undoing struct {
	survey
	vault   *Vault
	sel     Selection
	moves   []move
	done    conversation.Snapshot
	written int64
}

// prepare checks each copy that is needed, and stores all that the undo will replace.
func (u *undoing) prepare(shelfName string) error {
	shelf := u.vault.shelf(shelfName)
	for _, m := range u.moves {
		if _, ok := u.content(m.to.hash); !ok {
			return Damaged.With("path", m.path.Name)
		}
		if !m.from.exists() {
			continue
		}
		now, data := u.look(m.path, "")
		if !now.same(m.from) {
			return Conflict.With("path", m.path.Name)
		}
		u.content(now.hash) // drops a damaged copy, so that Put replaces it
		if err := shelf.Put(sumOf(now.hash), data); err != nil {
			return Unsaved.With("cause", err)
		}
		u.written += int64(len(data))
	}
	if err := shelf.Flush(); err != nil {
		return Unsaved.With("cause", err)
	}
	for _, m := range u.moves {
		if m.from.exists() && !shelf.Has(sumOf(m.from.hash)) { // another writer's batch failed, with this in it
			return Unsaved.With("cause", m.path.Name)
		}
	}
	return nil
}

// run removes before it restores, as a file may be going where a folder was, or the reverse.
func (u *undoing) run() error {
	folders := u.planFolders()
	defer u.finishFolders(folders)
	if err := u.moveAll(true); err != nil {
		return err
	}
	u.swapFolders(folders)
	return u.moveAll(false)
}

func (u *undoing) moveAll(removals bool) error {
	for _, m := range u.moves {
		if (m.to.hash == "") != removals {
			continue
		}
		if err := u.move(m); err != nil {
			return Unfinished.With("path", m.path.Name, "cause", err)
		}
		u.done.Changes = append(u.done.Changes, change(m.path.Name, m.from.state, m.to, false))
		u.vault.noteEdit(u.w, m.path.Name, edited{state: m.to})
	}
	return nil
}

func (u *undoing) move(m move) error {
	confirm := func() error {
		if now, _ := u.look(m.path, ""); !now.same(m.from) {
			return errors.New("it has just changed")
		}
		return nil
	}
	if m.to.hash == "" {
		return u.w.Remove(m.path, confirm)
	}
	data, ok := u.content(m.to.hash)
	if !ok {
		return errors.New("its copy has just been cleaned up")
	}
	return u.w.Restore(m.path, data, m.to.mode, confirm)
}
