// Package finder finds a project's files and folders from a few typed letters.
// It owns the list of their names, and the ranking.
package finder

import (
	"context"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"kosmo/backend/workspace"
)

const (
	freshFor  = 2 * time.Second
	keptFor   = 5 * time.Minute
	restRatio = 4 // a list that is slow to make is fresh for this many times as long as it took
)

// Match is a file or folder that was found.
type Match struct {
	Path      string `json:"path"`      // a folder's ends in a slash
	Positions []int  `json:"positions"` // of the matched characters, rising, in UTF-16 units
}

// Finder searches one project. It is safe for concurrent use, and needs no closing.
type Finder struct {
	workspace *workspace.Workspace

	mu      sync.Mutex
	listing *listing // the latest that is done or, at first, the one being made
	busy    bool     // a listing is being made
	release *time.Timer
}

// listing is the project's names at one moment. Its fields are set before done closes.
type listing struct {
	done    chan struct{}
	entries []entry
	staleAt time.Time
}

// New gives a Finder, which reads nothing until it is used.
func New(w *workspace.Workspace) *Finder { return &Finder{workspace: w} }

// Find gives at most limit matches, the best first, or the top level for an empty
// query. Each word of the query must match, in any order. It waits for the disk
// only if there is no list yet: an old list answers while a new one is made.
func (f *Finder) Find(ctx context.Context, query string, limit int) ([]Match, error) {
	l, terms := f.current(), parse(query, filepath.ToSlash(f.workspace.Root()))
	if len(terms) == 0 || limit <= 0 {
		return f.topLevel(ctx, limit), ctx.Err()
	}
	select {
	case <-l.done:
		return rank(ctx, l.entries, terms, limit)
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// topLevel needs no list, so the first keystroke is answered while the list is made.
func (f *Finder) topLevel(ctx context.Context, limit int) []Match {
	var folders, files, hidden []Match
	for name := range names(ctx, f.workspace) {
		if depth(name) > 0 {
			break
		}
		switch m := (Match{name, []int{}}); {
		case strings.HasPrefix(name, "."):
			hidden = append(hidden, m)
		case strings.HasSuffix(name, "/"):
			folders = append(folders, m)
		default:
			files = append(files, m)
		}
	}
	all := append([]Match{}, slices.Concat(folders, files, hidden)...)
	return all[:max(0, min(limit, len(all)))]
}

// current gives the listing to search, and starts another if it is stale.
func (f *Finder) current() *listing {
	f.mu.Lock()
	defer f.mu.Unlock()
	if !f.busy && (f.listing == nil || time.Now().After(f.listing.staleAt)) {
		next := &listing{done: make(chan struct{})}
		if f.busy = true; f.listing == nil {
			f.listing = next
		}
		go f.fill(next)
	}
	if f.release == nil {
		f.release = time.AfterFunc(keptFor, f.letGo)
	}
	f.release.Reset(keptFor)
	return f.listing
}

// fill outlives the keystroke that started it, since the next one needs its list.
func (f *Finder) fill(l *listing) {
	began := time.Now()
	l.entries = list(f.workspace)
	l.staleAt = time.Now().Add(max(freshFor, restRatio*time.Since(began)))
	f.mu.Lock()
	defer f.mu.Unlock()
	f.listing, f.busy = l, false
	close(l.done)
}

func (f *Finder) letGo() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.busy {
		f.release.Reset(keptFor)
		return
	}
	f.listing = nil
}
