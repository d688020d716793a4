package workspace

import (
	"errors"
	"fmt"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace/disk"
)

// ErrChanged means that a file is no longer what it was when it was read.
var ErrChanged = errors.New("the file has changed since you read it; read it again first")

// Write makes content the text of p, in the encoding of before, which is what p
// must still hold: the result of Read, or the zero File to create it.
func (w *Workspace) Write(p Path, before File, content string) (conversation.Change, error) {
	data, err := before.encode(content)
	if err != nil {
		return conversation.Change{}, failed(p, err)
	}
	if err := w.replace(p, before.Hash, data); err != nil {
		return conversation.Change{}, failed(p, err)
	}
	return conversation.Change{Path: p.Name, Before: before.Hash, After: hash(data), Diff: Diff(before.Text, content)}, nil
}

func (w *Workspace) replace(p Path, expected string, data []byte) error {
	w.writing.Lock()
	defer w.writing.Unlock()
	w.noteWrite(p.Name)
	return disk.Replace(p.Abs, data, func() error {
		now, err := w.Hash(p)
		if err == nil && now != expected {
			return ErrChanged
		}
		return errors.Unwrap(err)
	})
}

// encode gives content in f's encoding, provided that f itself survives the round trip.
func (f File) encode(content string) ([]byte, error) {
	if f.Hash != "" {
		if same, err := f.encoding.Encode(f.Text); err != nil || hash(same) != f.Hash {
			return nil, errors.New("the file holds malformed UTF-16, which writing it would lose")
		}
	}
	data, err := f.encoding.Encode(content)
	if len(data) > MaxFileBytes {
		return nil, fmt.Errorf("%d bytes is over the limit of %d MB", len(data), MaxFileBytes>>20)
	}
	return data, err
}
