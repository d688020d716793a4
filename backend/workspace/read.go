package workspace

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"kosmo/backend/workspace/disk"
	"kosmo/backend/workspace/text"
)

// MaxFileBytes is the size of the largest file that is read, searched or written.
const MaxFileBytes = 32 << 20

// Why a path has no text.
var (
	ErrBinary = errors.New("binary")
	ErrFolder = disk.ErrFolder
)

// File is a text file as it was read. The zero File stands for one that does not exist.
type File struct {
	Text string // decoded, with its line endings and any stray bytes, without a byte order mark
	Hash string // of the bytes on disk

	encoding text.Encoding
}

// Read reads a text file of at most MaxFileBytes.
func (w *Workspace) Read(p Path) (File, error) {
	f, info, err := disk.Open(p.Abs)
	if err != nil {
		return File{}, failed(p, err)
	}
	defer func() { _ = f.Close() }()
	var raw bytes.Buffer
	decoded, encoding, err := load(f, info.Size(), &raw)
	if err != nil {
		return File{}, failed(p, err)
	}
	return File{Text: string(decoded), Hash: hash(raw.Bytes()), encoding: encoding}, nil
}

// load reads f into raw and decodes it. It gives up early on a binary or oversize file.
func load(f *os.File, size int64, raw *bytes.Buffer) ([]byte, text.Encoding, error) {
	const headBytes = 64 << 10
	fill := func(upTo int64) error {
		raw.Grow(max(0, int(min(size, upTo))-raw.Len()) + bytes.MinRead)
		_, err := raw.ReadFrom(io.LimitReader(f, upTo-int64(raw.Len())))
		return err
	}
	raw.Reset()
	err := fill(headBytes)
	if err == nil && raw.Len() == headBytes && !text.Binary(raw.Bytes()) {
		if size <= MaxFileBytes {
			err = fill(MaxFileBytes + 1)
		}
		if size = max(size, int64(raw.Len())); size > MaxFileBytes {
			err = fmt.Errorf("%d bytes, over the limit of %d MB; use a command to look at part of it", size, MaxFileBytes>>20)
		}
	}
	if err != nil {
		return nil, text.Encoding{}, err
	}
	decoded, encoding, ok := text.Decode(raw.Bytes())
	if !ok {
		err = fmt.Errorf("%w, %d bytes", ErrBinary, size)
	}
	return decoded, encoding, err
}

// Hash hashes a file of any kind and size. It is empty if there is no file.
func (w *Workspace) Hash(p Path) (string, error) {
	f, _, err := disk.Open(p.Abs)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err != nil {
		return "", failed(p, err)
	}
	defer func() { _ = f.Close() }()
	sum := sha256.New()
	if _, err := io.Copy(sum, f); err != nil {
		return "", failed(p, err)
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

// List names what a folder holds, in order, with a slash after each folder.
func (w *Workspace) List(p Path) ([]string, error) {
	if _, err := disk.Stat(p.Abs); err != nil {
		return nil, failed(p, err)
	}
	entries, err := os.ReadDir(p.Abs)
	if err != nil {
		return nil, failed(p, err)
	}
	names := make([]string, len(entries))
	for i, entry := range entries {
		if names[i] = entry.Name(); entry.IsDir() {
			names[i] += "/"
		}
	}
	return names, nil
}

func hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}
