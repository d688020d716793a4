package remote

import (
	"net"
	"os"
	"path/filepath"
)

// longestSocketPath is what every system accepts.
const longestSocketPath = 100

// socketPath is within a folder that only this user can enter, so the socket is never open to others.
func socketPath(dataDir string) string { return filepath.Join(dataDir, "run", "socket") }

// listen replaces any stale socket: only the holder of the store calls it. Where
// the path is too long for a socket, it is a link to one in a private temporary folder.
func listen(dataDir string) (listener net.Listener, cleanUp func(), err error) {
	path := socketPath(dataDir)
	removeSocket(path)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, nil, err
	}
	if err := os.Chmod(filepath.Dir(path), 0o700); err != nil {
		return nil, nil, err
	}
	if len(path) > longestSocketPath {
		short, err := os.MkdirTemp("", "kosmo")
		if err != nil {
			return nil, nil, err
		}
		if err := os.Symlink(filepath.Join(short, "socket"), path); err != nil {
			return nil, nil, err
		}
	}
	if listener, err = net.Listen("unix", followLink(path)); err != nil {
		removeSocket(path)
		return nil, nil, err
	}
	_ = os.Chmod(path, 0o600) // not every file system can, and the folder is the guard
	return listener, func() { removeSocket(path) }, nil
}

// followLink gives the socket's real place, or "" if that is no longer this user's. A link can outlast
// its temporary folder, and another user could then make one of that name and be sent this user's keys.
func followLink(path string) string {
	target, err := os.Readlink(path)
	if err != nil {
		return path
	}
	if folder, err := os.Lstat(filepath.Dir(target)); err != nil || !private(folder) {
		return ""
	}
	return target
}

// removeSocket ignores errors: there is often nothing to remove, and Listen reports what matters.
func removeSocket(path string) {
	if target := followLink(path); target != path && target != "" {
		_ = os.Remove(target)
		_ = os.Remove(filepath.Dir(target))
	}
	_ = os.Remove(path)
}
