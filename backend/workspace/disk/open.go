// Package disk reads and replaces files at paths that are already resolved.
// It follows no symbolic link, so a path always means the file that was approved.
package disk

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Why a path cannot be used.
var (
	ErrLink    = errors.New("the path now leads through a symbolic link; make the call again")
	ErrFolder  = errors.New("it is a folder")
	ErrSpecial = errors.New("it is a pipe, socket or device, not a file")
)

// IsLink reports whether the entry at path, whose mode is given, is a symbolic link or a Windows junction.
func IsLink(path string, mode fs.FileMode) bool {
	if mode&fs.ModeIrregular != 0 {
		_, err := os.Readlink(path)
		return err == nil
	}
	return mode&fs.ModeSymlink != 0
}

// Stat describes what is at an absolute path, and fails if any part of the path is a link.
func Stat(path string) (fs.FileInfo, error) {
	if parent := filepath.Dir(path); parent != path {
		info, err := Stat(parent)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			return nil, fmt.Errorf("%s is not a folder: %w", info.Name(), fs.ErrNotExist)
		}
	}
	info, err := os.Lstat(path)
	if err == nil && IsLink(path, info.Mode()) {
		return nil, ErrLink
	}
	return info, err
}

// Open opens a regular file for reading. It never blocks, and never opens a device.
func Open(path string) (*os.File, fs.FileInfo, error) {
	expected, err := Stat(path)
	if err != nil {
		return nil, nil, err
	}
	if err := regular(expected); err != nil {
		return nil, nil, err
	}
	return OpenListed(path)
}

// OpenListed is Open for a path that a walk has just found to be a regular file.
func OpenListed(path string) (*os.File, fs.FileInfo, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK|noFollow, 0)
	if err != nil {
		return nil, nil, err
	}
	info, err := f.Stat()
	if err == nil {
		err = regular(info)
	}
	if err != nil {
		return nil, nil, errors.Join(err, f.Close())
	}
	return f, info, nil
}

// Head gives at most limit bytes from the start of a regular file.
func Head(path string, limit int64) ([]byte, error) {
	f, _, err := Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	return io.ReadAll(io.LimitReader(f, limit))
}

func regular(info fs.FileInfo) error {
	switch {
	case info.IsDir():
		return ErrFolder
	case info.Mode().Type()&^fs.ModeIrregular != 0: // Windows marks files in cloud folders as irregular
		return ErrSpecial
	}
	return nil
}
