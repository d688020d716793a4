package pack

import (
	"bytes"
	"crypto/sha256"
	"os"
	"path/filepath"
	"testing"
)

func put(t testing.TB, s *Store, contents ...[]byte) {
	t.Helper()
	for _, data := range contents {
		if err := s.Put(sha256.Sum256(data), data); err != nil {
			t.Fatal(err)
		}
	}
	if err := s.Flush(); err != nil {
		t.Fatal(err)
	}
}

func holds(s *Store, data []byte) bool {
	got, ok := s.Get(sha256.Sum256(data))
	return ok && bytes.Equal(got, data)
}

func TestContentsOutliveTheProcessInFewFiles(t *testing.T) {
	dir := t.TempDir()
	contents := [][]byte{{}, []byte("a"), make([]byte, packBytes), []byte("b"), []byte("a")}
	put(t, New(dir, false), contents[:2]...)
	put(t, New(dir, false), contents[2:]...)
	for i, data := range contents {
		if !holds(New(dir, false), data) {
			t.Errorf("content %d is lost", i)
		}
	}
	if packs, _ := os.ReadDir(dir); len(packs) != 2 {
		t.Errorf("%d packs", len(packs))
	}
}

func TestAFailedWriteIsNotClaimed(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(dir, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s, sum := New(dir, true), sha256.Sum256([]byte("a"))
	if s.Put(sum, []byte("a")) != nil || s.Flush() == nil || s.Has(sum) {
		t.Error("the content is said to be stored")
	}
}

// A pack may end in anything after a crash.
func FuzzTornEnd(f *testing.F) {
	for _, end := range []string{"", "\x01", "\x00\x00\x00\x00", "\xff\xff\xff\xff", "\x01\x00\x00\x00" + string(bytes.Repeat([]byte{9}, itemBytes))} {
		f.Add([]byte(end))
	}
	f.Fuzz(func(t *testing.T, end []byte) {
		dir := t.TempDir()
		s := New(dir, false)
		put(t, s, []byte("before"))
		data, _ := os.ReadFile(s.open.path)
		if err := os.WriteFile(s.open.path, append(data, end...), 0o600); err != nil {
			t.Fatal(err)
		}
		put(t, New(dir, false), []byte("after"))
		if s = New(dir, false); !holds(s, []byte("before")) || !holds(s, []byte("after")) {
			t.Error("a whole batch is lost")
		}
	})
}
