package undo

import (
	"context"
	"slices"

	"kosmo/backend/conversation"
	"kosmo/backend/undo/tree"
)

// wholeProject stands for changes that cannot be named one by one.
const wholeProject = "./"

// Finish records what the turn's commands changed, created or deleted. Its ctx
// should outlive a Stop: if it ends, the project is named as not covered.
func (r *Recorder) Finish(ctx context.Context) conversation.Snapshot {
	if r.mirror == nil {
		return conversation.Snapshot{}
	}
	r.AfterCommand()
	ctx, cancel := context.WithTimeout(ctx, r.vault.finishing)
	defer cancel()
	now := r.scanner.Scan(ctx, r.base, 2*r.vault.entries, func(dir string) bool {
		_, certain := r.base.Find(dir)
		return certain
	})
	if r.base[""] == nil || !r.compare(ctx, now) {
		r.uncover(wholeProject, conversation.GapFailed)
	} else {
		r.probe(ctx, now)
	}
	if moved, _ := r.w.HeadMoved(r.head); moved {
		r.uncover(".git/", conversation.GapGit)
	}
	s := r.seal()
	r.vault.giveBack(r.mirror)
	r.mirror, r.base, r.commands = nil, nil, nil
	return s
}

// compare records the differences from the base, and reports whether it had time for all.
func (r *Recorder) compare(ctx context.Context, now tree.Tree) bool {
	if root, err := stampAt(r.w.Named("")); now[""] == nil && err == nil && !root.Mode.IsDir() {
		now[""] = &tree.Folder{} // the project itself was deleted
	}
	names := tree.Differences(r.base, now)
	most := r.written + r.vault.room()
	// Backwards, a folder comes after what it holds.
	for _, name := range slices.Backward(names) {
		if ctx.Err() != nil {
			break
		}
		old, wasCertain := r.base.Find(name)
		e, certain := now.Find(name)
		switch {
		case !certain:
		case old.Kind == tree.Git || e.Kind == tree.Git:
			if wasCertain && old.Name != e.Name {
				r.uncover(name+"/", conversation.GapGit)
			}
		default:
			if old.Name != "" && !old.Mode.IsDir() || e.Name != "" && !e.Mode.IsDir() {
				r.compareFile(name, e, r.arrival(name, now), r.written+e.Size <= most)
			}
			if wasCertain {
				r.compareFolder(name, old, e)
			}
		}
	}
	return ctx.Err() == nil && now[""] != nil
}

func (r *Recorder) compareFile(name string, e tree.Entry, arrived int64, fits bool) {
	var now version
	if e.Name != "" && !e.Mode.IsDir() {
		now.stamp = e.Stamp
	}
	was, _ := r.last(name)
	if e.Name == "" && was.exists() && !r.stirred(name, version{stamp: was.stamp}) && !speltExactly(r.w, name) {
		r.settle(name, version{}, nil, true) // renamed, on a disk that ignores case
		return
	}
	if !r.duringCommand(name, now, arrived) {
		return
	}
	gap := was.gap
	if gap == "" && was.hash == "" && e.Kind != tree.Plain || gap == "" && !fits {
		gap = r.gapOf(e)
	}
	var data []byte
	if now.exists() {
		now, data = r.look(r.w.Named(name), gap)
	}
	// It may have been saved since the scan.
	if r.duringCommand(name, now, arrived) {
		r.settle(name, now, data, true)
	}
}

// arrival is the last change of the topmost folder above name that is not the one that was there, or 0.
func (r *Recorder) arrival(name string, now tree.Tree) (changed int64) {
	for dir := range above(name) {
		if old, folder := r.base[dir+"/"], now[dir+"/"]; folder != nil && (old == nil || old.Inode != folder.Inode) {
			changed = folder.Changed
		}
	}
	return changed
}

func (r *Recorder) compareFolder(name string, old, e tree.Entry) {
	var was, now state
	if old.Mode.IsDir() {
		was.mode = old.Mode
	}
	if e.Mode.IsDir() {
		now.mode = e.Mode
	}
	if mode, ok := r.folders[name]; ok {
		was.mode = mode
	}
	listing := r.base[name+"/"]
	switch {
	case was == now || !loggable(name):
	case old.Mode.IsDir() && listing == nil:
		if now.mode == 0 {
			r.touch(name)
			r.uncover(name+"/", r.gapOf(old))
		}
	case now.mode != 0 && e.Kind != tree.Plain: // probe names it
	case r.touched[name], now.mode != 0 && r.ran(e.Stamp), now.mode == 0 && listing != nil && len(listing.Entries) == 0:
		r.touch(name)
		r.pending.Folders = append(r.pending.Folders, change(name, was, now, true))
	}
}
