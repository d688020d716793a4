package mcp

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// webServer serves a tool that answers with some bytes or, for none, waits to be cancelled.
func webServer(options *sdk.StreamableHTTPOptions, waiting *atomic.Int32) http.Handler {
	server := sdk.NewServer(&sdk.Implementation{Name: "web"}, nil)
	type args struct {
		Bytes int `json:"bytes"`
	}
	sdk.AddTool(server, &sdk.Tool{Name: "do"}, func(ctx context.Context, _ *sdk.CallToolRequest, in args) (*sdk.CallToolResult, any, error) {
		if in.Bytes == 0 {
			waiting.Add(1)
			<-ctx.Done()
			waiting.Add(-1)
		}
		return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: strings.Repeat("x", in.Bytes)}}}, nil, nil
	})
	return sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, options)
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func TestCallsOverHTTPAreCancelledAndBounded(t *testing.T) {
	for name, asJSONBody := range map[string]bool{"events": false, "JSON": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var waiting atomic.Int32
			url := serve(t, webServer(&sdk.StreamableHTTPOptions{JSONResponse: asJSONBody}, &waiting).ServeHTTP)
			g := newRig(t)
			equal(t, g.add(url), []string{"local"})
			g.await("local", Ready)
			ctx, cancel := context.WithCancel(t.Context())
			done := make(chan error)
			go func() {
				_, err := g.Call(ctx, g.project, "local__do", []byte(`{"bytes": 0}`))
				done <- err
			}()
			eventually(t, "the call arrives", func() bool { return waiting.Load() == 1 })
			cancel()
			is(t, <-done, context.Canceled)
			eventually(t, "the server is told", func() bool { return waiting.Load() == 0 })

			_, err := g.try("local__do", asJSON(object{"bytes": maxMessage}))
			contains(t, err, "ask for less")
			equal(t, g.call("local__do", `{"bytes": 2}`).Text, "xx")
		})
	}
}

func TestAKeyGoesOnlyToItsOwnServer(t *testing.T) {
	t.Parallel()
	var strayed atomic.Int32
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { strayed.Add(1) })
	tools := webServer(nil, nil)
	url := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == "/moved":
			http.Redirect(w, r, elsewhere, http.StatusTemporaryRedirect)
		case r.Header.Get("Authorization") != "Bearer "+token:
			w.WriteHeader(http.StatusUnauthorized)
		default:
			tools.ServeHTTP(w, r)
		}
	})
	closed := httptest.NewServer(nil)
	closed.Close()
	g, keyed := newRig(t), object{"Authorization": "Bearer " + token}
	g.add(asJSON(object{
		"good": object{"url": url, "headers": keyed}, "moved": object{"url": url + "/moved", "headers": keyed},
		"keyless": object{"url": url}, "down": object{"url": closed.URL + "/?key=" + token},
	}))
	g.await("good", Ready)
	is(t, g.await("moved", Failed).Problem, Redirected)
	is(t, g.await("keyless", Failed).Problem, Unauthorized)
	is(t, g.await("down", Failed).Problem, Unreachable)
	equal(t, g.leaks(), false)

	g.configure("[mcp.good]\nurl = '", elsewhere, "'\nheaders.Authorization = 'Bearer ${GOOD_TOKEN}'\n")
	is(t, g.await("good", Failed).Problem, NoVariable)
	equal(t, strayed.Load(), 0)
}

func TestCloseDoesNotWaitForASilentServer(t *testing.T) {
	t.Parallel()
	asked, release := make(chan bool, 9), make(chan bool)
	defer close(release)
	url := serve(t, func(http.ResponseWriter, *http.Request) { asked <- true; <-release })
	g := newRig(t)
	g.add(url)
	<-asked
	g.Close()
	equal(t, g.Status("").Servers[0].State, Off)
}
