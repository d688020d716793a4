package tool

import (
	"fmt"
	"strings"
	"testing"
)

func TestGlob(t *testing.T) {
	d := newDesk(t, map[string]string{"a.go": "", "src/b.go": "", "src/c/d.ts": "", "app/[id]/p.ts": ""})
	for pattern, want := range map[string]string{
		"**/*.go": "a.go\nsrc/b.go", "./*.go": "a.go", "src/": "src/b.go\nsrc/c/d.ts", "src/b.go": "src/b.go",
		d.path("src/*.go"): "src/b.go", "app/[id]/*": "app/[id]/p.ts", "gone/**": "[No files match.]",
		"*.ts": "[No files match. Use **/ to look in subfolders too, or read to list a folder.]",
	} {
		d.shows(Glob(), fields{"pattern": pattern}, want)
	}
	d.refuses(Glob(), fields{"pattern": ""}, "empty")
}

func TestGrep(t *testing.T) {
	d := newDesk(t, map[string]string{
		"a.ini": "\xff\xfep\x00e\x00r\x00\xf2\x00=\x001\x00", "b/c.txt": "x\r\nper\xf2=2\r\n",
		"min.js": strings.Repeat("è", 5000) + "needle" + strings.Repeat("è", 5000),
	})
	d.shows(Grep(), fields{"pattern": `però=\d$`}, "a.ini:1:però=1\nb/c.txt:2:però=2")
	d.shows(Grep(), fields{"pattern": "(?i)PERÒ", "glob": "*.txt"}, "b/c.txt:2:però=2")
	d.shows(Grep(), fields{"pattern": "absent"}, "[No lines match.]")
	d.shows(Grep(), fields{"pattern": "needle"},
		"min.js:1:[part of a long line, from column 4951] "+strings.Repeat("è", 50)+"needle"+strings.Repeat("è", 97))
	d.refuses(Grep(), fields{"pattern": ""}, "empty")

	recorded := d.call(Grep(), fields{"pattern": "però", "path": d.path("b")}).Search
	again, err := d.env.Workspace.Search(t.Context(), recorded.Query)
	if recorded.Path != "b" || recorded.Matches != 1 || again.Hash() != recorded.Hash || err != nil {
		t.Errorf("recorded %+v, then found %+v, %v", recorded, again, err)
	}
}

func TestGrepPassesOverSecrets(t *testing.T) {
	d := newDesk(t, map[string]string{".env": "TOKEN=finto-4821", ".env.example": "TOKEN="})
	const note = "\n[Secret files passed over, which need the user's consent to read: .env]"
	d.shows(Grep(), fields{"pattern": "TOKEN"}, ".env.example:1:TOKEN="+note)
	d.shows(Grep(), fields{"pattern": "finto", "glob": ".env"}, "[No lines match.]"+note)
	d.shows(Grep(), fields{"pattern": "TOKEN", "path": ".env"}, ".env:1:TOKEN=finto-4821")
}

func TestFullSearchKeepsItsNotes(t *testing.T) {
	d := newDesk(t, nil)
	d.env.Limit = 2 << 10
	for i := range 100 {
		d.put(fmt.Sprintf("a rather long name for file %d.txt", i), "hit\nhit\n")
		d.put(fmt.Sprintf("%d.key", i), "hit")
	}
	if got := d.call(Glob(), fields{"pattern": "*.txt"}).Output; !strings.HasSuffix(got, "of 100 files. Narrow the search to see the rest.]") {
		t.Errorf("glob: got %q", got)
	}
	if got := d.call(Grep(), fields{"pattern": "hit"}).Output; !strings.Contains(got, "of 200 lines in 100 files. Narrow") || !strings.HasSuffix(got, "and 95 more]") {
		t.Errorf("grep: got %q", got)
	}
}
