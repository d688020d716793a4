//go:build unix

package disk

import (
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// StampOf stamps what is at path: a link itself, not its target.
func StampOf(path string) (Stamp, error) { return Folder{unix.AT_FDCWD}.Stamp(path) }

// Folder stamps the entries of a folder without the system walking to it for each.
type Folder struct{ fd int }

// OpenFolder opens a folder, which must be closed.
func OpenFolder(path string) (Folder, error) {
	for {
		fd, err := unix.Open(path, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		if err != unix.EINTR {
			return Folder{fd}, err
		}
	}
}

// Close closes the folder.
func (f Folder) Close() { _ = unix.Close(f.fd) }

// Stamp stamps an entry, or the folder itself for ".".
func (f Folder) Stamp(name string) (Stamp, error) {
	var st unix.Stat_t
	err := unix.Fstatat(f.fd, name, &st, unix.AT_SYMLINK_NOFOLLOW)
	for err == unix.EINTR {
		err = unix.Fstatat(f.fd, name, &st, unix.AT_SYMLINK_NOFOLLOW)
	}
	if err != nil {
		return Stamp{}, err
	}
	return Stamp{Size: st.Size, Modified: st.Mtim.Nano(), Changed: st.Ctim.Nano(), Inode: st.Ino, Mode: modeOf(&st)}, nil
}

func modeOf(st *unix.Stat_t) fs.FileMode {
	mode := fs.FileMode(st.Mode) & fs.ModePerm
	for i, special := range [...]fs.FileMode{fs.ModeSticky, fs.ModeSetgid, fs.ModeSetuid} {
		if st.Mode&(unix.S_ISVTX<<i) != 0 {
			mode |= special
		}
	}
	switch st.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		return mode
	case unix.S_IFDIR:
		return mode | fs.ModeDir
	case unix.S_IFLNK:
		return fs.ModeSymlink
	}
	return fs.ModeDevice
}

// Now reads the clock that stamps files, which can lag the usual one, by touching
// a private folder. Changes made before it have a time below past, and those made
// after it one of at least future. The two differ only where stamps are coarse.
func Now(private string) (past, future int64) {
	touch := func() int64 {
		if os.Chmod(private, 0o700) != nil {
			return 0
		}
		stamp, _ := StampOf(private)
		return stamp.Changed
	}
	// Linux gives an exact time only to a file whose last stamp has been read.
	if first, second := touch(), touch(); second > first {
		return second, second
	}
	return roughlyNow()
}

// Free is how many bytes can still be written on the disk that holds dir.
func Free(dir string) (int64, error) {
	var st unix.Statfs_t
	err := unix.Statfs(dir, &st)
	return int64(st.Bavail * uint64(st.Bsize)), err
}
