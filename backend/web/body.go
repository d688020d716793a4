package web

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"mime"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html/charset"

	"kosmo/backend/workspace/text"
)

// maxBytes is how much of a page is read, after decompression.
const maxBytes = 5 << 20

func readPage(ctx context.Context, response *http.Response) (Page, error) {
	page := Page{URL: response.Request.URL, Status: response.StatusCode}
	declared := response.Header.Get("Content-Type")
	if kind := mediaType(declared); isMedia(kind) {
		return Page{}, notText(kind)
	}
	data, err := io.ReadAll(io.LimitReader(response.Body, maxBytes+1))
	if err != nil {
		return Page{}, fmt.Errorf("the page did not arrive whole: %w", err)
	}
	if page.Cut = len(data) > maxBytes; page.Cut {
		data = withoutLastRune(data)
	}
	kind := cmp.Or(mediaType(declared), mediaType(http.DetectContentType(data)))
	isHTML := kind == "text/html" || kind == "application/xhtml+xml"
	var ok bool
	if page.Text, ok = decode(data, declared, isHTML); !ok {
		return Page{}, notText(kind)
	}
	if isHTML {
		return page.fromHTML(ctx)
	}
	return page, nil
}

func mediaType(contentType string) string {
	kind, _, _ := mime.ParseMediaType(contentType) // gives the type even if a parameter is malformed
	return kind
}

// isMedia recognises types that are not worth downloading. Any other may be text, whatever it is called.
func isMedia(kind string) bool {
	return kind != "image/svg+xml" && slices.ContainsFunc(
		[]string{"image/", "audio/", "video/", "font/", "application/pdf", "application/zip", "application/gzip"},
		func(prefix string) bool { return strings.HasPrefix(kind, prefix) })
}

func notText(kind string) error {
	return fmt.Errorf("the address holds binary content of the type %.100s, and fetch reads only text", kind)
}

// withoutLastRune drops a character that the limit may have split, which would hide that the rest is UTF-8.
func withoutLastRune(data []byte) []byte {
	end := len(data) - 1
	for end > len(data)-utf8.UTFMax && !utf8.RuneStart(data[end]) {
		end--
	}
	return data[:end]
}

// decode trusts the header's charset, then valid UTF-8, then the one that the HTML names.
func decode(data []byte, contentType string, isHTML bool) (string, bool) {
	if encoding, _, certain := charset.DetermineEncoding(data, contentType); certain || isHTML && !utf8.Valid(data) {
		data, _ = encoding.NewDecoder().Bytes(data) // replaces what it cannot decode
	}
	decoded, _, ok := text.Decode(data)
	return text.Plain(string(decoded)), ok
}
