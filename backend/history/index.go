// Package history searches the text of all conversations. It owns a cache of
// that text, one private file for each conversation, and holds none of it in memory.
package history

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"kosmo/backend/conversation"
	"kosmo/backend/problem"
)

// CannotForget says that a conversation's text is still in the cache.
const CannotForget problem.Code = "history.cannotForget"

const extension = ".text"

// Load gives a conversation's transcript.
type Load func(id string) ([]conversation.Item, error)

// Index is safe for concurrent use by one process, and needs no closing.
type Index struct {
	dir string

	mu        sync.Mutex           // held while a file is written or removed
	checked   map[string]time.Time // the Summary.Updated that each file was last known to have
	forgotten map[string]bool      // so that a refresh under way cannot bring one back
}

// Open gives the index that is kept in dir, and reads nothing. With no dir, nothing is kept.
func Open(dir string) *Index {
	return &Index{dir: dir, checked: map[string]time.Time{}, forgotten: map[string]bool{}}
}

// Refresh brings the cache up to date with all the conversations there are, and
// drops what it has of any other. One that fails does not stop the rest.
func (x *Index) Refresh(ctx context.Context, summaries []conversation.Summary, load Load) error {
	if x.dir == "" {
		return nil
	}
	failures := []error{x.prune(summaries)}
	for _, s := range summaries {
		if err := ctx.Err(); err != nil {
			return err
		}
		if isChanging(s) || x.isCurrent(s) {
			continue
		}
		items, err := load(s.ID)
		if err == nil {
			err = x.save(s, encode(s.Updated, items))
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("indexing conversation %s: %w", s.ID, err))
		}
	}
	return errors.Join(failures...)
}

// Forget removes a conversation's text from the cache, for good.
func (x *Index) Forget(id string) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	x.forgotten[id] = true
	delete(x.checked, id)
	if err := remove(x.path(id)); err != nil {
		return CannotForget.With("path", x.path(id), "cause", errors.Unwrap(err))
	}
	return nil
}

// isChanging reports whether a conversation's text can grow while its summary stays the same.
func isChanging(s conversation.Summary) bool {
	return s.Activity == conversation.Working || s.Activity == conversation.Asking
}

// path is empty, which names no file, if nothing is kept.
func (x *Index) path(id string) string {
	if x.dir == "" {
		return ""
	}
	sum := sha256.Sum256([]byte(id))
	return filepath.Join(x.dir, fmt.Sprintf("%x%s", sum[:16], extension))
}

func (x *Index) isCurrent(s conversation.Summary) bool {
	x.mu.Lock()
	defer x.mu.Unlock()
	if updated, ok := x.checked[s.ID]; ok {
		return updated.Equal(s.Updated)
	}
	f, err := os.Open(x.path(s.ID))
	if err != nil {
		return false
	}
	defer f.Close()
	if new(record).open(f, s.Updated) != nil {
		return false
	}
	x.checked[s.ID] = s.Updated
	return true
}

// save writes in place, so there is never a second copy to forget. Checksums catch a torn file.
func (x *Index) save(s conversation.Summary, data []byte) error {
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.dir == "" || x.forgotten[s.ID] || isChanging(s) {
		return nil
	}
	if err := os.MkdirAll(x.dir, 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(x.path(s.ID), data, 0o600); err != nil {
		return err
	}
	x.checked[s.ID] = s.Updated
	return nil
}

// prune finishes the deletions that a crash cut short.
func (x *Index) prune(summaries []conversation.Summary) error {
	wanted := make(map[string]bool, len(summaries))
	for _, s := range summaries {
		wanted[filepath.Base(x.path(s.ID))] = true
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	files, _ := os.ReadDir(x.dir) // save makes the folder, or says why it cannot
	var failures []error
	for _, file := range files {
		if name := file.Name(); filepath.Ext(name) == extension && !wanted[name] {
			failures = append(failures, remove(filepath.Join(x.dir, name)))
			clear(x.checked)
		}
	}
	return errors.Join(failures...)
}

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
