package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"kosmo/backend/workspace/disk"
)

const (
	maxLinks     = 40
	maxPathBytes = 4096
)

// Path is a name with every link resolved. The file need not exist.
type Path struct {
	Abs     string
	Name    string // canonical: slash-separated and relative to the root, or absolute if outside
	Outside bool   // not in the project
	Secret  bool   // by the name asked for or the name that it resolves to
	Git     bool   // is, or is in, something named .git
}

// Resolve finds what name means: relative to the root, absolute, or under ~/.
// A part that does not exist as spelt means its single look-alike, if it has one.
func (w *Workspace) Resolve(name string) (Path, error) {
	switch {
	case name == "":
		return Path{}, errors.New("the path is empty; give one relative to the project, or absolute")
	case len(name) > maxPathBytes || strings.ContainsAny(name, "\x00\n\r"):
		return Path{}, fmt.Errorf("%.80q is not a path: it is too long, or holds a line break or NUL", name)
	}
	expanded, err := expandHome(name)
	if err != nil {
		return Path{}, err
	}
	abs, err := follow(w.root, expanded)
	if err != nil {
		return Path{}, fmt.Errorf("%s: %w", name, cause(err))
	}
	p, asked := w.at(abs), w.at(w.join(expanded))
	p.Secret, p.Git = p.Secret || asked.Secret, p.Git || asked.Git
	return p, nil
}

// join makes name absolute without looking at the disk.
func (w *Workspace) join(name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(w.root, name)
}

// at describes a clean absolute path.
func (w *Workspace) at(abs string) Path {
	name, err := filepath.Rel(w.root, abs)
	outside := err != nil || !filepath.IsLocal(name)
	if outside {
		name = abs
	}
	return Path{
		Abs: abs, Name: filepath.ToSlash(name), Outside: outside,
		Secret: IsSecret(abs), Git: slices.ContainsFunc(parts(abs), isGit),
	}
}

func expandHome(name string) (string, error) {
	if name != "~" && !strings.HasPrefix(filepath.ToSlash(name), "~/") {
		return name, nil
	}
	home, err := os.UserHomeDir()
	return home + name[1:], err
}

func parts(name string) []string { return strings.Split(filepath.ToSlash(name), "/") }

// follow resolves name from dir a part at a time, as the system does, but goes
// on past what does not exist.
func follow(dir, name string) (string, error) {
	dir, todo := begin(dir, name)
	for links := 0; len(todo) > 0; {
		next, isLink, err := enter(dir, todo[0])
		if err != nil {
			return "", err
		}
		if todo = todo[1:]; !isLink {
			dir = next
			continue
		}
		if links++; links > maxLinks {
			return "", errors.New("its symbolic links form a loop")
		}
		target, err := os.Readlink(next)
		if err != nil {
			return "", err
		}
		var first []string
		dir, first = begin(dir, target)
		todo = append(first, todo...)
	}
	return dir, nil
}

// begin gives the folder where name starts, and its parts from there.
func begin(dir, name string) (string, []string) {
	volume := filepath.VolumeName(name)
	if volume == "" && !os.IsPathSeparator(name[0]) {
		return dir, parts(name)
	}
	rest := parts(name[len(volume):])
	if volume == "" {
		volume = filepath.VolumeName(dir)
	}
	return volume + string(filepath.Separator), rest
}

// enter takes one step from dir, which holds no link.
func enter(dir, part string) (path string, isLink bool, err error) {
	path = filepath.Join(dir, part)
	info, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		if path, err = lookAlike(dir, part); err != nil {
			return "", false, err
		}
		info, err = os.Lstat(path)
	}
	if err != nil {
		return path, false, nil // whatever uses the path meets the same error
	}
	if isLink = disk.IsLink(path, info.Mode()); !isLink && filepath.Separator == '\\' && strings.Contains(part, "~") {
		path, err = filepath.EvalSymlinks(path) // a short name such as GIT~1
	}
	return path, isLink, err
}

// lookAlike finds the entry of dir that reads like part. With none, part stands.
func lookAlike(dir, part string) (string, error) {
	entries, _ := os.ReadDir(dir + string(filepath.Separator)) // nothing to list means no look-alike
	var alike []string
	want := plainSpelling(part)
	for _, entry := range entries {
		if plainSpelling(entry.Name()) == want {
			alike = append(alike, entry.Name())
		}
	}
	if len(alike) > 1 {
		return "", fmt.Errorf("no name is spelt exactly so, and several look like it: %+q; give one exactly", alike)
	}
	return filepath.Join(dir, append(alike, part)[0]), nil
}

// plainSpelling drops the differences that cannot be seen, or that models do not reproduce.
func plainSpelling(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
			return r
		case strings.ContainsRune("‘’ʼ", r):
			return '\''
		case strings.ContainsRune("“”", r):
			return '"'
		case unicode.Is(unicode.Pd, r):
			return '-'
		case unicode.Is(unicode.Zs, r):
			return ' '
		}
		return r
	}, norm.NFC.String(name))
}
