package workspace

import (
	"context"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"kosmo/backend/workspace/ignore"
)

// entry is something that a walk found.
type entry struct {
	path    string // absolute and slash-separated; a folder's ends in a slash
	mode    fs.FileMode
	ignored bool
}

// folder is a listing, in the order of the paths, and the rules that apply below it.
type folder struct {
	entries []entry
	rules   *ignore.Rules
	err     error
}

// walker lists folders in parallel, ahead of the one goroutine that visits them in order.
type walker struct {
	slots   chan struct{}
	listing sync.WaitGroup
}

// walk yields, in order, the files under dir, ignored ones too, and the folders
// that could not be listed. It enters no link, no .git, no ignored folder, and
// at most depth levels of folders, or any number if depth is negative.
func (w *Workspace) walk(ctx context.Context, dir Path, depth int) iter.Seq[entry] {
	return func(yield func(entry) bool) {
		k := walker{slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
		defer k.listing.Wait()
		path := folderPath(dir.Abs)
		k.visit(ctx, path, list(path, w.inherited(dir)), depth, yield)
	}
}

func (k *walker) visit(ctx context.Context, path string, f folder, depth int, yield func(entry) bool) bool {
	if f.err != nil {
		return yield(entry{path: path, mode: fs.ModeDir})
	}
	below := map[string]func() folder{}
	for _, e := range f.entries {
		if e.mode.IsDir() && !e.ignored && depth != 0 {
			below[e.path] = k.listAhead(e.path, f.rules)
		}
	}
	for _, e := range f.entries {
		listing := below[e.path]
		delete(below, e.path)
		if !e.mode.IsDir() && !yield(e) || listing != nil && !k.visit(ctx, e.path, listing(), depth-1, yield) {
			return false
		}
	}
	return ctx.Err() == nil
}

// listAhead starts listing a folder if a processor is free, and else leaves it until it is needed.
func (k *walker) listAhead(path string, rules *ignore.Rules) func() folder {
	listing := sync.OnceValue(func() folder { return list(path, rules) })
	select {
	case k.slots <- struct{}{}:
		k.listing.Go(func() {
			listing()
			<-k.slots
		})
	default:
	}
	return listing
}

func list(path string, rules *ignore.Rules) folder {
	found, err := os.ReadDir(path)
	rules = Filter{rules: rules}.Enter(path, func(name string) bool {
		return slices.ContainsFunc(found, func(d fs.DirEntry) bool { return d.Name() == name })
	}).rules
	entries := make([]entry, 0, len(found))
	for _, d := range found {
		if isGit(d.Name()) {
			continue
		}
		e := entry{path: path + d.Name(), mode: d.Type()}
		if e.ignored = rules.Ignore(e.path, d.IsDir()); d.IsDir() {
			e.path += "/"
		}
		entries = append(entries, e)
	}
	slices.SortFunc(entries, func(a, b entry) int { return strings.Compare(a.path, b.path) })
	return folder{entries, rules, err}
}

func (w *Workspace) inherited(dir Path) *ignore.Rules { return w.Filter(dir).rules }

func folderPath(abs string) string { return strings.TrimSuffix(filepath.ToSlash(abs), "/") + "/" }
