//go:build unix

package remote

import (
	"io/fs"
	"os"
	"syscall"
)

// private reports whether only this user can enter a folder.
func private(folder fs.FileInfo) bool {
	owner, ok := folder.Sys().(*syscall.Stat_t)
	return ok && int(owner.Uid) == os.Geteuid() && folder.IsDir() && folder.Mode().Perm()&0o077 == 0
}
