package undo

import (
	"context"
	"os"
	"slices"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/undo/tree"
	"kosmo/backend/workspace"
	"kosmo/backend/workspace/disk"
)

const (
	mostNamed     = 8  // with more touched files than this, their folder is named
	mostUnchecked = 20 // and with more unchecked folders, the project
)

// probe names what commands touched in the folders that have no copy, such as ignored ones.
func (r *Recorder) probe(ctx context.Context, now tree.Tree) {
	var folders []wanted
	for dir, folder := range now {
		for i := range folder.Entries {
			if e := &folder.Entries[i]; e.Mode.IsDir() && e.Kind != tree.Git && e.Kind != tree.Own && now[dir+e.Name+"/"] == nil {
				folders = append(folders, wanted{dir + e.Name + "/", e})
			}
		}
	}
	slices.SortFunc(folders, func(a, b wanted) int { return strings.Compare(a.dir, b.dir) })
	var unchecked []string
	room := r.vault.probed
	for i, f := range folders {
		share := max(room/(len(folders)-i), min(room, r.vault.probed/10))
		touched, seen, whole := r.search(ctx, f.dir, f.Stamp, share)
		room -= seen
		if len(touched) == 0 && !whole {
			unchecked = append(unchecked, f.dir)
		}
		if len(touched) > mostNamed || len(touched) > 0 && !whole {
			touched = []string{f.dir}
		}
		gap := r.gapOf(*f.Entry)
		if old, _ := r.base.Find(f.dir); f.Kind == tree.Plain { // it may have been ignored until now
			gap = r.gapOf(old)
		}
		for _, name := range touched {
			r.uncover(name, gap)
		}
	}
	if len(unchecked) > mostUnchecked {
		unchecked = []string{wholeProject}
	}
	for _, name := range unchecked {
		r.uncover(name, conversation.GapUnchecked)
	}
}

// search looks at no more than most entries under top, shallow ones first, for
// changes made while a command ran. Where it finds a folder changed and no file, it names the folder.
func (r *Recorder) search(ctx context.Context, top string, stamp disk.Stamp, most int) (touched []string, seen int, whole bool) {
	type place struct {
		dir     string
		changed bool
	}
	for queue := []place{{top, r.ran(stamp)}}; len(queue) > 0; queue = queue[1:] {
		dir, found := queue[0].dir, len(touched)
		abs := r.w.Named(dir).Abs
		names := someNames(abs, most-seen+1)
		seen += len(names)
		for _, name := range names {
			stamp, err := disk.StampOf(abs + string(os.PathSeparator) + name)
			_, watched := r.known[dir+name]
			switch {
			case err != nil || workspace.IsGit(name) || watched:
			case stamp.Mode.IsDir():
				queue = append(queue, place{dir + name + "/", r.ran(stamp)})
			case r.ran(stamp):
				touched = append(touched, dir+name)
			}
		}
		if queue[0].changed && len(touched) == found {
			touched = append(touched, dir)
		}
		if seen > most || len(touched) > mostNamed || ctx.Err() != nil {
			return touched, seen, false
		}
	}
	return touched, seen, true
}

// someNames gives up to most names in a folder, and at least one if it has any.
func someNames(dir string, most int) []string {
	f, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	names, _ := f.Readdirnames(max(most, 1)) // an empty folder is an error
	slices.Sort(names)
	return names
}
