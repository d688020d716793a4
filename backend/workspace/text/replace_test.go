package text

import (
	"strings"
	"testing"
)

var edits = []struct{ about, text, old, new, want string }{
	{"CRLF", "a\r\nb\r\n", "a\nb", "a\nx\nb", "a\r\nx\r\nb\r\n"},
	{"CRLF in the edit only", "a\nb\n", "a\r\nb", "a\r\nx\r\nb", "a\nx\nb\n"},
	{"from a line's end", "a\r\nb\r\n", "\nb", "", "a\r\n"},
	{"a new last line", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"},
	{"mixed endings", "a\r\nb\nc\r\nd\n", "a\nb\nc\nd\n", "A\nx\nb\nc\nD\n", "A\r\nx\r\nb\nc\r\nD\n"},
	{"exact before loose", "\tx\n  x\n", "  x", "  y", "\tx\n  y\n"},
	{"spaces for a tab", "\treturn 1", "    return 1", "    return 2", "\treturn 2"},
	{"deeper, in tabs", "\tx\r\n", "    x\n", "    if a {\n        x\n    }\n", "\tif a {\r\n\t\tx\r\n\t}\r\n"},
	{"two spaces a level", "\tx\n", "  x", "  if a {\n    x\n  }", "\tif a {\n\t\tx\n\t}\n"},
	{"shallower", "\t\tx\n", "        x", "    x", "\tx\n"},
	{"tabs for spaces", "a:\n  x\n", "\tx", "\tb:\n\t\tx", "a:\n  b:\n    x\n"},
	{"shifted", "    if a:\n        x\n", "if a:\n    x", "if a:\n    if b:\n        x", "    if a:\n        if b:\n            x\n"},
	{"rescaled", "a:\n  b\n", "a:\n    b", "a:\n    b:\n        c", "a:\n  b:\n    c\n"},
	{"blank lines keep their spaces", "\ta\n\t\n\tb\n", "a\n\nb", "a\n\nc", "\ta\n\t\n\tc\n"},
	{"no final newline", "\tx", "  x\n", "  y\n", "\ty"},
	{"removal", "a\n\tx\nb\n", "  x\n", "", "a\nb\n"},
}

func TestApply(t *testing.T) {
	for _, tt := range edits {
		if got, err := (Edit{Old: tt.old, New: tt.new}).Apply(tt.text, 1000); got.Text != tt.want || err != nil {
			t.Errorf("%s: got %q, %v, want %q", tt.about, got.Text, err, tt.want)
		}
	}
	got, err := Edit{Old: "x", New: "y\nz", All: true}.Apply("a\nx x\r\nx\n", 1000)
	if want := (Edited{Text: "a\ny\r\nz y\r\nz\r\ny\nz\n", Count: 3, Line: 2}); got != want || err != nil {
		t.Errorf("all: got %+v, %v", got, err)
	}
}

func TestApplyRefuses(t *testing.T) {
	for _, tt := range []struct{ text, old, new, want string }{
		{"a", "", "b", "empty"},
		{"a\r\n", "a\r\n", "a\n", "the same"},
		{"x\ny\nx\n", "x", "z", "lines 1, 3"},
		{"aaa", "aa", "b", "more than one place"},
		{strings.Repeat("x\n", 50), "x", "z", "9, 10, and more"},
		{"\treturn 1\n\n\t\treturn 1\n", "    return 1", "z", "lines 1, 3"},
		{"\treturn 10\n", "    return 1", "z", "not in the file"},
		{"a\nreturn  1\n", "a\nreturn 1", "z", `line 2, "return 1"`},
		{"a\n\nb", "  ", "z", "not in the file"},
		{"if a:\n  b\nc\n", "if a:\nb\nc", "if a:\nb\nd", "unclear"},
		{"a", "a", strings.Repeat("b", 1001), "limit"},
	} {
		if _, err := (Edit{Old: tt.old, New: tt.new}).Apply(tt.text, 1000); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%q in %q: got %v, want %s", tt.old, tt.text, err, tt.want)
		}
	}
}

func TestRewrite(t *testing.T) {
	for _, tt := range []struct{ before, content, want string }{
		{"a\r\n", "x\ny", "x\r\ny"},
		{"a\n", BOM + "x\r\n", "x\n"},
		{"a", "x\r\n", "x\r\n"},
		{"a\nb\r\nc\n", "b\nc\nd\n", "b\r\nc\nd\n"},
	} {
		if got := Rewrite(tt.before, tt.content); got != tt.want {
			t.Errorf("%q over %q: got %q", tt.content, tt.before, got)
		}
	}
}

// FuzzApply checks that an edit makes the replacement that it names, white space aside.
func FuzzApply(f *testing.F) {
	for _, tt := range edits {
		f.Add(tt.text, tt.old, tt.new, false)
	}
	squeeze := strings.NewReplacer(" ", "", "\t", "", "\r", "", "\n", "").Replace
	f.Fuzz(func(t *testing.T, text, old, replacement string, all bool) {
		got, err := Edit{Old: old, New: replacement, All: all}.Apply(text, 1<<20)
		if err != nil {
			return
		}
		if want := strings.ReplaceAll(toLF(text), toLF(old), toLF(replacement)); !got.Reindented && squeeze(got.Text) != squeeze(want) {
			t.Errorf("got %q, want %q", got.Text, want)
		}
		if want := len(squeeze(text)) + got.Count*(len(squeeze(replacement))-len(squeeze(old))); len(squeeze(got.Text)) != want {
			t.Errorf("got %q, want %d bytes that are not space", got.Text, want)
		}
	})
}
