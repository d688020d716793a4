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
	folder, err := os.OpenRoot(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer func() { _ = folder.Close() }()

	draft := ".kosmo-" + rand.Text()
	err = writeDraft(folder, draft, data, path, old)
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
func writeDraft(folder *os.Root, name string, data []byte, path string, old fs.FileInfo) (err error) {
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = 0o600 // private until it has the old file's permissions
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
