//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

const noFollow = syscall.O_NOFOLLOW

func hardLinks(_ string, info fs.FileInfo) (int, error) {
	return int(info.Sys().(*syscall.Stat_t).Nlink), nil
}

// inherit gives f the owner, mode and extended attributes of the old file at path.
func inherit(f *os.File, path string, old fs.FileInfo) error {
	info, err := f.Stat()
	if err != nil {
		return err
	}
	have, want := info.Sys().(*syscall.Stat_t), old.Sys().(*syscall.Stat_t)
	if (have.Uid != want.Uid || have.Gid != want.Gid) && f.Chown(int(want.Uid), int(want.Gid)) != nil {
		return errors.New("the file belongs to another user or group, and replacing it would change that; ask the user how to change it")
	}
	copyAttributes(f, path)
	return f.Chmod(old.Mode())
}

// copyAttributes carries over tags and, on Linux, access lists. It leaves the
// attributes that only the system may set.
func copyAttributes(f *os.File, path string) {
	names := attribute(func(buf []byte) (int, error) { return unix.Llistxattr(path, buf) })
	for name := range strings.FieldsFuncSeq(string(names), func(r rune) bool { return r == 0 }) {
		value := attribute(func(buf []byte) (int, error) { return unix.Lgetxattr(path, name, buf) })
		_ = unix.Fsetxattr(int(f.Fd()), name, value, 0)
	}
}

// attribute calls get once for the size, and again for the bytes.
func attribute(get func([]byte) (int, error)) []byte {
	size, err := get(nil)
	if err != nil || size == 0 {
		return nil
	}
	buf := make([]byte, size)
	if size, err = get(buf); err != nil {
		return nil
	}
	return buf[:size]
}
