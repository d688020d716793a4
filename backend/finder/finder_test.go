package finder

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"kosmo/backend/workspace"
)

func write(t testing.TB, root, name, content string) {
	t.Helper()
	path := filepath.Join(root, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func open(t testing.TB, names ...string) (*Finder, string) {
	t.Helper()
	root := t.TempDir()
	for _, name := range names {
		write(t, root, name, "")
	}
	w, err := workspace.Open(root)
	if err != nil {
		t.Fatal(err)
	}
	return New(w), root
}

func expect(t *testing.T, f *Finder, query string, limit int, want ...string) {
	t.Helper()
	if got, err := f.Find(t.Context(), query, limit); err != nil || got == nil || !slices.Equal(paths(got), want) {
		t.Errorf("%q: got %q, %v; want %q", query, paths(got), err, want)
	}
}

func TestFindsWhatIsNotIgnored(t *testing.T) {
	f, root := open(t, "a.go", "src/log.go", "src/x.log", "logs/a", ".git/logs/HEAD")
	write(t, root, ".gitignore", "*.log\nlogs/\n")
	outside := t.TempDir()
	write(t, outside, "log.txt", "")
	if err := errors.Join(os.Mkdir(filepath.Join(root, "src", "blog"), 0o755), os.Symlink(outside, filepath.Join(root, "out"))); err != nil {
		t.Fatal(err)
	}
	expect(t, f, "log", 10, "src/log.go", "src/blog/")
	expect(t, f, "log", 1, "src/log.go")
	expect(t, f, "log", -1)
	expect(t, f, "nothing", 10)
	expect(t, f, " ", 10, "src/", "a.go", "out", ".gitignore")
	expect(t, f, "", 1, "src/")
}

func TestTheListIsKeptRefreshedAndLetGo(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		f, root := open(t, "one.go")
		expect(t, f, "go", 9, "one.go")
		write(t, root, "two.go", "")
		expect(t, f, "go", 9, "one.go")

		time.Sleep(freshFor + time.Second)
		expect(t, f, "go", 9, "one.go")
		synctest.Wait()
		expect(t, f, "go", 9, "one.go", "two.go")

		time.Sleep(keptFor + time.Second)
		f.mu.Lock()
		if f.listing != nil {
			t.Error("the list is still held")
		}
		f.mu.Unlock()
		write(t, root, "three.go", "")
		expect(t, f, "go", 9, "one.go", "two.go", "three.go")
	})
}

func TestACancelledKeystrokeDoesNotSpoilTheOthers(t *testing.T) {
	f, _ := open(t, "a/b/c.go")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := f.Find(ctx, "c", 9); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	var typing sync.WaitGroup
	for range 8 {
		typing.Go(func() { expect(t, f, "c", 9, "a/b/c.go") })
	}
	typing.Wait()
}

func BenchmarkList100000(b *testing.B) {
	f, root := open(b)
	for i := range 100_000 {
		write(b, root, fmt.Sprintf("packages/module%d/src/components%d/UserController%d.tsx", i/1000, i/20, i), "")
	}
	for b.Loop() {
		list(f.workspace)
	}
}
