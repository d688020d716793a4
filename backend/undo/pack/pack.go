// Package pack keeps contents by their hash in a few private, append-only files,
// so that many small contents cost one write.
//
// A pack is a run of batches. A batch is a count, then that many hashes each with
// a size, then the contents. Numbers are four bytes, little-endian.
package pack

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// Suffix ends the name of every pack.
const Suffix = ".pack"

const (
	batchBytes = 1 << 20
	packBytes  = 16 << 20 // a pack this long takes no more batches
	itemBytes  = sha256.Size + 4
)

// Sum is a content's SHA-256.
type Sum = [sha256.Size]byte

// place is where a content is. In the batch not yet written, pack is nil.
type place struct {
	pack         *file
	offset, size int64
}

type file struct {
	path string
	size int64
	used bool // marked as in use by this process
}

// Store is the packs in one folder. It is safe for concurrent use, holds no file
// open, and does no I/O until it is used.
type Store struct {
	dir     string
	durable bool

	mu          sync.Mutex
	places      map[Sum]place // nil until loaded
	open        *file         // takes the next batch
	items, data []byte        // that batch
}

// New gives the store in dir. A durable one syncs each batch to the disk.
func New(dir string, durable bool) *Store { return &Store{dir: dir, durable: durable} }

// Put adds data, whose hash is sum. It is certain to be stored only after Flush.
// An error means that all that was put since the last written batch is lost.
func (s *Store) Put(sum Sum, data []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if at, ok := s.find(sum); ok {
		if at.pack != nil && !at.pack.used { // clean-up takes the packs that were needed longest ago
			at.pack.used = os.Chtimes(at.pack.path, time.Time{}, time.Now()) == nil
		}
		return nil
	}
	s.places[sum] = place{offset: int64(len(s.data)), size: int64(len(data))}
	s.items = binary.LittleEndian.AppendUint32(append(s.items, sum[:]...), uint32(len(data)))
	if s.data = append(s.data, data...); len(s.data) < batchBytes {
		return nil
	}
	return s.flush()
}

// Has reports whether a content is there, without reading it.
func (s *Store) Has(sum Sum) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, ok := s.find(sum)
	return ok
}

// Get gives a content, checked against its hash. One that is damaged is forgotten.
func (s *Store) Get(sum Sum) ([]byte, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	at, ok := s.find(sum)
	if !ok {
		return nil, false
	}
	data := make([]byte, at.size)
	if at.pack == nil {
		copy(data, s.data[at.offset:])
	} else if f, err := os.Open(at.pack.path); err == nil {
		_, _ = f.ReadAt(data, at.offset) // the hash tells
		_ = f.Close()
	}
	if sha256.Sum256(data) != sum {
		delete(s.places, sum)
		return nil, false
	}
	return data, true
}

// Flush writes what has been put.
func (s *Store) Flush() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.flush()
}

// Remove deletes one of the store's packs, or its whole folder.
func (s *Store) Remove(path string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	_ = s.flush() // whoever put it asks Has
	s.places, s.open = nil, nil
	return os.RemoveAll(path)
}

func (s *Store) flush() error {
	if len(s.items) == 0 {
		return nil
	}
	items, data := s.items, s.data
	s.items, s.data = nil, nil
	head := append(binary.LittleEndian.AppendUint32(nil, uint32(len(items)/itemBytes)), items...)
	if s.open == nil || s.open.size >= packBytes {
		s.open = &file{path: filepath.Join(s.dir, time.Now().UTC().Format("20060102150405.000-")+rand.Text()[:8]+Suffix)}
	}
	if err := s.write(head, data); err != nil {
		s.places, s.open = nil, nil // the disk knows what is left
		return err
	}
	s.open.size = s.note(s.open, items, s.open.size+int64(len(head)))
	return nil
}

func (s *Store) write(head, data []byte) error {
	if err := os.MkdirAll(s.dir, 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(s.open.path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if _, err = f.WriteAt(head, s.open.size); err == nil {
		_, err = f.WriteAt(data, s.open.size+int64(len(head)))
	}
	if err == nil && s.durable {
		err = f.Sync()
	}
	if err != nil {
		_ = f.Truncate(s.open.size) // on a full disk, give the room back
	}
	return errors.Join(err, f.Close())
}
