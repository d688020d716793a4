package workspace

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace/disk"
)

// Search greps for q's Pattern or, without one, lists the files that match its
// Glob. q's Path is a Path.Name, or empty for the root: no link in it is followed.
// The same files always give the same result.
func (w *Workspace) Search(ctx context.Context, q conversation.Query) (Found, error) {
	start := w.at(w.join(q.Path))
	files, err := w.candidates(ctx, start, q)
	if err != nil {
		return Found{}, err
	}
	var found Found
	if q.Pattern == "" {
		found = w.glob(files)
	} else if found, err = w.grep(ctx, q.Pattern, start, files); err != nil {
		return Found{}, err
	}
	if err := ctx.Err(); err != nil {
		return Found{}, err
	}
	return found, nil
}

func (w *Workspace) glob(files iter.Seq[entry]) Found {
	var found Found
	for e := range files {
		if e.mode.IsDir() {
			found.Unread = append(found.Unread, w.name(e))
		} else if !e.ignored && !found.add(Match{Path: w.name(e)}) {
			break
		}
	}
	return found
}

// candidates yields what is at or under start and passes q's Glob.
func (w *Workspace) candidates(ctx context.Context, start Path, q conversation.Query) (iter.Seq[entry], error) {
	if !doublestar.ValidatePattern(q.Glob) {
		return nil, fmt.Errorf("the glob %q is malformed; close each [ and {, or put a backslash before it", q.Glob)
	}
	info, err := disk.Stat(start.Abs)
	switch {
	case q.Pattern == "" && (errors.Is(err, fs.ErrNotExist) || err == nil && !info.IsDir()):
		return slices.Values([]entry{}), nil
	case err != nil:
		return nil, failed(start, err)
	case !info.IsDir():
		if _, err := w.Read(start); err != nil { // finding nothing in a file that has no text would mislead
			return nil, err
		}
		return slices.Values([]entry{{path: filepath.ToSlash(start.Abs), mode: info.Mode().Type()}}), nil
	}
	depth := -1
	if q.Pattern == "" && q.Glob != "" && !strings.Contains(q.Glob, "**") {
		depth = strings.Count(q.Glob, "/")
	}
	wanted := w.filter(start, q)
	return func(yield func(entry) bool) {
		for e := range w.walk(ctx, start, depth) {
			if (e.mode.IsDir() || wanted(e.path)) && !yield(e) {
				return
			}
		}
	}, nil
}

// filter applies q's Glob from start. For a grep it may also be a name at any
// depth, start from the root, or begin with ! to leave files or folders out.
func (w *Workspace) filter(start Path, q conversation.Query) func(path string) bool {
	from, root := folderPath(start.Abs), folderPath(w.root)
	if q.Glob == "" {
		return func(string) bool { return true }
	}
	if q.Pattern == "" {
		matches := globMatcher(q.Glob)
		return func(file string) bool { return matches(file[len(from):]) }
	}
	glob, negated := strings.CutPrefix(q.Glob, "!")
	glob = strings.TrimPrefix(glob, "./")
	anyDepth := !strings.Contains(strings.TrimSuffix(glob, "/"), "/")
	matches := globMatcher(strings.TrimSuffix(glob, "/"))
	return func(file string) bool {
		for ; len(file) > len(from); file = path.Dir(file) {
			if anyDepth && matches(path.Base(file)) || !anyDepth && (matches(file[len(from):]) || matches(strings.TrimPrefix(file, root))) {
				return !negated
			}
			if !negated && !strings.HasSuffix(glob, "/") {
				break
			}
		}
		return negated
	}
}

// globMatcher also takes brackets literally, as in app/[id]/page.tsx.
func globMatcher(glob string) func(name string) bool {
	literal := strings.NewReplacer(`\[`, `\[`, `\]`, `\]`, "[", `\[`, "]", `\]`).Replace(glob)
	return func(name string) bool {
		return doublestar.MatchUnvalidated(glob, name) || literal != glob && doublestar.MatchUnvalidated(literal, name)
	}
}

func (w *Workspace) name(e entry) string { return w.at(filepath.Clean(e.path)).Name }
