package tool

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

func TestEditKeepsTheRest(t *testing.T) {
	for _, tt := range []struct{ file, old, new, want string }{
		{"a\r\nb\r\n", "a\nb", "a\nx\nb", "a\r\nx\r\nb\r\n"},
		{"a\r\nb\nc\r\n", "b", "x", "a\r\nx\nc\r\n"},
		{"\xef\xbb\xbf<v>1</v>", "1", "2", "\xef\xbb\xbf<v>2</v>"},
		{"\xff\xfep\x00e\x00r\x00\xf2\x00=\x001\x00", "però=1", "è=2", "\xff\xfe\xe8\x00=\x002\x00"},
		{"\treturn 1", "    return 1", "    return 2", "\treturn 2"},
		{`{"n":1}`, "1", "2", `{"n":2}`},
		{"a\n\n", "a", "b", "b\n\n"},
		{"però \xff 1", "1", "è", "però \xff è"},
	} {
		d := newDesk(t, map[string]string{"f": tt.file})
		before := d.call(Read(), fields{"path": "f"}).Sight.Hash
		change := d.call(Edit(), fields{"path": "f", "old": tt.old, "new": tt.new}).Change
		d.holds("f", tt.want)
		if after := d.call(Read(), fields{"path": "f"}).Sight.Hash; change.Before != before || change.After != after || change.Whole || change.Diff.Added != 1 {
			t.Errorf("%q: recorded %+v", tt.file, change)
		}
	}
}

func TestRefusedEditChangesNothing(t *testing.T) {
	for _, tt := range []struct{ file, old, new, want string }{
		{"\treturn 1\n\treturn 1\n", "    return 1", "x", "lines 1, 2"},
		{"per\xf2", "però", "→", "Windows-1252"},
		{"\xff\xfea\x00\x00\xd8", "a", "b", "malformed UTF-16"},
		{"\xff\xfea\x00b", "a", "b", "malformed UTF-16"},
		{"\tx\n", "  x", "\tx", "change nothing"},
	} {
		d := newDesk(t, map[string]string{"f": tt.file})
		d.call(Read(), fields{"path": "f"})
		d.refuses(Edit(), fields{"path": "f", "old": tt.old, "new": tt.new}, tt.want)
		d.holds("f", tt.file)
	}
}

func TestEditNeedsTheLatestContentRead(t *testing.T) {
	d := newDesk(t, map[string]string{"f": "a\na\n"})
	edit := fields{"path": "f", "old": "a", "new": "b", "all": true}
	d.refuses(Edit(), edit, "read it first")
	d.refuses(Edit(), fields{"path": "gone", "old": "a", "new": "b"}, "use write")
	d.call(Read(), fields{"path": "./f", "limit": 1})
	d.put("f", "a\nc\n")
	d.refuses(Edit(), edit, "changed since")
	d.put("f", "a\na\n")
	d.check(os.Chtimes(d.path("f"), time.Time{}, time.Now().Add(time.Hour)))
	d.shows(Edit(), edit, "Edited f in 2 places, from line 1.")
	d.refuses(Edit(), fields{"path": "f", "old": "b\nb"}, "`new` is missing")
	d.shows(Edit(), fields{"path": "f", "old": "\nb", "new": ""}, "Edited f at line 1.")
	d.holds("f", "b\n")
}

func TestEditThroughALinkKeepsIt(t *testing.T) {
	d := newDesk(t, map[string]string{"real": "a"})
	d.check(os.Symlink("real", d.path("link")))
	d.call(Read(), fields{"path": "real"})
	d.call(Edit(), fields{"path": "link", "old": "a", "new": "b"})
	d.holds("real", "b")
	if target, err := os.Readlink(d.path("link")); target != "real" {
		t.Errorf("the link is now %q, %v", target, err)
	}
}

// TestEditChangesOnlyWhatItNames quotes random runs of lines, with \n endings as
// a model would, and changes one word among them.
func TestEditChangesOnlyWhatItNames(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	d := newDesk(t, nil)
	for _, e := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	} {
		encode := func(text string) string {
			data, err := e.NewEncoder().String(text)
			d.check(err)
			return data
		}
		for range 40 {
			endings := strings.Split(pick("\n", "\r\n", "\r", "\n,\r\n"), ",")
			lines, quoted, loose := make([]string, 1+random.IntN(8)), []string{}, random.IntN(2) == 0
			for i := range lines {
				indent, body := strings.Repeat("\t", random.IntN(3)), fmt.Sprintf("però <%d> %s", i, pick("", "€", "x  "))
				if lines[i] = indent + body + pick(endings...); i == len(lines)-1 {
					lines[i] = pick(lines[i], indent+body)
				}
				if loose {
					indent = strings.ReplaceAll(indent, "\t", "    ")
				}
				quoted = append(quoted, indent+body)
			}
			target := random.IntN(len(lines))
			old := strings.Join(quoted[random.IntN(target+1):target+1+random.IntN(len(lines)-target)], "\n")
			change := strings.NewReplacer(fmt.Sprintf("<%d>", target), pick("", "città", "“y”")).Replace

			d.put("f", encode(strings.Join(lines, "")))
			d.call(Read(), fields{"path": "f"})
			d.call(Edit(), fields{"path": "f", "old": old, "new": change(old)})
			d.holds("f", encode(change(strings.Join(lines, ""))))
		}
	}
}
