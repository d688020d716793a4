package git

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"kosmo/backend/workspace"
)

// folder is a real folder, in which the real git runs without the user's configuration.
type folder struct {
	*testing.T
	dir string
}

func newRepository(t *testing.T, namesAndTexts ...string) folder {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	f := folder{t, t.TempDir()}
	f.git("init", "-b", "main")
	if f.write(namesAndTexts...); len(namesAndTexts) > 0 {
		f.commit()
	}
	return f
}

func (f folder) path(name string) string { return filepath.Join(f.dir, name) }
func (f folder) in(name string) folder   { return folder{f.T, f.path(name)} }

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) try(args ...string) ([]byte, error) {
	cmd := exec.Command("git", append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "maintenance.auto=false"}, args...)...)
	cmd.Dir = f.dir
	return cmd.CombinedOutput()
}

func (f folder) git(args ...string) {
	f.Helper()
	if output, err := f.try(args...); err != nil {
		f.Fatalf("git %q: %v\n%s", args, err, output)
	}
}

func (f folder) commit() {
	f.git("add", "-A")
	f.git("commit", "-m", "Save")
}

func (f folder) write(namesAndTexts ...string) {
	f.Helper()
	for pair := range slices.Chunk(namesAndTexts, 2) {
		f.must(os.MkdirAll(filepath.Dir(f.path(pair[0])), 0o755))
		f.must(os.WriteFile(f.path(pair[0]), []byte(pair[1]), 0o644))
	}
}

// touch makes git read a file to learn that it has not changed, and want to note that in the index.
func (f folder) touch(name string) {
	f.must(os.Chtimes(f.path(name), time.Time{}, time.Unix(1e9, 0)))
}

func (f folder) workspace() *workspace.Workspace {
	w, err := workspace.Open(f.dir)
	f.must(err)
	return w
}

func (f folder) expect(want ...string) {
	f.Helper()
	files, err := Uncommitted(f.Context(), f.workspace())
	f.must(err)
	var got []string
	for _, file := range files {
		note := cmp.Or(map[bool]string{true: "secret"}[file.Secret], map[bool]string{true: "binary"}[file.Binary], string(file.Omitted))
		got = append(got, strings.Join(strings.Fields(fmt.Sprintf("%s %s %s +%d -%d %s", file.Status, file.From, file.Path, file.Added, file.Removed, note)), " "))
	}
	if !slices.Equal(got, want) {
		f.Errorf("got  %q\nwant %q", got, want)
	}
}

func (f folder) hunks(path string) string {
	f.Helper()
	diff, err := Diff(f.Context(), f.workspace(), path)
	f.must(err)
	return diff.Hunks
}

func (f folder) patch(limit int) string {
	f.Helper()
	patch, err := Patch(f.Context(), f.workspace(), limit)
	f.must(err)
	return patch
}
