package workspace

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace/disk"
)

func TestReadAndHash(t *testing.T) {
	w := project(t, files{"abc": "abc", "blob": "\x00\x01", "big": strings.Repeat("text\n", 20000)})
	const abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
	if file, err := w.Read(resolve(t, w, "abc")); file.Text != "abc" || file.Hash != abc || err != nil {
		t.Errorf("got %+v, %v", file, err)
	}
	if file, err := w.Read(resolve(t, w, "big")); len(file.Text) != 100000 || err != nil {
		t.Errorf("got %d bytes, %v", len(file.Text), err)
	}
	for name, want := range map[string]error{"gone": fs.ErrNotExist, "abc/x": fs.ErrNotExist, "blob": ErrBinary, ".": ErrFolder} {
		if _, err := w.Read(resolve(t, w, name)); !errors.Is(err, want) {
			t.Errorf("Read(%s): got %v, want %v", name, err, want)
		}
	}
	for name, want := range map[string]string{"abc": abc, "blob": hash([]byte{0, 1}), "gone": "", "abc/x": ""} {
		if got, err := w.Hash(resolve(t, w, name)); got != want || err != nil {
			t.Errorf("Hash(%s): got %q, %v", name, got, err)
		}
	}

	big := resolve(t, w, "big")
	check(t, os.Truncate(big.Abs, MaxFileBytes+1))
	_, err := w.Read(big)
	wantError(t, err, "over the limit of 32 MB")
	if got, err := w.Hash(big); got == "" || err != nil {
		t.Errorf("Hash of a large file: got %q, %v", got, err)
	}
	if found := search(t, w, conversation.Query{Pattern: "text"}); !slices.Equal(found.Unread, []string{"big"}) {
		t.Errorf("a search left out %q", found.Unread)
	}
}

func TestPathSwappedForALinkIsNotFollowed(t *testing.T) {
	for swapped, target := range map[string]string{"a/f": "../b/f", "a": "b"} {
		w := project(t, files{"a/f": "same", "b/f": "same"})
		p, fresh := resolve(t, w, "a/f"), resolve(t, w, swapped+"/new/file")
		before, err := w.Read(p)
		check(t, err)
		check(t, os.RemoveAll(filepath.Join(w.Root(), swapped)))
		files{swapped: "-> " + target}.put(t, w.Root())

		errs := map[string]error{}
		_, errs["read"] = w.Read(p)
		_, errs["hash"] = w.Hash(p)
		_, errs["list"] = w.List(p)
		_, errs["write"] = w.Write(p, before, "changed")
		_, errs["create"] = w.Write(fresh, File{}, "changed")
		_, errs["search"] = w.Search(t.Context(), conversation.Query{Pattern: "same", Path: p.Name})
		for op, err := range errs {
			if !errors.Is(err, disk.ErrLink) {
				t.Errorf("%s after swapping %s: got %v", op, swapped, err)
			}
		}
	}
}

func TestOnlyOneOfRacingWritesWins(t *testing.T) {
	w := project(t, files{"f": "start"})
	p := resolve(t, w, "f")
	before, err := w.Read(p)
	check(t, err)
	var wins atomic.Int32
	var writers sync.WaitGroup
	for i := range 8 {
		writers.Go(func() {
			if _, err := w.Write(p, before, strconv.Itoa(i)); err == nil {
				wins.Add(1)
			} else if !errors.Is(err, ErrChanged) {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if _, err := w.Write(p, File{}, "new"); !errors.Is(err, ErrChanged) {
		t.Errorf("creating a file that has appeared: got %v", err)
	}
	if names, err := w.List(resolve(t, w, ".")); wins.Load() != 1 || len(names) != 1 {
		t.Errorf("%d writes won, leaving %q, %v", wins.Load(), names, err)
	}
}

func BenchmarkRead(b *testing.B) {
	w := project(b, files{"src/app/main.go": strings.Repeat("\tfmt.Println(\"a line of ordinary length\")\n", 100)})
	for b.Loop() {
		_, err := w.Read(resolve(b, w, "src/app/main.go"))
		check(b, err)
	}
}
