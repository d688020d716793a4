package remote

import (
	"encoding/json"
	"net"
	"os"
	"path/filepath"
)

// On the socket, the server first sends a greeting. Then each request, one JSON
// value, gets a response with its id, in any order.
type (
	greeting struct {
		Version string `json:"version"`
	}
	request struct {
		ID     int             `json:"id"`
		Method string          `json:"method"`
		Args   json.RawMessage `json:"args"`
	}
	response struct {
		ID int `json:"id"`
		Reply
	}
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
	listener, err = net.Listen("unix", followLink(path))
	if err == nil {
		err = os.Chmod(path, 0o600)
	}
	return listener, func() { removeSocket(path) }, err
}

func followLink(path string) string {
	if target, err := os.Readlink(path); err == nil {
		return target
	}
	return path
}

// removeSocket ignores errors: there is often nothing to remove, and Listen reports what matters.
func removeSocket(path string) {
	if target := followLink(path); target != path {
		_ = os.Remove(target)
		_ = os.Remove(filepath.Dir(target))
	}
	_ = os.Remove(path)
}
