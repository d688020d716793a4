package tool

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"kosmo/backend/attachment"
	"kosmo/backend/conversation"
)

func TestReadShowsText(t *testing.T) {
	var archive bytes.Buffer
	if err := zip.NewWriter(&archive).Close(); err != nil {
		t.Fatal(err)
	}
	d := newDesk(t, map[string]string{
		"f": "a\r\nb\nc", "empty": "", "logo.png": "not found", "a.zip": archive.String(), "note/l’attività 2.md": "sì \xff\n",
	})
	d.shows(Read(), fields{"path": "f"}, "1\ta\n2\tb\n3\tc")
	d.shows(Read(), fields{"path": "f", "offset": "2", "limit": 1}, "2\tb\n[Lines 2 to 2 of 3. Continue with offset 3.]")
	d.shows(Read(), fields{"path": "empty"}, "[The file is empty.]")
	d.shows(Read(), fields{"path": "logo.png"}, "1\tnot found")
	d.shows(Read(), fields{"path": "note/l'attività 2.md"}, "1\tsì \uFFFD")
	d.shows(Read(), fields{"path": ".", "offset": 4}, "logo.png\nnote/\n[A folder of 5 items.]")
	d.shows(Read(), fields{"path": ".", "limit": 1}, "a.zip\n[A folder of 5 items. Continue with offset 2.]")
	d.refuses(Read(), fields{"path": "a.zip"}, fmt.Sprintf("binary, %d bytes", archive.Len()))
	d.refuses(Read(), fields{"path": "gone"}, "glob")
	d.refuses(Read(), fields{"path": "f", "offset": 4}, "has 3 lines")
	d.refuses(Read(), fields{"path": "f", "column": 5}, "has 1 character")
	d.refuses(Read(), fields{"path": "f", "limit": -1}, "negative")
}

func TestFollowingTheNotesShowsEverything(t *testing.T) {
	content := strings.Repeat("una riga però\n", 3000) + strings.Repeat("è😀x", 9000) + "\nlast\n"
	for _, limit := range []int{2 << 10, 32 << 10} {
		d := newDesk(t, map[string]string{"f": content})
		d.env.Limit = limit
		lines := make([]string, 3002)
		for offset, column := 1, 0; offset > 0; {
			result := d.call(Read(), fields{"path": "f", "offset": offset, "column": column})
			body, note, _ := strings.Cut(result.Output, "\n[")
			shown := strings.Split(body, "\n")
			for i, line := range shown {
				lines[offset-1+i] += strings.TrimPrefix(line, fmt.Sprint(offset+i, "\t"))
			}
			want := conversation.Sight{Path: "f", Hash: result.Sight.Hash, Lines: len(lines)}
			if offset != 3001 {
				want.From, want.To = offset, offset+len(shown)-1
			}
			if *result.Sight != want {
				t.Fatalf("got %+v, want %+v", result.Sight, want)
			}
			_, next, _ := strings.Cut(note, "Continue with ")
			offset, column = 0, 0
			_, _ = fmt.Sscanf(next, "offset %d, column %d", &offset, &column)
		}
		if strings.Join(lines, "\n")+"\n" != content {
			t.Errorf("at a limit of %d, the pages do not add up to the file", limit)
		}
	}
}

func TestReadShowsAnImageToAModelThatCanSee(t *testing.T) {
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 3000, 3))); err != nil {
		t.Fatal(err)
	}
	d := newDesk(t, map[string]string{"art/logo": picture.String(), "cut.png": picture.String()[:50]})
	d.refuses(Read(), fields{"path": "art/logo"}, "this model cannot see images")

	shelf := attachment.NewShelf("")
	d.env.KeepImage = func(name string, data []byte) (conversation.Attachment, error) { return shelf.Add("c", name, data) }
	d.refuses(Read(), fields{"path": "cut.png"}, "damaged")
	result := d.call(Read(), fields{"path": "art/logo"})
	onDisk := conversation.Sight{Path: "art/logo", Hash: fmt.Sprintf("%x", sha256.Sum256(picture.Bytes()))}
	if len(result.Images) != 1 || result.Images[0].MIME != "image/png" || *result.Sight != onDisk {
		t.Errorf("got %+v, with %+v", result, result.Sight)
	}
	d.refuses(Write(), fields{"path": "art/logo", "content": "text"}, "binary")
}

func BenchmarkRead(b *testing.B) {
	d := newDesk(b, map[string]string{"src/main.go": strings.Repeat("\tfmt.Println(\"a line of ordinary length\")\n", 100)})
	read := Read()
	for b.Loop() {
		action, err := read.Prepare(d.env, []byte(`{"path":"src/main.go"}`))
		if err == nil {
			_, err = action.Do(b.Context())
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}
