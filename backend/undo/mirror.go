package undo

import (
	"cmp"
	"context"
	"crypto/sha256"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"

	"kosmo/backend/undo/pack"
	"kosmo/backend/undo/tree"
	"kosmo/backend/workspace"
)

const (
	treeFile   = "tree"
	staleBytes = 32 << 20 // of old contents that a mirror may hold beyond its own size
)

// mirror is a project's copy, while turns use it. Between turns it takes no memory.
type mirror struct {
	dir      string
	store    *pack.Store
	updating chan struct{} // a lock that a stopped turn need not wait for

	// Guarded by the vault.
	users  int
	doomed bool              // goes with its last user
	edits  map[string]edited // the latest by any conversation, by path
}

// edited is a change that is known not to be a command's.
type edited struct {
	by    *Recorder
	state state
}

// borrow gives a project's mirror until it is given back.
func (v *Vault) borrow(w *workspace.Workspace) *mirror {
	v.mu.Lock()
	defer v.mu.Unlock()
	name := key(w.Root())
	if v.mirrors[name] == nil {
		dir := filepath.Join(v.dir, mirrorsDir, name)
		v.mirrors[name] = &mirror{dir: dir, store: pack.New(dir, false), updating: make(chan struct{}, 1), edits: map[string]edited{}}
	}
	v.mirrors[name].users++
	return v.mirrors[name]
}

func (v *Vault) giveBack(m *mirror) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if m.users--; m.users > 0 {
		return
	}
	delete(v.mirrors, filepath.Base(m.dir))
	if m.doomed {
		report(os.RemoveAll(m.dir))
	}
}

// discard deletes a mirror, as soon as no turn is using it.
func (v *Vault) discard(name string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if m := v.mirrors[name]; m != nil {
		m.doomed = true
		return
	}
	report(os.RemoveAll(filepath.Join(v.dir, mirrorsDir, name)))
}

// noteEdit tells the turns that are running commands in w that this change is not theirs.
func (v *Vault) noteEdit(w *workspace.Workspace, name string, e edited) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if m := v.mirrors[key(w.Root())]; m != nil {
		m.edits[name] = e
	}
}

// editedElsewhere reports whether another turn, or an undo, left a file in this state.
func (r *Recorder) editedElsewhere(name string, s state) bool {
	r.vault.mu.Lock()
	defer r.vault.mu.Unlock()
	e, ok := r.mirror.edits[name]
	return ok && e.by != r && e.state == s
}

// update brings the mirror up to date, as far as time and room allow, and gives what the project holds.
func (r *Recorder) update(ctx context.Context) tree.Tree {
	m := r.mirror
	select {
	case m.updating <- struct{}{}:
		defer func() { <-m.updating }()
	case <-ctx.Done():
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, r.vault.starting)
	defer cancel()
	report(os.MkdirAll(m.dir, 0o700))
	report(os.WriteFile(filepath.Join(m.dir, r.shelfName), nil, 0o600)) // for Forget, and as the time of last use

	path := filepath.Join(m.dir, treeFile)
	stored, _ := os.ReadFile(path) // without it, everything is copied
	old := tree.Decode(stored)
	found := r.scanner.Scan(ctx, old, r.vault.entries, func(string) bool { return true })
	wanted, size := r.uncopied(found)
	if r.copyAll(ctx, wanted) || !tree.Same(old, found) {
		err := os.WriteFile(path+".new", found.Encode(), 0o600)
		if err == nil {
			err = os.Rename(path+".new", path)
		}
		report(err)
		if measure(m.dir).size > 2*(size+int64(len(stored)))+staleBytes {
			r.vault.discard(filepath.Base(m.dir))
		}
	}
	return found
}

// wanted is a file to copy into the mirror.
type wanted struct {
	dir string
	*tree.Entry
}

// uncopied picks the files to copy, smallest first, and gives the mirror's size with them.
func (r *Recorder) uncopied(t tree.Tree) (files []wanted, size int64) {
	for dir, folder := range t {
		for i := range folder.Entries {
			if e := &folder.Entries[i]; e.Copied {
				size += e.Size
			} else if e.Kind == tree.Plain && isFile(e.Mode) && e.Size <= r.vault.fileBytes {
				files = append(files, wanted{dir, e})
			}
		}
	}
	slices.SortFunc(files, func(a, b wanted) int { return cmp.Compare(a.Size, b.Size) })
	most := min(r.vault.copyBytes, size+r.vault.room())
	for i, f := range files {
		if size+f.Size > most {
			return files[:i], size
		}
		size += f.Size
	}
	return files, size
}

// copyAll copies files until ctx ends or the disk fails, and reports whether it tried any.
func (r *Recorder) copyAll(ctx context.Context, files []wanted) bool {
	var failed atomic.Bool
	var size atomic.Int64
	tree.Parallel(files, func(f *wanted) {
		if ctx.Err() != nil || failed.Load() {
			return
		}
		data, err := read(filepath.Join(r.w.Root(), f.dir, f.Name), f.Stamp)
		if err != nil {
			return
		}
		if r.holdsKey(data) {
			f.Kind = tree.Secret
			return
		}
		f.Sum, f.Copied = sha256.Sum256(data), true
		size.Add(f.Size)
		if r.mirror.store.Put(f.Sum, data) != nil {
			failed.Store(true)
		}
	})
	if r.mirror.store.Flush() != nil || failed.Load() {
		for _, f := range files {
			f.Copied = f.Copied && r.mirror.store.Has(f.Sum)
		}
	}
	r.written += size.Load()
	return len(files) > 0
}
