package workspace

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// MaxMatches is how many lines, or files for a glob, a search finds before it stops.
const MaxMatches = 10_000

// Found is what a search found. Its lists hold Path.Names, in order.
type Found struct {
	Files   []Match
	Matches int      // lines, or files for a glob
	Stopped bool     // there are more than MaxMatches, and these are the first
	Secrets []string // passed over
	Unread  []string // too large, or could not be opened
}

// Match is a file that a search found, with its matching lines unless it was a glob.
type Match struct {
	Path  string
	Lines []Line
}

// Line is a matching line.
type Line struct {
	Number int
	Text   string // valid UTF-8; of a long line, the part around the first match
	Column int    // the character, from 1, at which that part starts; 0 if Text is the whole line

	sum [sha256.Size]byte // of the whole line
}

// Hash identifies the files and lines found, wherever the lines are in their files.
func (f Found) Hash() string { return f.Listing().Hash() }

// Listing is what a search found in each file, whatever the lines' numbers.
type Listing map[string]Listed

// Listed is one file's part of a Listing.
type Listed struct {
	Hash  string   `json:"hash"`
	Lines []string `json:"lines,omitempty"`
}

// Listing gives what was found, by Path.Name.
func (f Found) Listing() Listing {
	listing := make(Listing, len(f.Files))
	for _, file := range f.Files {
		var sums, lines []string
		for _, line := range file.Lines {
			sums, lines = append(sums, string(line.sum[:])), append(lines, line.Text)
		}
		slices.Sort(sums)
		listing[file.Path] = Listed{hash([]byte(strings.Join(sums, ""))), lines}
	}
	return listing
}

// Hash identifies a listing.
func (l Listing) Hash() string {
	var all []byte
	for _, path := range slices.Sorted(maps.Keys(l)) {
		all = fmt.Appendf(all, "%q %s\n", path, l[path].Hash)
	}
	return hash(all)
}

// add takes what it can of m, and reports whether there is room for more.
func (f *Found) add(m Match) bool {
	room := MaxMatches - f.Matches
	if f.Stopped = room < max(1, len(m.Lines)); f.Stopped {
		m.Lines = m.Lines[:room]
	}
	if room > 0 {
		f.Files = append(f.Files, m)
		f.Matches += max(1, len(m.Lines))
	}
	return !f.Stopped
}
