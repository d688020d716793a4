// Package workspace owns a project's files: what a path means, and reading,
// searching and changing what it names. It reports which paths are outside the
// project or secret, and leaves asking for consent to its callers.
package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"

	"kosmo/backend/problem"
	"kosmo/backend/workspace/text"
)

// Why a folder cannot be a project.
const (
	Missing    problem.Code = "workspace.missing"
	NotFolder  problem.Code = "workspace.notFolder"
	Unreadable problem.Code = "workspace.unreadable"
)

const maxInstructions = 32 << 10

// Workspace is one project. It is safe for concurrent use, and needs no closing.
type Workspace struct {
	root    string
	writing sync.Mutex // held from a write's last check until it is done
	activity
}

// Open opens the project in dir.
func Open(dir string) (*Workspace, error) {
	root, info, err := locate(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, Missing.With("path", dir)
	case err != nil:
		return nil, Unreadable.With("path", dir, "cause", cause(err))
	case !info.IsDir():
		return nil, NotFolder.With("path", dir)
	}
	return &Workspace{root: root}, nil
}

func locate(dir string) (root string, info fs.FileInfo, err error) {
	if dir == "" {
		return "", nil, fs.ErrNotExist
	}
	if dir, err = expandHome(dir); err != nil {
		return "", nil, err
	}
	if dir, err = filepath.Abs(dir); err != nil {
		return "", nil, err
	}
	if root, err = follow("", dir); err != nil {
		return "", nil, err
	}
	info, err = os.Stat(root)
	return root, info, err
}

// Root is the project's folder: absolute, with links resolved.
func (w *Workspace) Root() string { return w.root }

// Instructions gives the project's AGENTS.md, or else its CLAUDE.md, cut at 32 KB
// with a note. A link to a secret, into .git or out of the project counts as no file.
func (w *Workspace) Instructions() (name, text string, err error) { return w.InstructionsIn(".") }

// InstructionsIn is Instructions for the folder whose Path.Name is dir.
func (w *Workspace) InstructionsIn(dir string) (name, text string, err error) {
	for _, name := range []string{path.Join(dir, "AGENTS.md"), path.Join(dir, "CLAUDE.md")} {
		abs := w.join(name)
		if _, err := os.Lstat(abs); errors.Is(err, fs.ErrNotExist) {
			continue // spares Resolve its search of the folder for a look-alike
		}
		p, err := w.Resolve(abs)
		if err != nil || p.Outside || p.Secret || p.Git {
			continue
		}
		switch text, err := w.ReadInstructions(p); {
		case err == nil:
			return name, text, nil
		case !errors.Is(err, fs.ErrNotExist):
			return "", "", err
		}
	}
	return "", "", nil
}

// ReadInstructions reads a file as text for a prompt, cut at 32 KB with a note.
// It fails with fs.ErrNotExist or Unreadable.
func (w *Workspace) ReadInstructions(p Path) (string, error) {
	file, err := w.Read(p)
	if errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	if err != nil {
		return "", Unreadable.With("path", p.Abs, "cause", errors.Unwrap(err))
	}
	content := text.Plain(file.Text)
	if len(content) > maxInstructions {
		content = Clip(content, maxInstructions)
		content += fmt.Sprintf("\n[%s is cut here. Read it from line %d for the rest.]", p.Name, 1+strings.Count(content, "\n"))
	}
	return content, nil
}

// cause drops the system call and absolute path from err.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	return err
}

// failed words err as being about p.
func failed(p Path, err error) error { return fmt.Errorf("%s: %w", p.Name, cause(err)) }
