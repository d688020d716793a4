package disk

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// Replace makes data the content of the file at path, atomically and durably,
// creating it and its folders if need be. It calls confirm at the last moment,
// and changes nothing if that fails.
func Replace(path string, data []byte, confirm func() error) error {
	old, err := Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = makeFolders(filepath.Dir(path))
	case err == nil:
		err = replaceable(path, old)
	}
	if err != nil {
		return err
	}
	return swap(path, confirm, func(folder *os.Root, draft string) error {
		return writeDraft(folder, draft, data, path, old, 0)
	})
}

// Restore is Replace for putting back an earlier version: a file with exactly
// this mode or, if the mode says so, a link to data. It also replaces a link or
// a read-only file.
func Restore(path string, data []byte, mode fs.FileMode, confirm func() error) error {
	if err := MakeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	old, err := os.Lstat(path)
	if err != nil || regular(old) != nil {
		old = nil
	}
	return swap(path, confirm, func(folder *os.Root, draft string) error {
		if mode&fs.ModeSymlink != 0 {
			return folder.Symlink(string(data), draft)
		}
		return writeDraft(folder, draft, data, path, old, mode)
	})
}

// MakeFolder makes a folder and those above it, unless a link is on the way.
func MakeFolder(path string) error {
	if _, err := Stat(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return makeFolders(path)
}

// swap has a draft made beside path, and moves it into place once that is confirmed.
func swap(path string, confirm func() error, makeDraft func(folder *os.Root, name string) error) error {
	folder, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()

	draft := ".kosmo-" + rand.Text()
	err = makeDraft(folder, draft)
	if err == nil {
		err = confirm()
	}
	if err == nil {
		err = folder.Rename(draft, filepath.Base(path))
	}
	if err != nil {
		_ = folder.Remove(draft)
		return err
	}
	syncFolder(filepath.Dir(path))
	return nil
}

func replaceable(path string, info fs.FileInfo) error {
	if err := regular(info); err != nil {
		return err
	}
	if info.Mode().Perm()&0o200 == 0 {
		return errors.New("the file is read-only; ask the user whether to make it writable")
	}
	links, err := hardLinks(path, info)
	if err == nil && links > 1 {
		return errors.New("the file has other hard links, which replacing it would break; ask the user how to change it")
	}
	return err
}

// writeDraft stores data under name, with the permissions of the file at path if there is an old one.
// An exact mode, if not 0, outranks the old one.
func writeDraft(folder *os.Root, name string, data []byte, path string, old fs.FileInfo, exact fs.FileMode) (err error) {
	mode := fs.FileMode(0o666)
	if old != nil || exact != 0 {
		mode = 0o600 // private until it has its permissions
	}
	f, err := folder.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	if _, err := f.Write(data); err != nil {
		return err
	}
	if old != nil {
		if err := inherit(f, path, old); err != nil {
			return err
		}
	}
	if exact != 0 {
		if err := f.Chmod(exact); err != nil {
			return err
		}
	}
	return f.Sync()
}

func makeFolders(path string) error {
	if info, err := os.Lstat(path); err == nil && info.IsDir() {
		return nil
	}
	parent := filepath.Dir(path)
	if parent != path {
		if err := makeFolders(parent); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(path, 0o777); err != nil {
		return err
	}
	syncFolder(parent)
	return nil
}

// syncFolder makes a new entry durable where the system can. The entry stands either way.
func syncFolder(path string) {
	if f, err := os.Open(path); err == nil {
		_ = f.Sync()
		_ = f.Close()
	}
}
