// Package attachment keeps what is too large for a conversation's log: files
// that the user pastes or drops, and images that tools return. All that it
// keeps is UTF-8 text, or an image that every provider accepts.
package attachment

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/moby/sys/atomicwriter"

	"kosmo/backend/conversation"
	"kosmo/backend/problem"
)

// Why the shelf failed.
const (
	Missing problem.Code = "attachment.missing"
	Storage problem.Code = "attachment.storage"
)

// Shelf holds each conversation's attachments apart, readable only by this user.
// It is safe for concurrent use.
type Shelf struct {
	dir        string
	converting sync.Mutex // one file at a time, as a photo takes hundreds of megabytes to decode

	mu     sync.Mutex
	memory map[string]map[string][]byte // by conversation and id, if there is no dir
}

// NewShelf keeps attachments under dir, or in memory if dir is empty. It does no I/O.
func NewShelf(dir string) *Shelf { return &Shelf{dir: dir, memory: map[string]map[string][]byte{}} }

// Add keeps data, which its content and not its name shows to be a text or an image.
// The Attachment describes what is kept, which may be a converted or smaller copy.
func (s *Shelf) Add(owner, name string, data []byte) (conversation.Attachment, error) {
	name = label(name)
	s.converting.Lock()
	mime, data, err := convert(name, data)
	s.converting.Unlock()
	if err != nil {
		return conversation.Attachment{}, err
	}
	sum := sha256.Sum256(data)
	a := conversation.Attachment{ID: hex.EncodeToString(sum[:]), Name: name, MIME: mime, Bytes: len(data)}
	if err := s.put(owner, a.ID, data); err != nil {
		return conversation.Attachment{}, Storage.With("cause", err)
	}
	return a, nil
}

func (s *Shelf) put(owner, id string, data []byte) error {
	if !isPlainID(owner) {
		return errors.New("the conversation's id is not valid")
	}
	if s.dir != "" {
		if err := os.MkdirAll(s.Folder(owner), 0o700); err != nil {
			return err
		}
		return atomicwriter.WriteFile(s.Path(owner, id), data, 0o600)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.memory[owner] == nil {
		s.memory[owner] = map[string][]byte{}
	}
	s.memory[owner][id] = bytes.Clone(data)
	return nil
}

// Read gives an attachment's content, which the caller must not change.
func (s *Shelf) Read(owner, id string) ([]byte, error) {
	if path := s.Path(owner, id); path != "" {
		data, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil, Missing
		case err != nil:
			return nil, Storage.With("cause", err)
		}
		return data, nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if data, ok := s.memory[owner][id]; ok {
		return data, nil
	}
	return nil, Missing
}

// Path is an attachment's file. It is empty in memory, and for what is not an id.
func (s *Shelf) Path(owner, id string) string {
	folder := s.Folder(owner)
	if folder == "" || !isPlainID(id) {
		return ""
	}
	return filepath.Join(folder, id)
}

// Folder holds a conversation's attachments. It is empty in memory, and for what is not an id.
func (s *Shelf) Folder(owner string) string {
	if s.dir == "" || !isPlainID(owner) {
		return ""
	}
	return filepath.Join(s.dir, owner)
}

// Forget removes all of a conversation's attachments.
func (s *Shelf) Forget(owner string) error {
	s.mu.Lock()
	delete(s.memory, owner)
	s.mu.Unlock()
	if err := os.RemoveAll(s.Folder(owner)); err != nil { // which ignores an empty path
		return Storage.With("cause", err)
	}
	return nil
}

// isPlainID reports whether id, as a path, can only name an entry of its own folder.
func isPlainID(id string) bool {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return len(id) <= 2*sha256.Size && strings.Trim(id, alphabet) == "" && filepath.IsLocal(id)
}
