package ignore

import (
	"strings"
	"testing"
)

func rules(text string) *Rules { return (*Rules)(nil).With("", text) }

func TestIgnore(t *testing.T) {
	for _, tt := range []struct {
		rules, path string
		want        bool
	}{
		{"*.o", "a/b.o", true},
		{"/b.o", "a/b.o", false},
		{"a/*.o", "a/b/c.o", false},
		{"a/**/c", "a/c", true},
		{"a/**", "a/", false},
		{"out/", "out", false},
		{"out/", "a/out/", true},
		{"*.o\n!keep.o", "keep.o", false},
		{"*.{a,b}", "x.a", false},
		{"[[:digit:]x-z]", "7", true},
		{`a\`, `a\`, false},
		{strings.Repeat("*a", 40) + "b*", strings.Repeat("a", 200), false},
		{strings.Repeat("**/a/", 30) + "b*", strings.Repeat("a/", 100) + "c", false},
	} {
		path, isFolder := strings.CutSuffix(tt.path, "/")
		if rules(tt.rules).Ignore(path, isFolder) != tt.want {
			t.Errorf("%q on %q is not %v", tt.rules, tt.path, tt.want)
		}
	}
}

func TestInnerRulesOutrankOuter(t *testing.T) {
	r := rules("*.o").With("a/", "!/keep.o")
	if r.Ignore("a/keep.o", false) || !r.Ignore("a/b/keep.o", false) {
		t.Error("the inner rule does not apply to exactly its own folder")
	}
}

// FuzzRule checks that the shortcut by a glob's literal ends never changes an answer.
func FuzzRule(f *testing.F) {
	f.Add("a/**/[b-c]*.o", "a/x/b.o")
	f.Add(`\[a[[:x`, "[a")
	f.Fuzz(func(t *testing.T, line, path string) {
		if r, ok := parse(line); ok && r.matches(path) != (match(r.glob, path, true) == matched) {
			t.Errorf("%+v on %q", r, path)
		}
	})
}
