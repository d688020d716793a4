package undo

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
	"kosmo/backend/workspace/disk"
)

type files map[string]string

var (
	edits    = Selection{Edits: true}
	commands = Selection{Commands: true}
	both     = Selection{Edits: true, Commands: true}
)

// failer is what tests and properties have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
	Context() context.Context
}

// rig is a project, a vault and one conversation's log.
type rig struct {
	t        failer
	id       string
	w        *workspace.Workspace
	vault    *Vault
	recorder *Recorder
	log      []conversation.Snapshot
}

func newRig(t testing.TB, start files) *rig {
	r := rigIn(t, t.TempDir(), start)
	t.Cleanup(func() { r.vault.Close() })
	return r
}

func rigIn(t failer, dir string, start files) *rig {
	r := &rig{t: t, id: "c1", vault: NewVault(filepath.Join(dir, "data", "undo"))}
	r.check(os.Mkdir(filepath.Join(dir, "project"), 0o755))
	var err error
	r.w, err = workspace.Open(filepath.Join(dir, "project"))
	r.check(err)
	for name, content := range start {
		r.put(name, content)
	}
	return r
}

// other gives another conversation in the same project.
func (r *rig) other() *rig { return &rig{t: r.t, id: "c2", w: r.w, vault: r.vault} }

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v", err)
	}
}

func (r *rig) path(name string) string { return filepath.Join(r.w.Root(), name) }

func (r *rig) put(name, content string) {
	r.t.Helper()
	r.check(os.MkdirAll(filepath.Dir(r.path(name)), 0o755))
	r.check(os.WriteFile(r.path(name), []byte(content), 0o644))
}

// save is the user saving a file, at a time that no command shares even where stamps are coarse.
func (r *rig) save(name, content string) {
	r.apart()
	r.put(name, content)
	r.apart()
}

func (r *rig) apart() {
	if past, future := disk.Now(filepath.Dir(r.w.Root())); past != future {
		r.until(past + int64(disk.Tick))
	}
}

func (r *rig) until(nanos int64) { <-time.After(time.Until(time.Unix(0, nanos))) }

func (r *rig) turn() *Recorder {
	if r.recorder == nil {
		r.recorder = r.vault.Recorder(r.id, r.w)
	}
	return r.recorder
}

func (r *rig) edit(name, content string) {
	r.t.Helper()
	p, err := r.w.Resolve(name)
	r.check(err)
	r.turn().BeforeWrite(p)
	file, err := r.w.Read(p)
	if !errors.Is(err, fs.ErrNotExist) {
		r.check(err)
	}
	change, err := r.w.Write(p, file, content)
	r.check(err)
	r.log = append(r.log, r.turn().AfterWrite(change))
}

func (r *rig) during(command func()) {
	r.turn().BeforeCommand(r.t.Context())
	command()
	r.turn().AfterCommand()
}

func (r *rig) run(script string) { r.during(func() { r.sh(script) }) }

func (r *rig) sh(script string) {
	r.t.Helper()
	cmd := exec.CommandContext(r.t.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env = r.w.Root(), []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1", "HOME=" + filepath.Dir(r.w.Root())}
	if out, err := cmd.CombinedOutput(); err != nil {
		r.t.Fatalf("%s: %v: %s", script, err, out)
	}
}

func (r *rig) finish() {
	r.log = append(r.log, r.turn().Finish(r.t.Context()))
	r.recorder = nil
}

// restart is a new process on the same data.
func (r *rig) restart() {
	r.vault.Close()
	old := r.vault
	r.vault, r.recorder = NewVault(old.dir), nil
	r.vault.limits = old.limits
}

func (r *rig) apply(sel Selection) error {
	done, err := r.vault.Apply(r.id, r.w, r.log, sel)
	r.log = append(r.log, done)
	return err
}

func (r *rig) undo(sel Selection) {
	r.t.Helper()
	r.check(r.apply(sel))
}

// redo takes back the last snapshot.
func (r *rig) redo() {
	r.t.Helper()
	done, err := r.vault.Apply(r.id, r.w, r.log[len(r.log)-1:], edits)
	r.check(err)
	r.log = append(r.log, done)
}

// wantPreview takes words such as "edit:a.go", "command:b.go", "since:c.go" and "secret:.env".
func (r *rig) wantPreview(want string) {
	r.t.Helper()
	p := r.vault.Preview(r.w, r.log)
	var words []string
	for _, c := range p.Edits {
		words = append(words, "edit:"+c.Path)
	}
	for _, c := range p.Commands {
		words = append(words, "command:"+c.Path)
	}
	for _, name := range p.Folders {
		words = append(words, "folder:"+name)
	}
	for _, c := range p.Conflicts {
		words = append(words, string(c.Why)+":"+c.Path)
	}
	for _, u := range p.Uncovered {
		words = append(words, string(u.Reason)+":"+u.Path)
	}
	if got := strings.Join(words, " "); got != want {
		r.t.Fatalf("the preview is %q, want %q", got, want)
	}
}

// picture gives the mode and content of everything under dir.
func (r *rig) picture(dir string) files {
	r.t.Helper()
	found := files{}
	r.check(filepath.WalkDir(dir, func(path string, d fs.DirEntry, err error) error {
		r.check(err)
		info, err := d.Info()
		r.check(err)
		content, _ := os.Readlink(path)
		if info.Mode().IsRegular() {
			data, err := os.ReadFile(path)
			r.check(err)
			content = string(data)
		}
		found[strings.TrimPrefix(path, dir)] = fmt.Sprint(info.Mode(), " ", content)
		return nil
	}))
	return found
}

func (r *rig) project() files { return r.picture(r.w.Root()) }

func (r *rig) wantProject(want files) {
	r.t.Helper()
	if got := r.project(); !maps.Equal(got, want) {
		r.t.Fatalf("the project is\n%q, want\n%q", got, want)
	}
}

// content is empty for no file.
func (r *rig) content(name string) string {
	data, _ := os.ReadFile(r.path(name))
	return string(data)
}

func (r *rig) wantFiles(want files) {
	r.t.Helper()
	for name, content := range want {
		if got := r.content(name); got != content {
			r.t.Fatalf("%s holds %q, want %q", name, got, content)
		}
	}
}

func (r *rig) vaultHolds(text string) bool {
	r.vault.chores.Wait()
	return slices.ContainsFunc(slices.Collect(maps.Values(r.picture(r.vault.dir))), func(content string) bool { return strings.Contains(content, text) })
}

// eitherWay runs a test with files watched, and as in a project too large for that.
func eitherWay(t *testing.T, start files, test func(t *testing.T, r *rig)) {
	for name, watched := range map[string]int{"watched": 64, "unwatched": 0} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, start)
			r.vault.watched = watched
			test(t, r)
		})
	}
}

// age waits until the stamps of all files so far can be trusted.
func (r *rig) age() { r.until(time.Now().Add(2 * disk.Tick).UnixNano()) }
