package workspace

import (
	"context"
	"errors"
	"fmt"
	"go/build"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kosmo/backend/conversation"
)

func search(t testing.TB, w *Workspace, q conversation.Query) Found {
	t.Helper()
	found, err := w.Search(t.Context(), q)
	check(t, err)
	return found
}

func paths(found Found) []string {
	var names []string
	for _, file := range found.Files {
		names = append(names, file.Path)
	}
	return names
}

func TestSearchChoosesFiles(t *testing.T) {
	w := project(t, files{
		".gitignore": "build/\n*.log\n.env\n", ".env": "hit", "keys/a.pem": "hit", ".env.example": "hit",
		"a.go": "hit", "a/b.go": "hit", "a/b_test.go": "hit", "a/c/d.ts": "hit", "a/x.log": "hit", "app/[id]/p.ts": "hit",
		"build/out.log": "hit", ".git/config": "hit", "blob": "hit\x00",
		"../other/e.go": "hit", "out": "-> ../other", "link": "-> ../other/e.go",
	})
	for q, want := range map[conversation.Query]string{
		{Pattern: "hit"}:                            ".env.example a.go a/b.go a/b_test.go a/c/d.ts app/[id]/p.ts",
		{Pattern: "hit", Glob: "*.go"}:              "a.go a/b.go a/b_test.go",
		{Pattern: "hit", Glob: "./a/*.{go,ts}"}:     "a/b.go a/b_test.go",
		{Pattern: "hit", Glob: "c/"}:                "a/c/d.ts",
		{Pattern: "hit", Path: "a"}:                 "a/b.go a/b_test.go a/c/d.ts",
		{Pattern: "hit", Path: "a", Glob: "c/*"}:    "a/c/d.ts",
		{Pattern: "hit", Path: "a", Glob: "a/c/*"}:  "a/c/d.ts",
		{Pattern: "hit", Path: "a", Glob: "!*_*"}:   "a/b.go a/c/d.ts",
		{Pattern: "hit", Path: "a", Glob: "!c"}:     "a/b.go a/b_test.go",
		{Pattern: "hit", Path: "build"}:             "build/out.log",
		{Pattern: "hit", Path: "a/x.log"}:           "a/x.log",
		{Pattern: "hit", Path: ".env"}:              ".env",
		{Pattern: "hit", Path: "keys"}:              "",
		{Pattern: "hit", Path: "keys", Glob: "a.*"}: "",
		{Pattern: "hit", Path: "../other"}:          filepath.Dir(w.Root()) + "/other/e.go",
		{Glob: "*.go"}:                              "a.go",
		{Glob: "*/*.go"}:                            "a/b.go a/b_test.go",
		{Glob: "**/*.go"}:                           "a.go a/b.go a/b_test.go",
		{Glob: "app/[id]/*"}:                        "app/[id]/p.ts",
		{Glob: "*", Path: "gone"}:                   "",
	} {
		if got := strings.Join(paths(search(t, w, q)), " "); got != want {
			t.Errorf("%+v: got %q, want %q", q, got, want)
		}
	}
	if got := search(t, w, conversation.Query{Pattern: "hit"}).Secrets; !slices.Equal(got, []string{".env", "keys/a.pem"}) {
		t.Errorf("passed over %q", got)
	}
}

