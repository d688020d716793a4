package undo

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"

	"kosmo/backend/undo/tree"
	"kosmo/backend/workspace/disk"
)

// A file's time tells only who changed it last. So the few files that someone is
// likely to be working on are watched: looked at before and after each command.

const (
	watchedBytes   = 1 << 20
	watchedEntries = 500 // a larger folder is not searched for new files
)

// watchRecent watches the files that were modified last.
func (r *Recorder) watchRecent() {
	var recent []wanted
	for dir, folder := range r.base {
		for i := range folder.Entries {
			e := &folder.Entries[i]
			if !e.Copied || e.Kind != tree.Plain || e.Size > watchedBytes ||
				len(recent) > 0 && len(recent) == r.vault.watched && e.Modified <= recent[len(recent)-1].Modified {
				continue
			}
			at, _ := slices.BinarySearchFunc(recent, e.Modified, func(w wanted, t int64) int { return cmp.Compare(t, w.Modified) })
			recent = slices.Insert(recent, at, wanted{dir, e})
			recent = recent[:min(len(recent), r.vault.watched)]
		}
	}
	for _, w := range recent {
		r.known[w.dir+w.Name], _ = r.last(w.dir + w.Name)
	}
}

// glance settles the watched files that have changed.
func (r *Recorder) glance(byCommand bool) {
	for _, name := range slices.Sorted(maps.Keys(r.known)) {
		p, was := r.w.Named(name), r.known[name]
		if stamp, _ := disk.StampOf(p.Abs); stamp != was.stamp || was.fresh {
			now, data := r.look(p, was.gap)
			r.settle(name, now, data, byCommand)
		}
	}
}

// stampFolders notes the project's folder and those of the watched files.
func (r *Recorder) stampFolders() {
	r.listed = map[string]disk.Stamp{"": {}}
	for name := range r.known {
		dir, _ := path.Split(name)
		r.listed[dir] = disk.Stamp{}
	}
	for dir := range r.listed {
		r.listed[dir], _ = disk.StampOf(r.w.Named(dir).Abs)
	}
}

// adoptNew watches the files that someone else has made in those folders since the last command.
func (r *Recorder) adoptNew(ctx context.Context) {
	room := r.vault.watched
	for dir, was := range r.listed {
		folder := r.base[dir]
		if now, _ := stampAt(r.w.Named(dir)); now != was && folder != nil && len(folder.Entries) <= watchedEntries {
			r.adopt(ctx, dir, &room)
		}
	}
}

func (r *Recorder) adopt(ctx context.Context, dir string, room *int) {
	for _, e := range r.scanner.List(ctx, dir) {
		name := dir + e.Name
		_, watched := r.known[name]
		if old, _ := r.base.Find(name); watched || old.Name != "" || e.Kind != tree.Plain || r.ran(e.Stamp) || *room <= 0 || ctx.Err() != nil {
			continue
		}
		if *room--; e.Mode.IsDir() {
			if !r.touched[name] {
				r.folders[name] = e.Mode
			}
			r.adopt(ctx, name+"/", room)
		} else if e.Size <= watchedBytes {
			now, data := r.look(r.w.Named(name), "")
			r.settle(name, now, data, false)
		}
	}
}
