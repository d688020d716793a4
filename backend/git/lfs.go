package git

import (
	"fmt"

	"kosmo/backend/workspace"
	"kosmo/backend/workspace/disk"
)

const maxHashedBytes = 512 << 20

// pointer is what Git LFS commits in place of a file. Since its filter is not
// run, git takes such a file for changed whenever its time is in doubt.
type pointer struct {
	hash string
	size int64
}

func parsePointer(data []byte) (p pointer, ok bool) {
	start := string(data[:min(len(data), 200)])
	_, err := fmt.Sscanf(start, "version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %d", &p.hash, &p.size)
	return p, err == nil
}

// names reports whether the file at path is the one pointed to.
func (p pointer) names(w *workspace.Workspace, path string) bool {
	if info, err := disk.Stat(path); err != nil || info.Size() != p.size || p.size > maxHashedBytes {
		return false
	}
	hash, err := w.Hash(workspace.Path{Abs: path})
	return err == nil && hash == p.hash
}
