package undo

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
	"kosmo/backend/workspace/disk"
)

// Selection is what to take back.
type Selection struct {
	Edits     bool              `json:"edits"`
	Commands  bool              `json:"commands"`
	Only      []string          `json:"only,omitempty"`      // if there are any, no other paths
	Overwrite map[string]string `json:"overwrite,omitempty"` // conflicts to override: by path, the Clash.Hash that the user saw
}

func (s Selection) takes(step conversation.FileChange) bool {
	if step.ByCommand {
		return s.Commands
	}
	return s.Edits
}

// Why is the cause of a conflict.
type Why string

// The causes. Overwrite overrides all but the last.
const (
	ChangedSince   Why = "since"     // someone else has changed the file since Kosmo did
	ChangedBetween Why = "between"   // someone else changed it between two of Kosmo's changes
	NeedsCommands  Why = "byCommand" // it changed during a later command, which is not selected
	NeedsEdits     Why = "byEdit"    // a later edit changed it, which is not selected
	Blocked        Why = "blocked"   // what is there, or on the way there, cannot be copied and so is never replaced
)

// move takes one file back.
type move struct {
	path  workspace.Path
	steps chain // those that it takes back
	from  version
	to    state
	why   Why // it is in conflict, if it is
}

// survey is a history held against the disk.
type survey struct {
	*history
	reader
	now map[string]version
}

// survey reads the files that the snapshots name or, if only names any, those.
func (v *Vault) survey(w *workspace.Workspace, snapshots []conversation.Snapshot, only []string) survey {
	s := survey{v.history(snapshots), v.reader(w), map[string]version{}}
	names := slices.Collect(maps.Keys(s.files))
	spellings := map[string]int{}
	for _, name := range names {
		spellings[strings.ToLower(name)]++
	}
	if len(only) > 0 {
		names = only
	}
	for _, name := range names {
		if p := w.Named(name); s.files[name].stages != nil && !p.Git {
			s.now[name], _ = s.look(p, "")
			if spellings[strings.ToLower(name)] > 1 && !speltExactly(w, name) {
				s.now[name] = version{}
			}
		}
	}
	return s
}

// speltExactly tells a file from its old name, after a change of case on a disk that ignores case.
func speltExactly(w *workspace.Workspace, name string) bool {
	for _, part := range append([]string{name}, slices.Collect(above(name))...) {
		dir, base := filepath.Split(w.Named(part).Abs)
		entries, _ := os.ReadDir(dir)
		if !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == base }) {
			return false
		}
	}
	return true
}

// plan gives the moves for a selection, in the order of the paths, and the files whose copies are gone.
func (s survey) plan(sel Selection) (moves []move, evicted []string) {
	leaving := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(s.now)) {
		now, steps := s.now[name], s.files[name].chain
		if now.gap == "" {
			steps = s.files[name].at(now.state)
		}
		first := slices.IndexFunc(steps, sel.takes)
		switch {
		case first < 0:
		case !s.holds(steps[first].Before):
			evicted = append(evicted, name)
		default:
			m := move{path: s.w.Named(name), steps: steps[first:], from: now, to: before(steps[first])}
			m.why = m.conflict(sel)
			moves = append(moves, m)
			leaving[m.path.Abs] = m.to.hash == ""
		}
	}
	for i, m := range moves {
		if !m.from.exists() && s.obstructed(m.path, leaving) {
			moves[i].why = Blocked
		}
	}
	return moves, evicted
}

func (m move) conflict(sel Selection) Why {
	if m.from.gap != "" {
		return Blocked
	}
	if m.from.state != after(m.steps.last()) {
		return ChangedSince
	}
	for i, step := range m.steps[1:] {
		if before(step) != after(m.steps[i]) {
			return ChangedBetween
		}
	}
	switch {
	case !sel.Commands && m.steps.has(true):
		return NeedsCommands
	case !sel.Edits && m.steps.has(false):
		return NeedsEdits
	}
	return ""
}

// obstructed reports whether a file cannot be made at p even once the leaving files have
// gone: a file or link stands where it needs a folder, or a folder with files in its place.
func (s survey) obstructed(p workspace.Path, leaving map[string]bool) bool {
	for dir := range above(p.Name) {
		on := s.w.Named(dir)
		if stamp, _ := stampAt(on); stamp != (disk.Stamp{}) {
			if !stamp.Mode.IsDir() {
				return !leaving[on.Abs]
			}
			break
		}
	}
	return folderMode(s.w, p.Name) != 0 && filepath.WalkDir(p.Abs, func(path string, d fs.DirEntry, err error) error {
		if err == nil && (d.IsDir() && workspace.IsGit(d.Name()) || !d.IsDir() && !leaving[path]) {
			return fs.ErrExist
		}
		return err
	}) != nil
}
