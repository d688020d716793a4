// Package guide finds what people have written to guide a model: instructions
// beyond a project's own AGENTS.md, and skills.
package guide

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"kosmo/backend/workspace"
)

// Instructions are what one folder's AGENTS.md or CLAUDE.md says.
type Instructions struct {
	Name string // of the file, relative to the project
	Text string
}

// User gives the AGENTS.md in the user's config folder, or nothing if there is none.
// It may be a link to anything but a secret, as people keep such files with their dotfiles.
func User(configDir string) (text string, err error) {
	w, err := workspace.Open(configDir)
	if errors.Is(err, workspace.Missing) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	p, err := w.Resolve("AGENTS.md")
	if err != nil || p.Secret {
		return "", nil
	}
	p.Name = p.Abs // a model would take a relative name for the project's file
	if text, err = w.ReadInstructions(p); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return text, err
}

// Nested gives the instructions of each folder between the root, which it leaves
// out, and the file or folder that name means, outermost first. It skips those
// that are blank or cannot be read.
func Nested(w *workspace.Workspace, name string) []Instructions {
	p, err := w.Resolve(name)
	if err != nil || p.Outside {
		return nil
	}
	if info, err := os.Lstat(p.Abs); err != nil || !info.IsDir() {
		p.Name = path.Dir(p.Name)
	}
	if p.Name == "." {
		return nil
	}
	var found []Instructions
	dir := ""
	for part := range strings.SplitSeq(p.Name, "/") {
		dir = path.Join(dir, part)
		if name, text, _ := w.InstructionsIn(dir); strings.TrimSpace(text) != "" {
			found = append(found, Instructions{name, text})
		}
	}
	return found
}
