// Package diff compares texts line by line, in time close to linear in their size.
package diff

import (
	"slices"
	"sort"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Change replaces lines Start to End of one text with lines ReplStart to ReplEnd of the other.
type Change = lcs.Diff

// Lines gives the changes that turn a into b, in order. Package lcs gives up
// after a hundred differences, so it gets only the gaps between anchors.
func Lines(a, b []string) []Change {
	head, tail := 0, 0
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for tail < min(len(a), len(b))-head && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	a, b = a[head:len(a)-tail], b[head:len(b)-tail]

	var changes []Change
	var from pair
	for _, to := range append(anchors(a, b), pair{len(a), len(b)}) {
		if gapA, gapB := a[from.a:to.a], b[from.b:to.b]; !slices.Equal(gapA, gapB) {
			for _, c := range lcs.DiffLines(gapA, gapB) {
				i, j := head+from.a, head+from.b
				changes = append(changes, Change{Start: i + c.Start, End: i + c.End, ReplStart: j + c.ReplStart, ReplEnd: j + c.ReplEnd})
			}
		}
		from = pair{to.a + 1, to.b + 1}
	}
	return changes
}

// Origins gives, for each line of b, the line of a that it keeps, replaces or follows.
func Origins(a, b []string) []int {
	origins := make([]int, 0, len(b))
	next := 0
	for _, c := range append(Lines(a, b), Change{Start: len(a), ReplStart: len(b)}) {
		for ; next < c.Start; next++ {
			origins = append(origins, next)
		}
		for i := range c.ReplEnd - c.ReplStart {
			origins = append(origins, max(0, min(c.Start+i, c.End-1)))
		}
		next = c.End
	}
	return origins
}

// pair is a line's index in each text.
type pair struct{ a, b int }

// anchors is the longest run, in the order of both texts, of lines that occur once in each.
func anchors(a, b []string) []pair {
	type tally struct{ inA, inB, at int32 }
	tallies := make(map[string]tally, len(b))
	for j, line := range b {
		tallies[line] = tally{inB: tallies[line].inB + 1, at: int32(j)}
	}
	for _, line := range a {
		if t := tallies[line]; t.inB == 1 {
			t.inA++
			tallies[line] = t
		}
	}
	var pairs []pair
	for i, line := range a {
		if t := tallies[line]; t.inA == 1 {
			pairs = append(pairs, pair{i, int(t.at)})
		}
	}
	return longestRising(pairs)
}

func longestRising(pairs []pair) []pair {
	var ends []int // ends[n] is the pair that ends the best run of length n+1
	previous := make([]int, len(pairs))
	for i, p := range pairs {
		n := sort.Search(len(ends), func(n int) bool { return pairs[ends[n]].b > p.b })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	run := make([]pair, len(ends))
	for n := len(ends) - 1; n >= 0; n-- {
		run[n] = pairs[ends[n]]
		if n > 0 {
			ends[n-1] = previous[ends[n]]
		}
	}
	return run
}
