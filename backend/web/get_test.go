package web

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
	"time"
)

func serve(t *testing.T, handler http.HandlerFunc) *url.URL {
	t.Helper()
	s := httptest.NewServer(handler)
	t.Cleanup(s.Close)
	u, err := Parse(s.URL)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func content(contentType, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header()["Content-Type"] = []string{contentType}
		_, _ = io.WriteString(w, body)
	}
}

func redirect(to string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, to, http.StatusFound) }
}

var errDenied = errors.New("denied")

func deny(context.Context, string) error { return errDenied }

func TestContentByTypeAndCharset(t *testing.T) {
	late := strings.Repeat(" ", 2000) + "<p>però"
	for _, tt := range []struct{ contentType, body, want string }{
		{"application/json", `{"a": "<b>è</b>"}`, `{"a": "<b>è</b>"}`},
		{"text/plain", "\uFEFF<p>a</p>\r\n  b", "<p>a</p>\n  b"},
		{"application/octet-stream", "package main", "package main"},
		{"text/plain", "per\xf2", "però"},
		{"text/plain; charset=KOI8-R", "\xc4\xc1", "да"},
		{"text/plain; charset=nonsense", "però", "però"},
		{"TEXT/HTML", `<meta charset="shift_jis"><p>` + "\x93\xfa\x96\x7b", "日本"},
		{"text/html", "\xff\xfe<\x00p\x00>\x00\xe8\x00", "è"},
		{"text/html", late, "però"},
		{"", "<html><b>a</b>", "**a**"},
		{"application/pdf", "%PDF-1.4", "error: application/pdf"},
		{"application/wasm", "\x00asm\x01\x00\x00\x00", "error: application/wasm"},
	} {
		page, err := Get(t.Context(), serve(t, content(tt.contentType, tt.body)), deny)
		if kind, fails := strings.CutPrefix(tt.want, "error: "); fails && !strings.Contains(fmt.Sprint(err), kind) || !fails && page.Text != tt.want {
			t.Errorf("%s %.40q: got %q, %v", tt.contentType, tt.body, page.Text, err)
		}
	}
}

func TestRedirectsAskOnceForEachNewHostAndCarryNothing(t *testing.T) {
	var reached int
	last := serve(t, func(w http.ResponseWriter, r *http.Request) {
		reached++
		if r.URL.Path != "/end" {
			w.Header().Set("Set-Cookie", "a=b")
			redirect("end")(w, r)
			return
		}
		content("text/plain", "["+r.Header.Get("Cookie")+r.Header.Get("Authorization")+r.Referer()+"]")(w, r)
	})
	start := serve(t, redirect(last.String()))
	if _, err := Get(t.Context(), start, deny); !errors.Is(err, errDenied) || reached > 0 {
		t.Errorf("denied: got %v, after %d requests", err, reached)
	}
	var asked []string
	page, err := Get(t.Context(), start, func(_ context.Context, host string) error {
		asked = append(asked, host)
		return nil
	})
	if got, want := fmt.Sprintln(asked, page.URL, page.Text, err), fmt.Sprintf("[%s] %s/end [] <nil>\n", last.Host, last); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestRedirectsThatAreNotFollowed(t *testing.T) {
	for to, want := range map[string]string{"/again": "more than 10 times", "file:///a": "only http", "http://me:pw@localhost/": "no credentials"} {
		if _, err := Get(t.Context(), serve(t, redirect(to)), deny); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v", to, err)
		}
	}
}

func TestAnEndlessCompressedPageIsCut(t *testing.T) {
	page, err := Get(t.Context(), serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Encoding", "gzip")
		chunk, zipped := []byte(strings.Repeat("€", 10_000)), gzip.NewWriter(w)
		for err := error(nil); err == nil; err = zipped.Flush() {
			_, _ = zipped.Write(chunk)
		}
	}), deny)
	if err != nil || !page.Cut || page.Text != strings.Repeat("€", maxBytes/3) {
		t.Errorf("got %d bytes, cut %t, %v", len(page.Text), page.Cut, err)
	}
}

func TestAPageThatBreaksOffIsAnError(t *testing.T) {
	_, err := Get(t.Context(), serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "100")
		content("text/plain", "half")(w, r)
	}), deny)
	if !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("got %v", err)
	}
}

func TestASilentServerIsLeftOnTimeOrOnStop(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	u := serve(t, func(w http.ResponseWriter, r *http.Request) {
		_ = http.NewResponseController(w).Flush()
		if r.URL.Path == "/stop" {
			stop()
		}
		<-r.Context().Done()
	})
	if _, err := get(ctx, u, deny, 20*time.Millisecond); !strings.Contains(fmt.Sprint(err), "too long") {
		t.Errorf("got %v", err)
	}
	if _, err := Get(ctx, u.JoinPath("stop"), deny); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestTheUserMayTakeLongerThanThePage(t *testing.T) {
	const limit = time.Second
	start := serve(t, redirect(serve(t, content("text/plain", "here")).String()))
	page, err := get(t.Context(), start, func(ctx context.Context, _ string) error {
		time.Sleep(limit) // the user's thinking is what is under test
		return ctx.Err()
	}, limit)
	if page.Text != "here" {
		t.Errorf("got %q, %v", page.Text, err)
	}
}
