//go:build unix

package disk

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func oldFile(t *testing.T) string {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	check(t, err)
	path := filepath.Join(dir, strings.Repeat("n", 250))
	check(t, os.WriteFile(path, []byte("old"), 0o644))
	return path
}

func confirmed() error { return nil }

func wantContent(t *testing.T, path, want string) {
	t.Helper()
	got, err := Head(path, 100)
	drafts, _ := filepath.Glob(filepath.Join(filepath.Dir(path), ".kosmo-*"))
	if string(got) != want || err != nil || len(drafts) > 0 {
		t.Errorf("got %q, %v and drafts %q, want %q", got, err, drafts, want)
	}
}

func TestReplaceKeepsModeAndOwner(t *testing.T) {
	for _, mode := range []fs.FileMode{0o600, 0o666, 0o755, 0o750 | fs.ModeSetuid} {
		path := oldFile(t)
		owner := os.Getuid()
		if owner == 0 {
			owner = 1234
			check(t, os.Chown(path, owner, owner))
		}
		check(t, os.Chmod(path, mode))
		check(t, Replace(path, []byte("new"), confirmed))
		wantContent(t, path, "new")
		info, err := os.Stat(path)
		check(t, err)
		if uid := int(info.Sys().(*syscall.Stat_t).Uid); info.Mode() != mode || uid != owner {
			t.Errorf("got %v of %d, want %v of %d", info.Mode(), uid, mode, owner)
		}
	}
}

func TestReplaceKeepsAttributes(t *testing.T) {
	path := oldFile(t)
	if err := unix.Setxattr(path, "user.tag", []byte("red"), 0); err != nil {
		t.Skip("no extended attributes here:", err)
	}
	check(t, Replace(path, []byte("new"), confirmed))
	if got := attribute(func(buf []byte) (int, error) { return unix.Getxattr(path, "user.tag", buf) }); string(got) != "red" {
		t.Errorf("got %q", got)
	}
}

func TestReplaceMakesFolders(t *testing.T) {
	path := filepath.Join(filepath.Dir(oldFile(t)), "a", "b", "c")
	check(t, Replace(path, []byte("new"), confirmed))
	wantContent(t, path, "new")
}

func TestRefusedReplaceChangesNothing(t *testing.T) {
	for want, prepare := range map[string]func(path string) error{
		"read-only":  func(path string) error { return os.Chmod(path, 0o444) },
		"hard links": func(path string) error { return os.Link(path, path+"2") },
		"withdrawn":  func(string) error { return nil },
	} {
		path := oldFile(t)
		check(t, prepare(path))
		err := Replace(path, []byte("new"), func() error { return errors.New("withdrawn") })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
		wantContent(t, path, "old")
	}
}

func TestPipeIsRefusedWithoutBlocking(t *testing.T) {
	pipe := oldFile(t) + "p"
	check(t, unix.Mkfifo(pipe, 0o644))
	_, _, open := Open(pipe)
	_, _, listed := OpenListed(pipe)
	for _, err := range []error{open, listed, Replace(pipe, nil, confirmed)} {
		if !errors.Is(err, ErrSpecial) {
			t.Errorf("got %v", err)
		}
	}
}
