package finder

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"kosmo/backend/fold"
	"kosmo/backend/workspace"
)

// Past these limits the deepest names are left out.
const (
	maxEntries  = 500_000
	maxListTime = 20 * time.Second
)

// entry is a path, with the sets that rule it out of most searches unread.
type entry struct {
	path, folded string
	nameAt       int32 // where the last part of folded starts
	depth        int32
	whole, name  traits
}

// traits says what a text may hold. Several bytes, or pairs, share each bit.
type traits struct {
	bytes  uint64
	starts uint64    // the bytes that start a word
	pairs  [2]uint64 // of neighbours
}

func byteBit(b byte) uint64 {
	if 'a' <= b && b <= 'z' {
		return 1 << (b - 'a')
	}
	return 1 << (26 + b%38)
}

func pairBit(a, b byte) (word uint32, bit uint64) {
	hash := (uint32(a)<<8 | uint32(b)) * 0x9E3779B1 >> 25
	return hash / 64, 1 << (hash % 64)
}

// names leaves out what no message could spell.
func names(ctx context.Context, w *workspace.Workspace) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := range w.Names(ctx) {
			if utf8.ValidString(name) && !strings.ContainsAny(name, "\r\n") && !yield(name) {
				return
			}
		}
	}
}

func list(w *workspace.Workspace) []entry {
	ctx, cancel := context.WithTimeout(context.Background(), maxListTime)
	defer cancel()
	var paths []string
	for name := range names(ctx, w) {
		if paths = append(paths, strings.Clone(name)); len(paths) == maxEntries {
			break
		}
	}
	return describe(paths)
}

// describe gives entries in the order that settles ties: shallow, then short.
func describe(paths []string) []entry {
	entries := make([]entry, len(paths))
	for i, path := range paths {
		entries[i] = newEntry(path)
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if order := cmp.Or(int(a.depth-b.depth), len(a.path)-len(b.path)); order != 0 {
			return order
		}
		return strings.Compare(a.path, b.path)
	})
	return entries
}

func newEntry(path string) entry {
	e := entry{path: path, folded: fold.String(path), depth: int32(depth(path))}
	if e.folded == path {
		e.folded = path // shares its memory
	}
	e.nameAt = int32(strings.LastIndexByte(strings.TrimSuffix(e.folded, "/"), '/') + 1)
	e.whole, e.name = e.traitsFrom(0), e.traitsFrom(int(e.nameAt))
	return e
}

func depth(path string) int { return strings.Count(strings.TrimSuffix(path, "/"), "/") }

func (e *entry) traitsFrom(from int) (t traits) {
	for i := from; i < len(e.folded); i++ {
		t.bytes |= byteBit(e.folded[i])
		if e.startsWord(i) {
			t.starts |= byteBit(e.folded[i])
		}
		if i > from {
			word, bit := pairBit(e.folded[i-1], e.folded[i])
			t.pairs[word] |= bit
		}
	}
	return t
}

// startsWord reports whether a byte of folded follows punctuation, or is a hump of camelCase.
func (e *entry) startsWord(i int) bool {
	if i == 0 || isPunctuation(e.folded[i-1]) {
		return true
	}
	if len(e.path) != len(e.folded) || !isUpper(e.path[i]) {
		return false
	}
	return !isUpper(e.path[i-1]) || i+1 < len(e.path) && isLower(e.path[i+1])
}

func isUpper(b byte) bool { return 'A' <= b && b <= 'Z' }
func isLower(b byte) bool { return 'a' <= b && b <= 'z' }

func isPunctuation(folded byte) bool {
	return folded < utf8.RuneSelf && !isLower(folded) && (folded < '0' || folded > '9')
}
