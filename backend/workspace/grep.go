package workspace

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"unicode/utf8"

	"kosmo/backend/workspace/disk"
	"kosmo/backend/workspace/pattern"
)

const (
	batchFiles   = 16  // handed to a worker at once
	excerptBytes = 300 // the most that is shown of a line
	excerptLead  = 100 // how much of that comes before the match
)

// scan is a file to search, and then what came of it.
type scan struct {
	entry
	secret bool
	unread bool
	lines  []Line
}

// batch is a run of files. Batches are searched in any order, and collected in the walk's.
type batch struct {
	scans []scan
	done  chan struct{}
}

func (w *Workspace) grep(ctx context.Context, expr string, start Path, files iter.Seq[entry]) (Found, error) {
	p, err := pattern.Compile(expr)
	if err != nil {
		return Found{}, fmt.Errorf("the pattern is not usable (%w); use RE2 syntax, with a backslash before a literal ( [ { . * + or ?", err)
	}
	var running sync.WaitGroup
	defer running.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()

	workers := runtime.GOMAXPROCS(0)
	ordered, work := make(chan batch, 8*workers), make(chan batch, 8*workers)
	running.Go(func() {
		defer close(work)
		defer close(ordered)
		for b := range batches(files, filepath.ToSlash(start.Abs)) {
			select {
			case ordered <- b:
				work <- b
			case <-ctx.Done():
				return
			}
		}
	})
	for range workers {
		running.Go(func() { (&scanner{pattern: p, matcher: p.Matcher()}).run(ctx, work) })
	}
	return w.collect(ordered), nil
}

// batches groups the files worth searching. A secret is searched only if it is
// the one file named, and is reported even if it is ignored.
func batches(files iter.Seq[entry], named string) iter.Seq[batch] {
	return func(yield func(batch) bool) {
		scans := make([]scan, 0, batchFiles)
		for e := range files {
			s := scan{entry: e, unread: e.mode.IsDir()}
			s.secret = !s.unread && e.path != named && IsSecret(e.path)
			if s.secret || s.unread || !e.ignored && e.mode&^fs.ModeIrregular == 0 {
				scans = append(scans, s)
			}
			if len(scans) == batchFiles {
				if !yield(batch{scans, make(chan struct{})}) {
					return
				}
				scans = make([]scan, 0, batchFiles)
			}
		}
		yield(batch{scans, make(chan struct{})})
	}
}

func (w *Workspace) collect(ordered <-chan batch) Found {
	var found Found
	for b := range ordered {
		<-b.done
		for _, s := range b.scans {
			switch {
			case s.secret:
				found.Secrets = append(found.Secrets, w.name(s.entry))
			case s.unread:
				found.Unread = append(found.Unread, w.name(s.entry))
			case len(s.lines) > 0 && !found.add(Match{w.name(s.entry), s.lines}):
				return found
			}
		}
	}
	return found
}

// scanner is one worker, with what it reuses from file to file.
type scanner struct {
	pattern *pattern.Pattern
	matcher *pattern.Matcher
	raw     bytes.Buffer
}

func (r *scanner) run(ctx context.Context, work <-chan batch) {
	for b := range work {
		room := MaxMatches + 1 // one more shows that the search stopped early
		for i := range b.scans {
			if s := &b.scans[i]; !s.secret && !s.unread && room > 0 && ctx.Err() == nil {
				var err error
				s.lines, err = r.search(s.path, room)
				s.unread = err != nil && !errors.Is(err, ErrBinary) && !errors.Is(err, fs.ErrNotExist)
				room -= len(s.lines)
			}
		}
		close(b.done)
	}
}

func (r *scanner) search(path string, most int) ([]Line, error) {
	f, info, err := disk.OpenListed(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	text, _, err := load(f, info.Size(), &r.raw)
	if err != nil {
		return nil, err
	}
	var lines []Line
	for number, line := range r.matcher.Lines(text) {
		found := Line{Number: number, sum: sha256.Sum256(line)}
		found.Text, found.Column = r.excerpt(line)
		if lines = append(lines, found); len(lines) == most {
			break
		}
	}
	return lines, nil
}

func (r *scanner) excerpt(line []byte) (text string, column int) {
	if len(line) <= excerptBytes {
		return strings.ToValidUTF8(string(line), "\uFFFD"), 0
	}
	from := max(0, r.pattern.Locate(line)-excerptLead)
	for from > 0 && !utf8.RuneStart(line[from]) {
		from--
	}
	text = Clip(string(line[from:min(len(line), from+excerptBytes+1)]), excerptBytes)
	return strings.ToValidUTF8(text, "\uFFFD"), 1 + utf8.RuneCount(line[:from])
}
