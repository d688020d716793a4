package tree

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"kosmo/backend/workspace"
	"kosmo/backend/workspace/disk"
)

// Scanner scans one project.
type Scanner struct {
	w          *workspace.Workspace
	root, home string   // as folder gives them
	own        []string // likewise
}

// NewScanner gives a scanner that never enters the folders in own.
func NewScanner(w *workspace.Workspace, own ...string) *Scanner {
	home, _ := os.UserHomeDir() // without one there is nothing to keep out of
	s := &Scanner{w: w, root: folder(w.Root()), home: folder(home)}
	for _, dir := range own {
		s.own = append(s.own, folder(dir))
	}
	return s
}

// folder spells a folder as a workspace.Filter does.
func folder(dir string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil && dir != "" {
		dir, _ = filepath.Abs(resolved)
	}
	return strings.TrimSuffix(filepath.ToSlash(dir), "/") + "/"
}

// visit is a folder to list, with the rules that reach it and then those within it.
type visit struct {
	name   string
	filter workspace.Filter
	folder *Folder
}

// Scan lists the plain folders for which enter is true, shallow ones first, until
// ctx ends or it has seen most entries. It leaves old as it is, but shares with it.
func (s *Scanner) Scan(ctx context.Context, old Tree, most int, enter func(dir string) bool) Tree {
	found := make(Tree, len(old))
	var seen atomic.Int64
	for level := []visit{{filter: s.w.Filter(s.w.Named(""))}}; len(level) > 0; {
		Parallel(level, func(v *visit) {
			if ctx.Err() == nil && seen.Load() < int64(most) {
				if v.folder = s.list(ctx, v, old[v.name]); v.folder != nil {
					seen.Add(int64(len(v.folder.Entries)))
				}
			}
		})
		var next []visit
		for _, v := range level {
			if v.folder == nil {
				continue
			}
			found[v.name] = v.folder
			for i := range v.folder.Entries {
				if e := &v.folder.Entries[i]; e.Mode.IsDir() && e.Kind == Plain && enter(v.name+e.Name+"/") {
					next = append(next, visit{name: v.name + e.Name + "/", filter: v.filter})
				}
			}
		}
		level = next
	}
	return found
}

// List lists one plain folder, or gives nil.
func (s *Scanner) List(ctx context.Context, dir string) *Folder {
	return s.list(ctx, &visit{name: dir, filter: s.w.Filter(s.w.Named(dir))}, nil)
}

// list gives nil unless it could list the whole folder.
func (s *Scanner) list(ctx context.Context, v *visit, old *Folder) *Folder {
	path := s.root + v.name
	dir, err := disk.OpenFolder(filepath.Clean(path))
	if err != nil {
		return nil
	}
	defer dir.Close()
	now := time.Now()
	stamp, err := dir.Stamp(".")
	if err != nil {
		return nil
	}
	f := &Folder{Stamp: stamp, Fresh: IsFresh(stamp, now)}
	shared := old != nil && old.Stamp == stamp && !old.Fresh
	if shared {
		f.Entries = old.Entries
	} else if f.Entries, err = names(path, old); err != nil {
		return nil
	}
	v.filter = v.filter.Enter(path, f.holds)
	f.Rules = v.filter.Sum
	sameRules := old != nil && old.Rules == f.Rules
	for i := range f.Entries {
		e := &f.Entries[i]
		stamp, err := dir.Stamp(e.Name)
		if err != nil && !errors.Is(err, fs.ErrNotExist) || i%1024 == 1023 && ctx.Err() != nil {
			return nil
		}
		if err == nil && stamp == e.Stamp && !e.Fresh && sameRules {
			continue
		}
		if shared {
			f.Entries, shared = slices.Clone(f.Entries), false
			e = &f.Entries[i]
		}
		if stamp != e.Stamp || e.Fresh {
			*e = Entry{Name: e.Name, Stamp: stamp, Fresh: IsFresh(stamp, now)}
		}
		e.Kind = s.kind(path, e, v.filter)
	}
	if !shared {
		f.Entries = slices.DeleteFunc(f.Entries, func(e Entry) bool { return e.Stamp == disk.Stamp{} })
	}
	return f
}

// names lists a folder, with what old knew of each entry.
func names(path string, old *Folder) ([]Entry, error) {
	dir, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = dir.Close() }()
	found, err := dir.Readdirnames(0)
	slices.Sort(found)
	entries := make([]Entry, len(found))
	for i, name := range found {
		if old != nil {
			entries[i] = old.find(name)
		}
		entries[i].Name = name
	}
	return entries, err
}

func (s *Scanner) kind(dir string, e *Entry, filter workspace.Filter) Kind {
	path := dir + e.Name
	switch {
	case workspace.IsGit(e.Name):
		return Git
	case e.Mode.IsDir() && slices.Contains(s.own, path+"/"):
		return Own
	case !e.Mode.IsDir() && workspace.IsSecret(path), dir == s.home && isProfile(e.Name):
		return Secret
	case filter.Ignores(path, e.Mode.IsDir()):
		return Ignored
	}
	return Plain
}

// isProfile recognises where, in a home folder, programs keep their settings, cookies and tokens.
func isProfile(name string) bool {
	return strings.HasPrefix(name, ".") || name == "Library" || name == "AppData" || name == "snap"
}

// IsFresh reports whether a stamp read after now could be that of a later change too.
func IsFresh(stamp disk.Stamp, now time.Time) bool {
	return stamp.Changed+stamp.Slack() >= now.Add(-disk.Tick).UnixNano()
}

// Parallel calls do for each item, starting them in order, on all processors.
func Parallel[T any](items []T, do func(*T)) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
			do(&items[i])
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)/4) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
}
