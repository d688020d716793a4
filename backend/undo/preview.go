package undo

import (
	"cmp"
	"maps"
	"slices"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// Preview is what an undo would do. Each list is in the order of the paths. A file
// that an edit and a command both changed is in both groups.
type Preview struct {
	Edits     []Changed                `json:"edits"`    // without the files that someone else has changed
	Commands  []Changed                `json:"commands"` // likewise
	Folders   []string                 `json:"folders"`  // that commands made or removed, and that Commands takes back even with no file
	Conflicts []Clash                  `json:"conflicts"`
	Uncovered []conversation.Uncovered `json:"uncovered"`
}

// Clash is a file in conflict, and the selections that it stops.
type Clash struct {
	Path     string `json:"path"`
	Why      Why    `json:"why"`
	Hash     string `json:"hash"`     // of the file now, for Selection.Overwrite
	Edits    bool   `json:"edits"`    // taking back the edits alone
	Commands bool   `json:"commands"` // the commands alone
	Both     bool   `json:"both"`
}

// Stops reports whether the conflict is in the way of a selection.
func (c Clash) Stops(sel Selection) bool {
	if len(sel.Only) > 0 && !slices.Contains(sel.Only, c.Path) || sel.overrides(c.Path, c.Why, c.Hash) {
		return false
	}
	if sel.Edits && sel.Commands {
		return c.Both
	}
	return sel.Edits && c.Edits || sel.Commands && c.Commands
}

func (s Selection) overrides(name string, why Why, hash string) bool {
	seen, ok := s.Overwrite[name]
	return ok && seen == hash && why != Blocked
}

// Preview says what taking back the snapshots would do to the project as it is now.
// They are given in order, and may include earlier undos.
func (v *Vault) Preview(w *workspace.Workspace, snapshots []conversation.Snapshot) Preview {
	s := v.survey(w, snapshots, nil)
	clashes, edits, commands := map[string]Clash{}, map[string]chain{}, map[string]chain{}
	uncovered := s.uncovered
	for _, sel := range []Selection{{Edits: true, Commands: true}, {Commands: true}, {Edits: true}} {
		moves, evicted := s.plan(sel)
		for _, name := range evicted {
			uncovered = append(uncovered, conversation.Uncovered{Path: name, Reason: conversation.GapEvicted})
		}
		for _, m := range moves {
			name := m.path.Name
			if m.why != "" {
				clashes[name] = clashes[name].with(m, sel)
				continue
			}
			if m.steps.has(false) {
				edits[name] = m.steps
			}
			if m.steps.has(true) {
				commands[name] = m.steps
			}
		}
	}
	slices.SortFunc(uncovered, func(a, b conversation.Uncovered) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Reason, b.Reason))
	})
	describe := func(c chain) Changed { return v.describe(s.history, c) }
	return Preview{
		Edits: inOrder(edits, describe), Commands: inOrder(commands, describe), Folders: s.commandFolders(),
		Conflicts: inOrder(clashes, func(c Clash) Clash { return c }),
		Uncovered: append([]conversation.Uncovered{}, slices.Compact(uncovered)...),
	}
}

func (c Clash) with(m move, sel Selection) Clash {
	c.Path, c.Why, c.Hash = m.path.Name, cmp.Or(c.Why, m.why), m.from.hash
	c.Both = c.Both || sel.Edits && sel.Commands
	c.Edits, c.Commands = c.Edits || !sel.Commands, c.Commands || !sel.Edits
	return c
}

// commandFolders lists the folders that are as commands left them, and that no changed file explains.
func (s survey) commandFolders() []string {
	explained := map[string]bool{}
	for name := range s.files {
		for dir := range above(name) {
			explained[dir] = true
		}
	}
	names := []string{}
	for _, name := range slices.Sorted(maps.Keys(s.folders)) {
		now := folderMode(s.w, name)
		if c := s.folders[name].at(state{mode: now}); c.has(true) && !explained[name] && now == c.last().AfterMode {
			names = append(names, name+"/")
		}
	}
	return names
}

// inOrder converts a map's values in the order of its keys. The result is never nil, so it is a list in JSON.
func inOrder[From, To any](m map[string]From, convert func(From) To) []To {
	list := make([]To, 0, len(m))
	for _, name := range slices.Sorted(maps.Keys(m)) {
		list = append(list, convert(m[name]))
	}
	return list
}
