package settings

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"unicode/utf8"

	"github.com/moby/sys/atomicwriter"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"kosmo/backend/problem"
)

// Failures to read or write config.toml.
const (
	CannotRead problem.Code = "settings.cannotRead"
	CannotSave problem.Code = "settings.cannotSave"
	TooLarge   problem.Code = "settings.tooLarge"
)

const maxFileBytes = 1 << 20

// saving keeps a File and a ServerFile from undoing each other's changes.
var saving sync.Mutex

// File is config.toml. It is safe for concurrent use.
type File struct {
	path      string
	readyMade []string
	servers   bool // it is a ServerFile's

	mu     sync.Mutex
	raw    []byte // the last content without a mistake
	text   string // raw, decoded
	config Config
}

// NewFile touches no disk. The providers in readyMade need no address.
func NewFile(path string, readyMade []string) *File {
	return &File{path: path, readyMade: readyMade}
}

// Load returns the file as it is now; a missing file is an empty one. With an
// error, it returns the last config that had none. Callers share the result's maps.
func (f *File) Load() (Config, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	err := f.load()
	return f.config, err
}

func (f *File) load() error {
	raw, err := readAtMost(f.path, maxFileBytes+1)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return CannotRead.With("file", f.path, "cause", err)
	case len(raw) > maxFileBytes:
		return TooLarge.With("file", f.path)
	case bytes.Equal(raw, f.raw):
		return nil
	}
	text, err := Text(raw)
	if err != nil {
		return CannotRead.With("file", f.path, "cause", err)
	}
	config, err := f.decode(text)
	if err == nil {
		f.raw, f.text, f.config = raw, text, config
	}
	return err
}

// Save makes all the changes or none. The rest of the file keeps its bytes,
// and a file with a mistake is left alone.
func (f *File) Save(changes ...Change) error {
	saving.Lock()
	defer saving.Unlock()
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.load(); err != nil {
		return err
	}
	if err := f.save(changes); err != nil {
		return CannotSave.With("file", f.path, "cause", err)
	}
	return nil
}

func (f *File) save(changes []Change) (err error) {
	text := f.text
	for _, change := range changes {
		if text, err = change.apply(text); err != nil {
			return err
		}
	}
	if text == f.text {
		return nil
	}
	if _, err := f.decode(text); err != nil {
		return err
	}
	encoder := encodingOf(f.raw).NewEncoder()
	if same, err := encoder.String(f.text); err != nil || same != string(f.raw) {
		return errors.New("some of its bytes are not text")
	}
	raw, err := encoder.Bytes([]byte(text))
	if err != nil {
		return err
	}
	return WriteFile(f.path, raw)
}

// Text decodes a file as people save it.
func Text(raw []byte) (string, error) { return encodingOf(raw).NewDecoder().String(string(raw)) }

// encodingOf knows the encodings that Notepad offers.
func encodingOf(raw []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(raw, []byte("\xff\xfe")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(raw, []byte("\xfe\xff")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.HasPrefix(raw, []byte("\xef\xbb\xbf")):
		return unicode.UTF8BOM
	case !utf8.Valid(raw):
		return charmap.Windows1252
	}
	return encoding.Nop
}

func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit))
	return data, errors.Join(err, file.Close())
}

// WriteFile replaces one of Kosmo's own files atomically, through any symlink
// and keeping its mode. A new file and its folders are for this user alone.
func WriteFile(path string, data []byte) error {
	mode := fs.FileMode(0o600)
	switch info, err := os.Stat(path); {
	case err == nil && info.Mode()&0o200 == 0:
		return fs.ErrPermission
	case err == nil:
		mode = info.Mode().Perm()
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	path = linkTarget(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomicwriter.WriteFile(path, data, mode)
}

// linkTarget follows symlinks, even to a file that does not exist yet.
func linkTarget(path string) string {
	for range 40 {
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil && !filepath.IsAbs(target) {
			target = filepath.Join(dir, target)
		}
		path = target
	}
	return path
}
