package undo

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
	"unicode/utf8"

	"kosmo/backend/conversation"
	"kosmo/backend/undo/pack"
	"kosmo/backend/undo/tree"
	"kosmo/backend/workspace"
	"kosmo/backend/workspace/disk"
)

// state is what undo restores of a path. The zero state is that of no file.
type state struct {
	hash string
	mode fs.FileMode
}

func before(c conversation.FileChange) state { return state{c.Before, c.BeforeMode} }
func after(c conversation.FileChange) state  { return state{c.After, c.AfterMode} }

func change(name string, from, to state, byCommand bool) conversation.FileChange {
	return conversation.FileChange{Path: name, Before: from.hash, BeforeMode: from.mode, After: to.hash, AfterMode: to.mode, ByCommand: byCommand}
}

// version is a file at some moment. Where there is a folder, there is no file.
type version struct {
	state
	stamp disk.Stamp
	fresh bool             // the stamp may not show the next change
	gap   conversation.Gap // why the state is not known
}

func (v version) exists() bool { return v.stamp != disk.Stamp{} }

func (v version) same(other version) bool {
	if v.gap != "" || other.gap != "" {
		return v.stamp == other.stamp
	}
	return v.state == other.state
}

// stampAt gives the zero stamp unless there is something at p, reached through no link.
func stampAt(p workspace.Path) (disk.Stamp, error) {
	var stamp disk.Stamp
	parent, err := disk.Stat(filepath.Dir(p.Abs))
	if err == nil && parent.IsDir() {
		stamp, err = disk.StampOf(p.Abs)
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, disk.ErrLink) {
		err = nil
	}
	return stamp, err
}

// reader reads the versions that may be copied.
type reader struct {
	w        *workspace.Workspace
	most     int64
	holdsKey func(data []byte) bool
}

func (v *Vault) reader(w *workspace.Workspace) reader { return reader{w, v.fileBytes, v.keyFinder()} }

// look gives p as it is now. Given a gap, it does not read the file.
func (r reader) look(p workspace.Path, gap conversation.Gap) (v version, data []byte) {
	now := time.Now()
	stamp, err := stampAt(p)
	v = version{stamp: stamp, fresh: tree.IsFresh(stamp, now)}
	switch {
	case err != nil || stamp.Mode&fs.ModeDevice != 0:
		v.gap = conversation.GapFailed
	case !v.exists() || stamp.Mode.IsDir():
		return version{}, nil
	case p.Git:
		v.gap = conversation.GapGit
	case p.Secret:
		v.gap = conversation.GapSecret
	case gap != "":
		v.gap = gap
	case stamp.Size > r.most:
		v.gap = conversation.GapLarge
	}
	if v.gap != "" {
		return v, nil
	}
	if data, err = read(p.Abs, stamp); err != nil {
		v.gap = conversation.GapFailed
		return v, nil
	}
	if r.holdsKey(data) {
		v.gap = conversation.GapSecret
		return v, nil
	}
	v.state = state{hashOf(sha256.Sum256(data)), stamp.Mode}
	return v, data
}

// read gives the content of the file or link that has this stamp, unless its size has changed.
func read(path string, stamp disk.Stamp) ([]byte, error) {
	if stamp.Mode&fs.ModeSymlink != 0 {
		target, err := os.Readlink(path)
		return []byte(target), err
	}
	f, info, err := disk.OpenListed(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	if info.Size() != stamp.Size {
		return nil, workspace.ErrChanged
	}
	data := make([]byte, stamp.Size)
	_, err = io.ReadFull(f, data)
	return data, err
}

func isFile(mode fs.FileMode) bool { return mode.Type()&^fs.ModeSymlink == 0 }

// loggable reports whether a path survives being stored as JSON.
func loggable(name string) bool { return utf8.ValidString(name) }

func hashOf(sum pack.Sum) string { return hex.EncodeToString(sum[:]) }

func sumOf(hash string) (sum pack.Sum) {
	decoded, _ := hex.DecodeString(hash) // a malformed hash names no content
	copy(sum[:], decoded)
	return sum
}
