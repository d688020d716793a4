package workspace

import (
	"errors"
	"io/fs"
	"os"

	"kosmo/backend/workspace/disk"
)

var errGit = errors.New("it is in a .git")

// Named describes the path that has this Path.Name. Unlike Resolve, it follows no link.
func (w *Workspace) Named(name string) Path { return w.at(w.join(name)) }

// IsGit reports whether a system would take a file's name for .git.
func IsGit(name string) bool { return isGit(name) }

// Restore puts back an earlier version of p, as disk.Restore does. No write of
// Kosmo's comes between confirm and the change.
func (w *Workspace) Restore(p Path, data []byte, mode fs.FileMode, confirm func() error) error {
	return w.alter(p, func() error { return disk.Restore(p.Abs, data, mode, confirm) })
}

// Remove deletes the file or link p, provided that confirm succeeds.
func (w *Workspace) Remove(p Path, confirm func() error) error {
	return w.alter(p, func() error {
		if err := confirm(); err != nil {
			return err
		}
		return os.Remove(p.Abs)
	})
}

func (w *Workspace) alter(p Path, change func() error) error {
	if p.Git {
		return errGit
	}
	w.writing.Lock()
	defer w.writing.Unlock()
	w.noteWrite(p.Name)
	return cause(change())
}
