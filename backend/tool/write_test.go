package tool

import (
	"os"
	"testing"
)

func TestWriteCreates(t *testing.T) {
	d := newDesk(t, nil)
	change := d.call(Write(), fields{"path": "a/b/c", "content": "x\r\ny\n"}).Change
	d.holds("a/b/c", "x\r\ny\n")
	if change.Path != "a/b/c" || change.Before != "" || !change.Whole || change.Diff.Added != 2 {
		t.Errorf("recorded %+v", change)
	}
	d.shows(Write(), fields{"path": "empty", "content": ""}, "Created empty (0 lines).")
	d.shows(Write(), fields{"path": "empty", "content": ""}, "empty already has this content.")
	d.refuses(Write(), fields{"path": "empty"}, "`content` is missing")
	d.refuses(Write(), fields{"path": "a", "content": ""}, "folder")
	d.refuses(Write(), fields{"path": "new/", "content": ""}, "folder")
	d.refuses(Write(), fields{"path": "empty/x", "content": ""}, "not a")
}

func TestWriteKeepsTheFormat(t *testing.T) {
	for _, tt := range []struct{ file, content, want string }{
		{"\xef\xbb\xbf<v>1</v>", "<v>2</v>", "\xef\xbb\xbf<v>2</v>"},
		{"\xef\xbb\xbf<v>1</v>", "\uFEFF<v>2</v>", "\xef\xbb\xbf<v>2</v>"},
		{"<v>1</v>", "\uFEFF<v>2</v>", "<v>2</v>"},
		{"\xff\xfea\x00\r\x00\n\x00", "è\n", "\xff\xfe\xe8\x00\r\x00\n\x00"},
		{"per\xf2\r\n", "€\nb\n", "\x80\r\nb\r\n"},
		{"", "a\n", "a\n"},
	} {
		d := newDesk(t, map[string]string{"f": tt.file})
		d.call(Read(), fields{"path": "f"})
		d.call(Write(), fields{"path": "f", "content": tt.content})
		d.holds("f", tt.want)
	}
}

func TestWriteLosesNothingUnseen(t *testing.T) {
	d := newDesk(t, map[string]string{"f": "a\nb\n", "blob": "\x00", "stray": "però \xff"})
	write := fields{"path": "f", "content": "x"}
	d.refuses(Write(), write, "read it first")
	d.call(Read(), fields{"path": "f", "limit": 1})
	d.refuses(Write(), write, "not all of this file")
	d.call(Read(), fields{"path": "f"})
	d.put("f", "the user's")
	d.refuses(Write(), write, "changed since")
	d.holds("f", "the user's")

	d.refuses(Write(), fields{"path": "blob", "content": "x"}, "binary")
	d.call(Read(), fields{"path": "stray"})
	d.refuses(Write(), fields{"path": "stray", "content": "però \uFFFD!"}, "would be lost")
}

func TestWriteDoesNotFollowALinkMadeAfterConsent(t *testing.T) {
	d, outside := newDesk(t, nil), t.TempDir()
	action, err := d.prepare(Write(), fields{"path": "dir/f", "content": "x"})
	d.check(err)
	d.check(os.Symlink(outside, d.path("dir")))
	_, err = action.Do(t.Context())
	if made, _ := os.ReadDir(outside); err == nil || len(made) > 0 {
		t.Errorf("got %v, and made %v", err, made)
	}
}
