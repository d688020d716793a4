package undo

import (
	"context"
	"math"
	"os"
	"path/filepath"
	"slices"

	"kosmo/backend/conversation"
	"kosmo/backend/undo/tree"
	"kosmo/backend/workspace/disk"
)

// span is when a command ran, by the clock that stamps files.
type span struct{ from, to int64 }

const unended = math.MaxInt64

// BeforeCommand notes that a command is about to run. The turn's first brings the
// project's mirror up to date; later ones look only at the watched files.
func (r *Recorder) BeforeCommand(ctx context.Context) {
	if r.running() {
		return
	}
	if r.mirror == nil {
		r.begin(ctx)
	}
	r.glance(ctx, false)
	_, from := disk.Now(r.vault.dir)
	r.commands = append(r.commands, span{from, unended})
}

// AfterCommand notes that the command has ended.
func (r *Recorder) AfterCommand() {
	if r.running() {
		r.commands[len(r.commands)-1].to, _ = disk.Now(r.vault.dir)
		r.glance(context.Background(), true)
	}
}

func (r *Recorder) running() bool {
	return len(r.commands) > 0 && r.commands[len(r.commands)-1].to == unended
}

func (r *Recorder) begin(ctx context.Context) {
	report(os.MkdirAll(r.vault.dir, 0o700))
	_, r.began = disk.Now(r.vault.dir)
	r.head = r.w.Head()
	r.mirror = r.vault.borrow(r.w)
	r.scanner = tree.NewScanner(r.w, r.vault.dir, filepath.Dir(r.vault.dir))
	r.base = r.update(ctx)
	r.watchRecent()
}

// last gives a file as it was last seen. Of one in a folder that was not listed, nothing is certain.
func (r *Recorder) last(name string) (v version, certain bool) {
	if v, ok := r.known[name]; ok {
		return v, true
	}
	e, certain := r.base.Find(name)
	if !certain {
		return version{gap: r.gapOf(e)}, false
	}
	if e.Name == "" || e.Mode.IsDir() {
		return version{}, true
	}
	if !e.Copied {
		return version{stamp: e.Stamp, gap: r.gapOf(e)}, true
	}
	return version{state: state{hashOf(e.Sum), e.Mode}, stamp: e.Stamp, fresh: e.Fresh}, true
}

// gapOf says why an entry has no copy.
func (r *Recorder) gapOf(e tree.Entry) conversation.Gap {
	switch {
	case e.Kind == tree.Git:
		return conversation.GapGit
	case e.Kind == tree.Secret:
		return conversation.GapSecret
	case e.Kind != tree.Plain:
		return conversation.GapIgnored
	case e.Size > r.vault.fileBytes:
		return conversation.GapLarge
	}
	return conversation.GapLimit
}

// settle takes a file's new version as its last, and records the change if a command made it.
func (r *Recorder) settle(name string, now version, data []byte, byCommand bool) {
	was, _ := r.last(name)
	r.known[name] = now
	switch {
	case was.same(now):
	case byCommand && (now.gap != "" || !r.editedElsewhere(name, now.state)):
		r.record(name, was, now, data, true)
	default:
		r.put(r.mirror.store, now, data) // a command may yet change it
	}
}

// duringCommand judges who last changed a file. A file that came with a moved
// folder has an old time of its own, and goes by arrived, the folder's.
func (r *Recorder) duringCommand(name string, now version, arrived int64) bool {
	if _, watched := r.known[name]; watched {
		return r.running() // the end of each command has been seen
	}
	_, certain := r.last(name)
	switch {
	case !now.exists():
		return certain // a deletion leaves no time, and taking one back loses nothing
	case certain && now.stamp.Changed < r.began:
		return arrived < r.began || r.ran(disk.Stamp{Changed: arrived})
	}
	return r.ran(now.stamp)
}

// ran reports whether a command was running at a stamp's last change.
func (r *Recorder) ran(stamp disk.Stamp) bool {
	return slices.ContainsFunc(r.commands, func(s span) bool { return stamp.Changed+stamp.Slack() >= s.from && stamp.Changed < s.to })
}
