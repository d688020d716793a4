package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/zalando/go-keyring"

	"kosmo/backend/settings"
)

const token = "ghp_a1b2c3d4e5f6g7h8i9j0k1l2"

func TestMain(m *testing.M) {
	switch {
	case len(os.Args) > 2 && os.Args[1] == "stub":
		beStub(os.Args[2], os.Args[3:])
	case len(os.Args) > 2 && os.Args[1] == "victim":
		hub := NewHub(Options{Dirs: settings.Dirs{Config: os.Args[2], Data: os.Args[2]}})
		hub.Start(context.Background())
		_, _ = fmt.Scanln()
	default:
		m.Run()
	}
}

// ring is a keyring in memory, or none at all.
type ring struct {
	secrets sync.Map
	absent  bool
}

func (r *ring) Get(account string) (string, error) {
	if secret, ok := r.secrets.Load(account); ok {
		return secret.(string), nil
	}
	return "", keyring.ErrNotFound
}

func (r *ring) Set(account, secret string) error {
	if r.absent {
		return errors.ErrUnsupported
	}
	r.secrets.Store(account, secret)
	return nil
}

func (r *ring) Delete(account string) error {
	r.secrets.Delete(account)
	return nil
}

// rig is a Hub with a home, a project and a keyring of its own.
type rig struct {
	*Hub
	t             testing.TB
	home, project string
	ring          ring
	env           []string
	changes       atomic.Int32
}

func newRig(t testing.TB, env ...string) *rig {
	project, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	g := &rig{t: t, home: t.TempDir(), project: project, env: append(env, "PATH="+os.Getenv("PATH"), "GORACE=atexit_sleep_ms=0")}
	g.reopen()
	return g
}

// reopen plays the next run of Kosmo.
func (g *rig) reopen() {
	if g.Hub != nil {
		g.Close()
	}
	g.Hub = NewHub(Options{
		Dirs: settings.Dirs{Config: g.home, Data: g.home}, Keyring: &g.ring,
		Environment: func(context.Context) []string { return g.env }, OnChange: func() { g.changes.Add(1) },
	})
	g.t.Cleanup(g.Close)
}

// stub is the folder of a stub server, and its command as a JSON or TOML list.
type stub struct{ dir, command string }

func (g *rig) stub(faults ...string) stub {
	program, err := os.Executable()
	must(g.t, err)
	dir, err := os.MkdirTemp(g.home, "")
	must(g.t, err)
	return stub{dir, asJSON(append([]string{program, "stub", dir}, faults...))}
}

func (s stub) table(name string) string { return "[mcp." + name + "]\ncommand = " + s.command + "\n" }
func (s stub) starts() []string         { return strings.Fields(contentOf(s.dir + "/starts")) }
func (s stub) heard(text string) bool   { return strings.Contains(contentOf(s.dir+"/heard"), text) }

func (g *rig) configure(tables ...string) {
	write(g.t, g.home+"/config.toml", strings.Join(tables, ""))
}
func (g *rig) config() string { return contentOf(g.home + "/config.toml") }

func (g *rig) add(pasted string) []string {
	g.t.Helper()
	names, err := g.Add(g.t.Context(), pasted)
	must(g.t, err)
	return names
}

func (g *rig) names() (names []string) {
	for _, tool := range g.Tools(g.t.Context(), g.project) {
		names = append(names, tool.Name)
	}
	return names
}

func (g *rig) try(name, args string) (Result, error) {
	return g.Call(g.t.Context(), g.project, name, json.RawMessage(args))
}

func (g *rig) call(name, args string) Result {
	g.t.Helper()
	result, err := g.try(name, args)
	must(g.t, err)
	return result
}

// await returns a server's status once it is in a state.
func (g *rig) await(name string, state State) (found ServerStatus) {
	g.t.Helper()
	defer func() {
		if found.State != state {
			g.t.Log(asJSON(found))
		}
	}()
	eventually(g.t, name+" is "+string(state), func() bool {
		servers := g.Status(g.project).Servers
		if at := slices.IndexFunc(servers, func(s ServerStatus) bool { return s.Name == name }); at >= 0 {
			found = servers[at]
		}
		return found.State == state
	})
	return found
}

// leaks reports whether the token is in the status or in any of Kosmo's files.
func (g *rig) leaks() bool {
	all := asJSON(g.Status(g.project))
	must(g.t, filepath.WalkDir(g.home, func(path string, _ fs.DirEntry, err error) error {
		all += contentOf(path)
		return err
	}))
	return strings.Contains(all, token)
}

func eventually(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never: " + what)
		}
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal(t testing.TB, got, want any) {
	t.Helper()
	if asJSON(got) != asJSON(want) {
		t.Errorf("got %s, want %s", asJSON(got), asJSON(want))
	}
}

func contains(t testing.TB, got any, want string) {
	t.Helper()
	if text := fmt.Sprint(got); !strings.Contains(text, want) {
		t.Errorf("%.300q lacks %q", text, want)
	}
}

func is(t testing.TB, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func contentOf(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

func write(t testing.TB, path, content string) {
	t.Helper()
	must(t, settings.WriteFile(path, []byte(content)))
}
