// Package tree notes what a project holds without reading its files, quickly if
// it has an earlier note to go by, and stores such notes.
//
// Names are slash-separated and relative to the project. A folder's ends in a
// slash, and the project's own is empty.
package tree

import (
	"crypto/sha256"
	"path"
	"slices"
	"strings"

	"kosmo/backend/workspace/disk"
)

// Tree is the folders that were listed, by name.
type Tree map[string]*Folder

// Folder is a listing, in the order of the names.
type Folder struct {
	disk.Stamp
	Fresh   bool   // so new that a further change might leave the stamp as it is
	Rules   uint64 // the workspace.Filter by which the entries were sorted into kinds
	Entries []Entry
}

// Entry is a file, link or folder.
type Entry struct {
	Name string
	disk.Stamp
	Fresh  bool
	Kind   Kind
	Copied bool              // Sum is known, and the content was stored
	Sum    [sha256.Size]byte // kept from scan to scan while the stamp holds
}

// Kind says whether an entry may be copied or entered.
type Kind uint8

// The kinds.
const (
	Plain Kind = iota
	Ignored
	Secret
	Git
	Own // Kosmo's data
)

// Find gives the entry called name, or the zero Entry if there was none. If name is
// in a folder that was not listed, it gives that folder's entry, and false.
func (t Tree) Find(name string) (e Entry, known bool) {
	dir, base := path.Split(name)
	if folder := t[dir]; folder != nil {
		return folder.find(base), true
	}
	if dir == "" {
		return Entry{}, false
	}
	above, known := t.Find(strings.TrimSuffix(dir, "/"))
	if known && !above.Mode.IsDir() {
		return Entry{}, true
	}
	return above, false
}

func (f *Folder) find(name string) Entry {
	if i, ok := slices.BinarySearchFunc(f.Entries, name, func(e Entry, name string) int { return strings.Compare(e.Name, name) }); ok {
		return f.Entries[i]
	}
	return Entry{}
}

func (f *Folder) holds(name string) bool { return f.find(name).Name != "" }

// Differences names, in order, the entries that may not be the same in the two trees.
func Differences(a, b Tree) []string {
	var names []string
	for _, pair := range [][2]Tree{{a, b}, {b, a}} {
		for dir, folder := range pair[0] {
			other := pair[1][dir]
			shared := other != nil && shares(folder, other)
			for i := range folder.Entries {
				if e := &folder.Entries[i]; e.Fresh || other == nil || !shared && other.find(e.Name).Stamp != e.Stamp {
					names = append(names, dir+e.Name)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Same reports whether a scan that went by a found nothing new for b.
func Same(a, b Tree) bool {
	for dir, folder := range a {
		if other := b[dir]; other == nil || other.Stamp != folder.Stamp || other.Fresh != folder.Fresh || !shares(folder, other) {
			return false
		}
	}
	return len(a) == len(b)
}

// shares reports whether two listings are one. A scan copies a listing only to change it.
func shares(a, b *Folder) bool {
	return len(a.Entries) == len(b.Entries) && (len(a.Entries) == 0 || &a.Entries[0] == &b.Entries[0])
}
