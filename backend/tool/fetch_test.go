package tool

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

// site serves each text at its path.
func site(t *testing.T, texts map[string]string) string {
	t.Helper()
	s := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		text, found := texts[r.URL.Path]
		if to, moved := strings.CutPrefix(text, "-> "); moved {
			http.Redirect(w, r, to, http.StatusFound)
		} else if found {
			_, _ = io.WriteString(w, text)
		} else {
			http.Error(w, "no such page", http.StatusNotFound)
		}
	}))
	t.Cleanup(s.Close)
	return s.URL
}

func TestFetchShowsAPage(t *testing.T) {
	url := site(t, map[string]string{"/": "<h1>Però</h1>", "/old": "-> /", "/away": "-> " + site(t, nil), "/app": "<script>x()</script>"})
	d := newDesk(t, nil)
	d.env.AllowHost = func(context.Context, string) error { return errors.New("the user said no") }
	d.shows(Fetch(), fields{"url": url + "/"}, "# Però")
	d.shows(Fetch(), fields{"url": url + "/", "offset": 6}, "ò")
	d.shows(Fetch(), fields{"url": url + "/old"}, "[Redirected to "+url+"/]\n# Però")
	d.shows(Fetch(), fields{"url": url + "/app"}, "[The page has no text. It may need JavaScript, which fetch does not run.]")
	d.refuses(Fetch(), fields{"url": url + "/away"}, "the user said no")
	d.refuses(Fetch(), fields{"url": url + "/gone"}, "404 Not Found\nno such page")
	d.refuses(Fetch(), fields{"url": url, "offset": 7}, "has 7 bytes")
	d.refuses(Fetch(), fields{"url": url, "offset": -1}, "negative")
}

func TestFetchDeclaresItsRealHostInFewBytes(t *testing.T) {
	fetch := Fetch()
	action, err := newDesk(t, nil).prepare(fetch, fields{"url": "https://Città.example:8443/a"})
	if action.Host != "xn--citt-3na.example:8443" || fetch.Effect != Fetches {
		t.Errorf("got %q, %v", action.Host, err)
	}
	if size := len(fetch.Description) + len(fetch.Schema); size > 350 {
		t.Errorf("the description and schema take %d bytes", size)
	}
}

func TestFetchPagesAddUp(t *testing.T) {
	content := strings.Repeat("una riga però\n", 500) + strings.Repeat("è😀x", 2000) + "\nlast"
	url, d := site(t, map[string]string{"/": content}), newDesk(t, nil)
	d.env.Limit = 2 << 10
	for offset := 0; offset < len(content); {
		body, note, _ := strings.Cut(d.call(Fetch(), fields{"url": url, "offset": offset}).Output, "\n[")
		_, note, _ = strings.Cut(note, "Continue with ")
		next := len(content)
		_, _ = fmt.Sscanf(note, "offset %d", &next)
		if next <= offset || body != strings.TrimSuffix(content[offset:next], "\n") {
			t.Fatalf("from %d to %d: got %q", offset, next, body)
		}
		offset = next
	}
}
