package tool

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// fields are the arguments of a call.
type fields map[string]any

// desk calls file tools on a real folder, and remembers what they showed.
type desk struct {
	t    testing.TB
	env  Env
	seen map[string]conversation.Seen
}

func newDesk(t testing.TB, files map[string]string) *desk {
	t.Helper()
	w, err := workspace.Open(t.TempDir())
	d := &desk{t: t, seen: map[string]conversation.Seen{}}
	d.check(err)
	d.env = Env{Workspace: w, Limit: 32 << 10, Seen: func(path string) conversation.Seen { return d.seen[path] }}
	for name, content := range files {
		d.put(name, content)
	}
	return d
}

func (d *desk) check(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

func (d *desk) path(name string) string { return filepath.Join(d.env.Workspace.Root(), name) }

func (d *desk) put(name, content string) {
	d.t.Helper()
	d.check(os.MkdirAll(filepath.Dir(d.path(name)), 0o755))
	d.check(os.WriteFile(d.path(name), []byte(content), 0o644))
}

func (d *desk) holds(name, want string) {
	d.t.Helper()
	if got, err := os.ReadFile(d.path(name)); string(got) != want || err != nil {
		d.t.Errorf("%s holds %q, %v, want %q", name, got, err, want)
	}
}

func (d *desk) prepare(tool Tool, args fields) (Action, error) {
	raw, err := json.Marshal(args)
	d.check(err)
	return tool.Prepare(d.env, raw)
}

func (d *desk) try(tool Tool, args fields) (conversation.Result, error) {
	d.t.Helper()
	action, err := d.prepare(tool, args)
	if err != nil {
		return conversation.Result{}, err
	}
	result, err := action.Do(d.t.Context())
	if len(result.Output) > d.env.Limit || !utf8.ValidString(result.Output) {
		d.t.Errorf("an output of %d bytes is too long or not UTF-8", len(result.Output))
	}
	if s := result.Sight; s != nil {
		d.seen[s.Path] = conversation.Seen{Hash: s.Hash, Whole: s.From <= 1 && s.To == s.Lines}
	}
	if c := result.Change; c != nil {
		d.seen[c.Path] = conversation.Seen{Hash: c.After, Whole: c.Whole || d.seen[c.Path].Whole}
	}
	return result, err
}

func (d *desk) call(tool Tool, args fields) conversation.Result {
	d.t.Helper()
	result, err := d.try(tool, args)
	d.check(err)
	return result
}

func (d *desk) shows(tool Tool, args fields, want string) {
	d.t.Helper()
	if got := d.call(tool, args).Output; got != want {
		d.t.Errorf("%s %v: got %q, want %q", tool.Name, args, got, want)
	}
}

func (d *desk) refuses(tool Tool, args fields, want string) {
	d.t.Helper()
	if _, err := d.try(tool, args); err == nil || !strings.Contains(err.Error(), want) {
		d.t.Errorf("%s %v: got error %v, want %q", tool.Name, args, err, want)
	}
}

func TestFileToolsAreSmallOnTheWire(t *testing.T) {
	size := 0
	for _, tool := range []Tool{Read(), Glob(), Grep(), Edit(), Write()} {
		wire, err := json.Marshal(fields{"type": "function", "function": fields{"name": tool.Name, "description": tool.Description, "parameters": tool.Schema}})
		if err != nil {
			t.Fatal(err)
		}
		size += len(wire)
	}
	if t.Log(size, "bytes"); size > 2300 {
		t.Error("want at most 2300")
	}
}

func TestActionsDeclareTheirPaths(t *testing.T) {
	d := newDesk(t, map[string]string{".env": "TOKEN=finto-4821"})
	d.check(os.Symlink(t.TempDir(), d.path("out")))
	for _, tt := range []struct {
		tool                 Tool
		args                 fields
		outside, secret, git bool
	}{
		{tool: Read(), args: fields{"path": ".env"}, secret: true},
		{tool: Read(), args: fields{"path": ".env.example"}},
		{tool: Grep(), args: fields{"pattern": "TOKEN", "path": ".env"}, secret: true},
		{tool: Grep(), args: fields{"pattern": "TOKEN"}},
		{tool: Grep(), args: fields{"pattern": "a", "path": "out"}, outside: true},
		{tool: Glob(), args: fields{"pattern": "../*"}, outside: true},
		{tool: Glob(), args: fields{"pattern": "out/**"}, outside: true},
		{tool: Glob(), args: fields{"pattern": d.path("*.go")}},
		{tool: Write(), args: fields{"path": "out/new", "content": ""}, outside: true},
		{tool: Edit(), args: fields{"path": ".git/config", "old": "a", "new": ""}, git: true},
	} {
		action, err := d.prepare(tt.tool, tt.args)
		d.check(err)
		if p := action.Path; p.Outside != tt.outside || p.Secret != tt.secret || p.Git != tt.git {
			t.Errorf("%s %v: got %+v", tt.tool.Name, tt.args, p)
		}
	}
}
