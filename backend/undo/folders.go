package undo

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"kosmo/backend/workspace/disk"
)

// folderMove takes a folder from one mode to another, where 0 is no folder and
// fs.ModeDir alone is the usual mode.
// Folders hold no content of their own, so one that cannot be moved is left.
type folderMove struct {
	name     string
	from, to fs.FileMode
}

// planFolders gives the folders to remove, make or set the mode of, outer ones first.
func (u *undoing) planFolders() []folderMove {
	moves := map[string]folderMove{}
	onPath := map[string]bool{}
	for _, m := range u.moves {
		for dir := range above(m.path.Name) {
			onPath[dir] = true
		}
		if m.to.hash != "" {
			for _, dir := range missingFolders(u.w, m.path.Name) {
				moves[dir] = folderMove{dir, 0, fs.ModeDir}
			}
		}
	}
	for name, t := range u.folders {
		now := folderMode(u.w, name)
		steps := t.at(state{mode: now})
		for _, step := range steps {
			chosen := u.sel.takes(step) && (len(u.sel.Only) == 0 || onPath[name] || slices.Contains(u.sel.Only, name)) || onPath[name] && !step.ByCommand
			if _, needed := moves[name]; (chosen || needed && step.BeforeMode != 0) && now == steps.last().AfterMode && !u.w.Named(name).Git {
				moves[name] = folderMove{name, now, step.BeforeMode}
				break
			}
		}
	}
	u.clearWay(moves)
	return inOrder(moves, func(m folderMove) folderMove { return m })
}

// clearWay adds the folders that stand where a file is to go. They hold no file that stays.
func (u *undoing) clearWay(moves map[string]folderMove) {
	for _, m := range u.moves {
		if m.to.hash == "" || folderMode(u.w, m.path.Name) == 0 {
			continue
		}
		_ = filepath.WalkDir(m.path.Abs, func(path string, d fs.DirEntry, err error) error {
			if name := u.w.Named(path).Name; err == nil && d.IsDir() {
				moves[name] = folderMove{name, folderMode(u.w, name), 0}
			}
			return nil
		})
	}
}

// swapFolders removes the folders that are to go, if they are empty, and makes those that are to come.
func (u *undoing) swapFolders(moves []folderMove) {
	for _, m := range slices.Backward(moves) {
		if m.to == 0 && folderMode(u.w, m.name) != 0 {
			_ = os.Remove(u.w.Named(m.name).Abs)
		}
	}
	for _, m := range moves {
		if path := u.w.Named(m.name).Abs; m.from == 0 && m.to != 0 && disk.MakeFolder(path) == nil && m.to != fs.ModeDir {
			report(os.Chmod(path, m.to|0o700)) // private from the start if it was, and writable until the end
		}
	}
}

// finishFolders sets the modes, and records what became of each folder.
func (u *undoing) finishFolders(moves []folderMove) {
	for _, m := range slices.Backward(moves) {
		if m.to != 0 && m.to != fs.ModeDir && folderMode(u.w, m.name) != 0 {
			report(os.Chmod(u.w.Named(m.name).Abs, m.to))
		}
		if now := folderMode(u.w, m.name); now != m.from {
			u.done.Folders = append(u.done.Folders, change(m.name, state{mode: m.from}, state{mode: now}, false))
		}
	}
}