func TestSearchRefuses(t *testing.T) {
	w := project(t, files{"blob": "a\x00"})
	for q, want := range map[conversation.Query]string{
		{Pattern: "f("}: "missing closing )", {Pattern: `a\nb`}: "line by line",
		{Pattern: "a", Path: "blob"}: "binary, 2 bytes",
		{Glob: "{a"}:                 "malformed", {Pattern: "a", Path: "gone"}: "gone: no such file",
	} {
		_, err := w.Search(t.Context(), q)
		wantError(t, err, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := w.Search(ctx, conversation.Query{Pattern: "a"}); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %v", err)
	}
}

func TestSearchStopsAtTheSamePlace(t *testing.T) {
	many := files{}
	for i := range 400 {
		many[fmt.Sprintf("%02d/%03d", i/10, i)] = strings.Repeat("hit\n", 70)
	}
	w := project(t, many)
	for range 5 {
		found := search(t, w, conversation.Query{Pattern: "hit"})
		last := found.Files[len(found.Files)-1]
		if !found.Stopped || found.Matches != MaxMatches || last.Path != "14/142" || len(last.Lines) != 60 || !slices.IsSorted(paths(found)) {
			t.Fatalf("stopped %v after %d, at line %d of %s", found.Stopped, found.Matches, len(last.Lines), last.Path)
		}
	}
	if search(t, project(t, files{"f": strings.Repeat("hit\n", MaxMatches)}), conversation.Query{Pattern: "hit"}).Stopped {
		t.Error("a search that found everything says that it stopped")
	}
}

func TestFoundHash(t *testing.T) {
	long := "hit" + strings.Repeat(" ", 1000)
	hashOf := func(f files) string { return search(t, project(t, f), conversation.Query{Pattern: "hit"}).Hash() }
	base := hashOf(files{"f": "hit 1\n" + long + "\n"})
	for _, tt := range []struct {
		files files
		same  bool
	}{
		{files{"f": "new\n" + long + "\r\nhit 1", "g": "other"}, true},
		{files{"f": "hit 2\n" + long + "\n"}, false},
		{files{"f": "hit 1\n" + long + "!\n"}, false},
		{files{"f": "hit 1\nhit 1\n" + long + "\n"}, false},
		{files{"g": "hit 1\n" + long + "\n"}, false},
	} {
		if (hashOf(tt.files) == base) != tt.same {
			t.Errorf("%.30q: same is not %v", tt.files, tt.same)
		}
	}
}

func TestIgnoresWhatGitIgnores(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	part := func() string {
		return pick("a", "b", "*", "**", "*.c", "?", "x.?", "[a-b]", "[!a]", "[[:alpha:]].c", "{a,b}", `\!x`, `\#x`, `s\ `, "x*", "[x", "*è", "[]a]")
	}
	tree := files{}
	for _, dir := range []string{"", "a/", "b/", "a/a/", "a/b/", "b/a/b/"} {
		for _, name := range []string{"x", "x.c", "y.c", "!x", "#x", "s ", "{a,b}", "è", "]"} {
			tree[dir+name] = ""
		}
	}
	w := project(t, tree)
	git(t, w.Root(), "init")
	for range 150 {
		rules := files{}
		for _, file := range []string{".gitignore", "a/.gitignore", "b/a/.gitignore", ".git/info/exclude"} {
			rules[file] = pick("", "# note\n", "\uFEFF")
			for range random.IntN(4) {
				rules[file] += pick("", "", "!") + pick("", "/", part()+"/", part()+"/"+part()+"/") + part() + pick("", "", "/", "  ") + pick("\n", "\r\n")
			}
		}
		rules.put(t, w.Root())
		want := strings.FieldsFunc(git(t, w.Root(), "ls-files", "-zo", "--exclude-standard"), func(r rune) bool { return r == 0 })
		if got := paths(search(t, w, conversation.Query{})); !slices.Equal(got, want) {
			t.Fatalf("with %q:\n got %q\nwant %q", rules, got, want)
		}
	}
}

func TestIgnoreRulesFollowRepositories(t *testing.T) {
	w := project(t, files{"../.gitignore": "*.log\n", "a.log": "", "a.tmp": "", "a.go": "", "nested/.git/HEAD": "", "nested/b.log": ""})
	want := func(w *Workspace, names string) {
		t.Helper()
		if got := strings.Join(paths(search(t, w, conversation.Query{})), " "); got != names {
			t.Errorf("got %q, want %q", got, names)
		}
	}
	want(w, "a.go a.log a.tmp nested/b.log")

	top := filepath.Dir(w.Root())
	git(t, top, "init")
	files{".git/info/exclude": "*.tmp\n"}.put(t, top)
	want(w, "a.go nested/b.log")

	git(t, top, "commit", "--allow-empty", "-m", "Start")
	git(t, top, "worktree", "add", "tree")
	files{"tree/c.tmp": "", "tree/c.go": ""}.put(t, top)
	tree, err := Open(filepath.Join(top, "tree"))
	check(t, err)
	want(tree, "c.go")
}

func BenchmarkSearch(b *testing.B) {
	w, err := Open(filepath.Join(build.Default.GOROOT, "src"))
	check(b, err)
	for _, expr := range []string{
		"", "Deadline", "(?i)deadline", `func \(\w+ \*\w+\) Close\(`, `TODO|FIXME|XXX`, `\b[A-Z]{12,}\b`, `\d{4}-\d{2}-\d{2}`,
	} {
		b.Run(expr, func(b *testing.B) {
			for b.Loop() {
				search(b, w, conversation.Query{Pattern: expr})
			}
		})
	}
}
