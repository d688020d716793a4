package app

import (
	"bytes"
	"encoding/json"
	"net/http"

	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"kosmo/frontend"
)

// The page learns its theme from a call, which is too late for its first frames. What is here keeps those from flashing.

// theme is "light" or "dark" if the user has chosen one, and otherwise "system".
func (w *window) theme() string {
	chosen, _ := json.Marshal(w.engine(w.ctx, "preference", []byte(`["theme"]`)).Result) // null after a problem
	if name := string(bytes.Trim(chosen, `"`)); name == "light" || name == "dark" {
		return name
	}
	return "system"
}

// paintBackground gives the window the page's own colour.
func (w *window) paintBackground() {
	colour := options.NewRGB(0xff, 0xff, 0xff)
	if theme := w.theme(); theme == "dark" || theme == "system" && w.frame.dark() {
		colour = options.NewRGB(0x15, 0x15, 0x1a)
	}
	runtime.WindowSetBackgroundColour(w.runtime(), colour.R, colour.G, colour.B, colour.A)
}

// themeIndex serves the page with its theme already set.
func (w *window) themeIndex(assets http.Handler) http.Handler {
	return http.HandlerFunc(func(out http.ResponseWriter, request *http.Request) {
		index, err := frontend.Assets.ReadFile("dist/index.html")
		if request.URL.Path != "/" || err != nil {
			assets.ServeHTTP(out, request)
			return
		}
		out.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = out.Write(bytes.Replace(index, []byte("<html"), []byte(`<html data-theme="`+w.theme()+`"`), 1))
	})
}
