package workspace

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf8"

	"kosmo/backend/problem"
)

func TestOpen(t *testing.T) {
	w := project(t, files{"file": "x", "../link": "-> project", "loop": "-> loop"})
	linked, err := Open(filepath.Join(w.Root(), "..", "link"))
	if err != nil || linked.Root() != w.Root() {
		t.Errorf("through a link: got %v, %v, want root %s", linked, err, w.Root())
	}
	for name, want := range map[string]problem.Code{"gone": Missing, "file": NotFolder, "loop": Unreadable} {
		_, err := Open(filepath.Join(w.Root(), name))
		if !errors.Is(err, want) {
			t.Fatalf("%s: got %v, want %s", name, err, string(want))
		}
		for _, language := range []string{"en", "it"} {
			if words := problem.From(err).In(language); !strings.Contains(words, w.Root()) || strings.Contains(words, "{{") {
				t.Errorf("%s in %s: %q", name, language, words)
			}
		}
	}
}

func TestInstructions(t *testing.T) {
	for _, tt := range []struct {
		about      string
		files      files
		name, text string
	}{
		{"none", nil, "", ""},
		{"both", files{"AGENTS.md": "a", "CLAUDE.md": "c"}, "AGENTS.md", "a"},
		{"second", files{"CLAUDE.md": "c"}, "CLAUDE.md", "c"},
		{"UTF-16", files{"AGENTS.md": "\xff\xfe\xe8\x00\r\x00\n\x00"}, "AGENTS.md", "è\n"},
		{"link within", files{"AGENTS.md": "-> docs/rules", "docs/rules": "r"}, "AGENTS.md", "r"},
		{"link out", files{"AGENTS.md": "-> ../private", "../private": "p", "CLAUDE.md": "c"}, "CLAUDE.md", "c"},
		{"link to a secret", files{"AGENTS.md": "-> .env", ".env": "TOKEN=1"}, "", ""},
		{"link into .git", files{"AGENTS.md": "-> .git/config", ".git/config": "url"}, "", ""},
	} {
		if name, text, err := project(t, tt.files).Instructions(); name != tt.name || text != tt.text || err != nil {
			t.Errorf("%s: got %q, %q, %v", tt.about, name, text, err)
		}
	}

	_, text, err := project(t, files{"AGENTS.md": strings.Repeat("però\n", 20000)}).Instructions()
	if err != nil || len(text) > maxInstructions+100 || !utf8.ValidString(text) || !strings.Contains(text, "from line 5462") {
		t.Errorf("long: got %d bytes ending %q, %v", len(text), text[len(text)-80:], err)
	}
	_, _, err = project(t, files{"AGENTS.md": "\x00\x01"}).Instructions()
	wantError(t, err, "binary, 2 bytes")
}

func TestBranch(t *testing.T) {
	w := project(t, files{"sub/a": "a"})
	want := func(dir, branch string) {
		t.Helper()
		at, err := Open(filepath.Join(w.Root(), dir))
		check(t, err)
		if got := at.Branch(); got != branch {
			t.Errorf("in %s: got %q, want %q", dir, got, branch)
		}
	}
	want(".", "")
	git(t, w.Root(), "init", "-b", "feature/però")
	want(".", "feature/però")
	want("sub", "feature/però")
	git(t, w.Root(), "commit", "--allow-empty", "-m", "Start")
	git(t, w.Root(), "worktree", "add", "-b", "side", "../tree")
	want("../tree", "side")
	git(t, w.Root(), "switch", "--detach")
	want(".", "")
}
