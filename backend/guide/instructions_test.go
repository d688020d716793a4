package guide

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kosmo/backend/workspace"
)

// tree makes a folder of files. Content that starts with "-> " is a link's target.
func tree(t testing.TB, files map[string]string) *workspace.Workspace {
	t.Helper()
	w, err := workspace.Open(t.TempDir())
	must(t, err)
	for name, content := range files {
		name = filepath.Join(w.Root(), name)
		must(t, os.MkdirAll(filepath.Dir(name), 0o755))
		if target, ok := strings.CutPrefix(content, "-> "); ok {
			must(t, os.Symlink(target, name))
		} else {
			must(t, os.WriteFile(name, []byte(content), 0o644))
		}
	}
	return w
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestNested(t *testing.T) {
	outside := tree(t, map[string]string{"AGENTS.md": "outside"}).Root()
	w := tree(t, map[string]string{
		"AGENTS.md": "root", ".env": "TOKEN=finto", "rules.md": "shared", ".git/AGENTS.md": "git",
		"a/AGENTS.md": "\uFEFFone\r\ntwo", "a/CLAUDE.md": "unused", "a/b/c/CLAUDE.md": "per\xf2", "a/b/c/f.go": "",
		"link": "-> a/b", "out": "-> " + outside, "blank/AGENTS.md": " \n",
		"secret/AGENTS.md": "-> ../.env", "far/AGENTS.md": "-> " + outside + "/AGENTS.md", "near/AGENTS.md": "-> ../rules.md",
		"binary/AGENTS.md": "\x00\x00\x01", "binary/in/AGENTS.md": "inner",
	})
	both := "[{a/AGENTS.md one\ntwo} {a/b/c/CLAUDE.md però}]"
	for name, want := range map[string]string{
		"a/b/c/f.go": both, "a/b/c": both, "a/b/c/new/file": both, "link/c/f.go": both, w.Root() + "/a/b/c/": both,
		"a/b": "[{a/AGENTS.md one\ntwo}]", "near/f": "[{near/AGENTS.md shared}]", "binary/in": "[{binary/in/AGENTS.md inner}]",
		".": "[]", "": "[]", "rules.md": "[]", "out/f": "[]", "..": "[]", "blank": "[]", "secret/f": "[]", "far/f": "[]", ".git/HEAD": "[]",
	} {
		if got := fmt.Sprint(Nested(w, name)); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}

func TestUser(t *testing.T) {
	dotfiles := tree(t, map[string]string{"agents.md": "linked", ".env": "TOKEN=finto"}).Root()
	for content, want := range map[string]string{
		"\uFEFFone\r\ntwo": "one\ntwo", "-> " + dotfiles + "/agents.md": "linked", "-> " + dotfiles + "/.env": "", "-> gone": "",
	} {
		if got, err := User(tree(t, map[string]string{"AGENTS.md": content}).Root()); got != want || err != nil {
			t.Errorf("%q: got %q, %v", content, got, err)
		}
	}
	for _, dir := range []string{"", t.TempDir(), filepath.Join(dotfiles, "none")} {
		if got, err := User(dir); got != "" || err != nil {
			t.Errorf("%q: got %q, %v", dir, got, err)
		}
	}
	if _, err := User(tree(t, map[string]string{"AGENTS.md": "\x00\x00\x01"}).Root()); !errors.Is(err, workspace.Unreadable) {
		t.Errorf("a binary file gave %v", err)
	}
}

func TestLongInstructionsSayWhereTheRestIs(t *testing.T) {
	w := tree(t, map[string]string{"a/AGENTS.md": strings.Repeat("a rule\n", 10_000)})
	mine, err := User(filepath.Join(w.Root(), "a"))
	must(t, err)
	for name, text := range map[string]string{"a/AGENTS.md": Nested(w, "a")[0].Text, filepath.Join(w.Root(), "a", "AGENTS.md"): mine} {
		if len(text) > 33<<10 || !strings.Contains(text, "\n["+name+" is cut here") {
			t.Errorf("%s: got %d bytes, ending %q", name, len(text), text[len(text)-100:])
		}
	}
}

func BenchmarkNested(b *testing.B) {
	w := tree(b, map[string]string{"src/app/view/main.go": ""})
	for b.Loop() {
		Nested(w, "src/app/view/main.go")
	}
}
