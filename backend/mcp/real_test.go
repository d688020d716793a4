//go:build unix

package mcp

import (
	"context"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func realServer(t *testing.T, name string) string {
	t.Helper()
	path, _ := filepath.Abs("testdata/servers/node_modules/.bin/mcp-server-" + name)
	if _, err := os.Stat(path); err != nil {
		t.Fatal("the real servers are not installed: run make test-go")
	}
	return path
}

// serveEverything runs server-everything on a private socket, behind a proxy on this computer.
func serveEverything(t *testing.T) (url string, restart func()) {
	dir, err := os.MkdirTemp("", "") //nolint:usetesting // a socket's path must be short
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	var generation atomic.Int32
	socket := func() string { return dir + "/" + asJSON(generation.Load()) }
	restart = func() {
		generation.Add(1)
		node := exec.CommandContext(t.Context(), realServer(t, "everything"), "streamableHttp")
		node.Env = []string{"PATH=" + os.Getenv("PATH"), "PORT=" + socket()}
		must(t, node.Start())
		t.Cleanup(func() { _ = node.Wait() })
		eventually(t, "it listens", func() bool { _, err := os.Stat(socket()); return err == nil })
	}
	restart()
	proxy := httptest.NewServer(&httputil.ReverseProxy{
		Rewrite:  func(r *httputil.ProxyRequest) { r.Out.URL.Scheme, r.Out.URL.Host = "http", "localhost" },
		ErrorLog: log.New(io.Discard, "", 0),
		Transport: &http.Transport{DisableKeepAlives: true, DialContext: func(context.Context, string, string) (net.Conn, error) {
			return net.Dial("unix", socket())
		}},
	})
	t.Cleanup(proxy.Close)
	return proxy.URL + "/mcp", restart
}

func TestEverythingOverStdio(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	g.add(`{"mcpServers": {"e": {"command": "` + realServer(t, "everything") + `", "env": {"ENV": "test", "API_TOKEN": "` + token + `"}}}}`)
	useEverything(t, g)
	env := g.call("e__get-env", "").Text
	contains(t, env, `"ENV": "test"`)
	contains(t, env, `"API_TOKEN": "${API_TOKEN}"`)
}

func TestEverythingOverHTTP(t *testing.T) {
	t.Parallel()
	url, restart := serveEverything(t)
	g := newRig(t)
	g.configure("[mcp.e]\nurl = '" + url + "'\n")
	useEverything(t, g)
	restart()
	equal(t, g.call("e__echo", `{"message": "again"}`).Text, "Echo: again")
}

func useEverything(t *testing.T, g *rig) {
	if status := g.await("e", Ready); len(status.Tools) < 10 || status.Tokens < 500 {
		t.Errorf("got %+v", status)
	}
	for _, tool := range g.Tools(t.Context(), g.project) {
		checkSchema(t, tool.Schema)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	_, err := g.Call(ctx, g.project, "e__trigger-long-running-operation", []byte(`{"duration": 600, "steps": 600}`))
	is(t, err, context.DeadlineExceeded)

	equal(t, g.call("e__echo", `{"message": "città <b>"}`), Result{Text: "Echo: città <b>"})
	equal(t, g.call("e__get-sum", `{"a": "x"}`).Failed, true)
	if images := g.call("e__get-tiny-image", "{}").Images; len(images) != 1 || images[0].MIME != "image/png" {
		t.Errorf("got %d images", len(images))
	}
	contains(t, g.call("e__get-resource-links", `{"count": 1}`).Text, "](demo://")
	contains(t, g.call("e__get-resource-reference", "null").Text, "plaintext resource")
	contains(t, g.call("e__get-structured-content", `{"location": "Chicago"}`).Text, "temperature")
}

func TestFilesystemGetsTheProjectUnlessGivenFolders(t *testing.T) {
	t.Parallel()
	g, program := newRig(t), realServer(t, "filesystem")
	notes, other := newRig(t).project, newRig(t).project
	write(t, g.project+"/a.txt", "the project's")
	g.configure("[mcp.fs]\ncommand = ['", program, "']\n[mcp.notes]\ncommand = ['", program, "', '", notes, "']\n")
	equal(t, g.Status("").Servers[0].State, NeedsProject)
	g.await("fs", Ready)
	g.await("notes", Ready)
	equal(t, g.call("fs__read_text_file", `{"path": "a.txt"}`).Text, "the project's")
	equal(t, g.call("notes__read_text_file", asJSON(object{"path": g.project + "/a.txt"})).Failed, true)
	contains(t, g.call("notes__list_allowed_directories", "{}").Text, notes)

	first := g.project
	g.project = other
	if allowed := g.call("fs__list_allowed_directories", "{}").Text; !strings.Contains(allowed, other) || strings.Contains(allowed, first) {
		t.Errorf("another project may use %q", allowed)
	}
}

func TestAProjectsServerHasItAsRoot(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	write(t, g.project+"/.mcp.json", `{"mcpServers": {"e": {"command": "`+realServer(t, "everything")+`"}}}`)
	must(t, g.SetEnabled(g.project, "e", true))
	eventually(t, "it offers to list roots", func() bool { return strings.Contains(asJSON(g.names()), "get-roots-list") })
	contains(t, g.call("e__get-roots-list", "{}").Text, "file://"+g.project)
}
