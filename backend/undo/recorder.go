package undo

import (
	"cmp"
	"io/fs"
	"iter"
	"path"
	"slices"

	"kosmo/backend/conversation"
	"kosmo/backend/undo/pack"
	"kosmo/backend/undo/tree"
	"kosmo/backend/workspace"
)

// Recorder records one turn. It is for one goroutine at a time, and never fails:
// what it cannot record, it names as uncovered.
type Recorder struct {
	reader
	vault     *Vault
	shelfName string
	shelf     *pack.Store
	written   int64

	pending conversation.Snapshot // not yet handed out
	write   write
	known   map[string]version     // watched files, as last seen
	folders map[string]fs.FileMode // those that a command did not make
	touched map[string]bool        // the folders above each recorded change

	// Set by the first command.
	mirror    *mirror
	scanner   *tree.Scanner
	base      tree.Tree
	head      workspace.Head
	began     int64
	commands  []span
	listed    map[string]version // watched folders, as last seen
	adoptions int                // how many more new files and folders may be watched
}

// write is a file that is about to be written.
type write struct {
	path    workspace.Path
	was     version
	data    []byte
	missing []string // the folders that it needs
}

// Recorder gives a recorder for a turn, without I/O. If the turn runs a command, Finish must be called.
func (v *Vault) Recorder(conversation string, w *workspace.Workspace) *Recorder {
	name := key(conversation)
	return &Recorder{
		reader: v.reader(w), vault: v, shelfName: name, shelf: v.shelf(name),
		known: map[string]version{}, folders: map[string]fs.FileMode{}, touched: map[string]bool{},
	}
}

// BeforeWrite notes p as it is before an edit.
func (r *Recorder) BeforeWrite(p workspace.Path) {
	r.write = write{path: p}
	r.write.was, r.write.data = r.look(p, "")
	if !r.write.was.exists() {
		r.write.missing = missingFolders(r.w, p.Name)
	}
	if r.mirror != nil && !p.Outside {
		r.settle(p.Name, r.write.was, r.write.data, r.duringCommand(p.Name, r.write.was, r.write.was.stamp.Changed))
	}
}

// AfterWrite records the edit that followed BeforeWrite. The snapshot begins with
// any changes by commands that are known by now, and its contents are on the disk.
func (r *Recorder) AfterWrite(c conversation.Change) conversation.Snapshot {
	w := r.write
	r.write = write{}
	if w.path.Name != c.Path {
		w = write{path: r.w.Named(c.Path), was: version{gap: conversation.GapFailed}}
	}
	now, data := r.look(w.path, "")
	if now.gap == "" && (now.hash != c.After || w.was.hash != c.Before) { // someone else wrote at the same moment
		w.was.gap = cmp.Or(w.was.gap, conversation.GapFailed)
	}
	if w.was.gap == "" && now.gap == "" {
		r.put(r.shelf, w.was, w.data)
	}
	r.record(c.Path, w.was, now, data, false)
	r.known[c.Path] = now
	r.vault.noteEdit(r.w, c.Path, edited{r, now.state})
	for _, dir := range w.missing {
		r.folders[dir] = folderMode(r.w, dir)
		if !w.path.Git {
			r.pending.Folders = append(r.pending.Folders, change(dir, state{}, state{mode: r.folders[dir]}, false))
		}
	}
	return r.seal()
}

// record adds a change, given the new content, or else names why it is not covered.
func (r *Recorder) record(name string, was, now version, data []byte, byCommand bool) {
	gap := cmp.Or(was.gap, now.gap)
	if gap == "" && (!loggable(name) || !r.shelve(was)) {
		gap = conversation.GapFailed
	}
	r.touch(name)
	if gap != "" {
		r.uncover(name, gap)
		return
	}
	r.put(r.shelf, now, data)
	r.pending.Changes = append(r.pending.Changes, change(name, was.state, now.state, byCommand))
}

// shelve makes sure that an earlier version is on the shelf.
func (r *Recorder) shelve(v version) bool {
	if v.hash == "" {
		return true
	}
	data, ok := r.shelf.Get(sumOf(v.hash))
	if !ok && r.mirror != nil {
		if data, ok = r.mirror.store.Get(sumOf(v.hash)); !ok {
			r.vault.discard(key(r.w.Root())) // it is damaged
		}
	}
	if ok {
		r.put(r.shelf, v, data)
	}
	return ok
}

func (r *Recorder) put(store *pack.Store, v version, data []byte) {
	if v.hash != "" {
		r.written += int64(len(data))
		report(store.Put(sumOf(v.hash), data)) // seal finds what was lost
	}
}

func (r *Recorder) touch(name string) {
	for dir := range above(name) {
		r.touched[dir] = true
	}
}

func (r *Recorder) uncover(name string, gap conversation.Gap) {
	r.pending.Uncovered = append(r.pending.Uncovered, conversation.Uncovered{Path: name, Reason: gap})
}

// seal stores the contents of what is pending, and hands that out.
func (r *Recorder) seal() conversation.Snapshot {
	report(r.shelf.Flush())
	r.pending.Changes = slices.DeleteFunc(r.pending.Changes, func(c conversation.FileChange) bool {
		lost := c.Before != "" && !r.shelf.Has(sumOf(c.Before))
		if lost {
			r.uncover(c.Path, conversation.GapFailed)
		}
		return lost
	})
	s := r.vault.fold(r.shelfName, r.pending)
	r.vault.wrote(r.written)
	r.pending, r.written = conversation.Snapshot{}, 0
	return s
}

// missingFolders lists the folders above a file that do not exist.
func missingFolders(w *workspace.Workspace, name string) (missing []string) {
	for dir := range above(name) {
		if folderMode(w, dir) != 0 {
			break
		}
		missing = append(missing, dir)
	}
	return missing
}

// folderMode is 0 unless there is a folder.
func folderMode(w *workspace.Workspace, name string) fs.FileMode {
	if stamp, _ := stampAt(w.Named(name)); stamp.Mode.IsDir() {
		return stamp.Mode
	}
	return 0
}

// above yields the folders that hold name, nearest first, without the project's own.
func above(name string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for dir := path.Dir(name); dir != path.Dir(dir); dir = path.Dir(dir) {
			if !yield(dir) {
				return
			}
		}
	}
}
