package disk

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

// StampOf stamps what is at path: a link itself, not its target.
func StampOf(path string) (Stamp, error) {
	info, err := os.Lstat(path)
	if err != nil {
		return Stamp{}, err
	}
	mode := info.Mode() &^ fs.ModeIrregular
	if IsLink(path, info.Mode()) {
		mode = fs.ModeSymlink
	} else if mode.Type()&^fs.ModeDir != 0 {
		mode = fs.ModeDevice
	}
	modified, created := info.ModTime().UnixNano(), info.Sys().(*syscall.Win32FileAttributeData).CreationTime.Nanoseconds()
	return Stamp{Size: info.Size(), Modified: modified, Changed: max(modified, created), Mode: mode}, nil
}

// Folder stamps the entries of a folder.
type Folder struct{ path string }

// OpenFolder opens a folder, which must be closed.
func OpenFolder(path string) (Folder, error) { return Folder{path}, nil }

// Close closes the folder.
func (Folder) Close() {}

// Stamp stamps an entry, or the folder itself for ".".
func (f Folder) Stamp(name string) (Stamp, error) { return StampOf(filepath.Join(f.path, name)) }

// Now reads the clock that stamps files. Changes made before it have a time below
// past, and those made after it one of at least future.
func Now(string) (past, future int64) { return roughlyNow() }

// Free is how many bytes can still be written on the disk that holds dir.
func Free(dir string) (int64, error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return 0, err
	}
	var free uint64
	err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	return int64(free), err
}
