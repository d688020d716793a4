package undo

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

const (
	tidyMark  = "tidied"
	tidyBytes = 1 << 20
	tidyEvery = time.Hour
)

// lot is what clean-up removes at once: a mirror, or one pack of a shelf.
type lot struct {
	owner, pack string // a mirror has no pack
	size        int64
	used        time.Time
}

// wrote counts bytes added to the vault, and starts a clean-up when one is due.
func (v *Vault) wrote(size int64) {
	mark := filepath.Join(v.dir, tidyMark)
	info, err := os.Stat(mark)
	v.mu.Lock()
	defer v.mu.Unlock()
	v.written += size
	due := v.written >= min(tidyBytes, v.quota) || err != nil || time.Since(info.ModTime()) > tidyEvery
	if !due || v.tidying || v.closed {
		return
	}
	v.written, v.tidying = 0, true
	v.chores.Go(func() {
		v.tidy()
		report(os.WriteFile(mark, nil, 0o600))
		v.mu.Lock()
		defer v.mu.Unlock()
		v.tidying = false
	})
}

// tidy removes what is too old, and then, to get under the quota, what was used
// longest ago. Mirrors go first, as they can be made again, except the latest.
func (v *Vault) tidy() {
	mirrors, packs := v.lots()
	latest := max(0, len(mirrors)-1)
	lots := slices.Concat(mirrors[:latest], packs, mirrors[latest:])
	var total int64
	for _, l := range lots {
		total += l.size
	}
	for _, l := range lots {
		if total <= v.quota && time.Since(l.used) < v.age {
			continue
		}
		if total -= l.size; l.pack == "" {
			v.discard(l.owner)
			continue
		}
		dir := filepath.Join(v.dir, shelvesDir, l.owner)
		report(v.shelf(l.owner).Remove(filepath.Join(dir, l.pack)))
		_ = os.Remove(dir) // if it is empty
	}
}

// lots lists the vault, least recently used first.
func (v *Vault) lots() (mirrors, packs []lot) {
	for _, dir := range contents(filepath.Join(v.dir, mirrorsDir)) {
		mirrors = append(mirrors, measure(filepath.Join(v.dir, mirrorsDir, dir.Name())))
	}
	for _, dir := range contents(filepath.Join(v.dir, shelvesDir)) {
		for _, info := range contents(filepath.Join(v.dir, shelvesDir, dir.Name())) {
			packs = append(packs, lot{dir.Name(), info.Name(), info.Size(), info.ModTime()})
		}
	}
	byUse := func(a, b lot) int { return cmp.Or(a.used.Compare(b.used), cmp.Compare(a.pack, b.pack)) }
	slices.SortFunc(mirrors, byUse)
	slices.SortFunc(packs, byUse)
	return mirrors, packs
}

func measure(mirror string) lot {
	l := lot{owner: filepath.Base(mirror)}
	for _, info := range contents(mirror) {
		if l.size += info.Size(); info.ModTime().After(l.used) {
			l.used = info.ModTime()
		}
	}
	return l
}

// contents describes what can be read of a folder.
func contents(dir string) (found []fs.FileInfo) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			found = append(found, info)
		}
	}
	return found
}
