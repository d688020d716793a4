package undo

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"kosmo/backend/undo/tree"
	"kosmo/backend/workspace/disk"
)

// A file's time tells only who changed it last. So the few files and folders that
// someone is likely to be working in are watched: looked at before and after each command.

const (
	watchedBytes   = 1 << 20
	watchedEntries = 500 // a larger folder is not searched for new files
	listingTime    = 250 * time.Millisecond
)

// latest keeps the few most recently modified of what it is offered, newest first.
type latest struct {
	most  int
	found []dated
}

type dated struct {
	name     string
	modified int64
}

func (l *latest) offer(dir, name string, modified int64) {
	if n := len(l.found); n < l.most || n > 0 && modified > l.found[n-1].modified {
		at, _ := slices.BinarySearchFunc(l.found, modified, func(d dated, t int64) int { return cmp.Compare(t, d.modified) })
		l.found = slices.Insert(l.found, at, dated{dir + name, modified})[:min(n+1, l.most)]
	}
}

// watchRecent watches the files that were modified last, and the folders where the last changes were.
func (r *Recorder) watchRecent() {
	files, folders := latest{most: r.vault.watched}, latest{most: r.vault.watched / 2}
	for dir, folder := range r.base {
		modified := folder.Modified
		for i := range folder.Entries {
			if e := &folder.Entries[i]; e.Copied && e.Kind == tree.Plain && e.Size <= watchedBytes {
				files.offer(dir, e.Name, e.Modified)
				modified = max(modified, e.Modified)
			}
		}
		if len(folder.Entries) <= watchedEntries {
			folders.offer(dir, "", modified)
		}
	}
	for _, file := range files.found {
		r.known[file.name], _ = r.last(file.name)
	}
	r.listed, r.adoptions = map[string]version{}, 2*r.vault.watched
	for _, folder := range folders.found {
		r.listed[folder.name] = version{stamp: r.base[folder.name].Stamp, fresh: r.base[folder.name].Fresh}
	}
}

// glance settles what has happened to the watched files and folders since the last glance.
func (r *Recorder) glance(ctx context.Context, byCommand bool) {
	for _, name := range slices.Sorted(maps.Keys(r.known)) {
		if was := r.known[name]; r.stirred(name, was) {
			now, data := r.look(r.w.Named(name), was.gap)
			r.settle(name, now, data, byCommand)
		}
	}
	ctx, cancel := context.WithTimeout(ctx, listingTime)
	defer cancel()
	for _, dir := range slices.Sorted(maps.Keys(r.listed)) {
		if r.adoptions > 0 && r.stirred(dir, r.listed[dir]) {
			r.adopt(ctx, dir, byCommand)
		}
	}
}

func (r *Recorder) stirred(name string, was version) bool {
	stamp, _ := disk.StampOf(r.w.Named(name).Abs)
	return stamp != was.stamp || was.fresh
}

// adopt watches a folder, and what is new in it.
func (r *Recorder) adopt(ctx context.Context, dir string, byCommand bool) {
	if folderMode(r.w, dir) == 0 {
		r.listed[dir] = version{}
		return
	}
	folder := r.scanner.List(ctx, dir)
	if folder == nil || len(folder.Entries) > watchedEntries {
		delete(r.listed, dir)
		return
	}
	_, wasListed := r.listed[dir]
	r.listed[dir] = version{stamp: folder.Stamp, fresh: folder.Fresh}
	for _, e := range folder.Entries {
		name := dir + e.Name
		if r.adoptions <= 0 || e.Kind != tree.Plain || e.Size > watchedBytes || !r.isNew(name) {
			continue
		}
		r.adoptions--
		if !e.Mode.IsDir() {
			now, data := r.look(r.w.Named(name), "")
			r.settle(name, now, data, byCommand && (!wasListed || r.duringCommand(name, now, folder.Changed)))
			continue
		}
		if byCommand {
			r.touched[name] = true
		} else if !r.touched[name] {
			r.folders[name] = e.Mode
		}
		r.adopt(ctx, name+"/", byCommand)
	}
}

func (r *Recorder) isNew(name string) bool {
	_, watched := r.known[name]
	_, listed := r.listed[name+"/"]
	old, certain := r.base.Find(name)
	return !watched && !listed && certain && old.Name == ""
}
