//go:build unix

package roster

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// install puts a stub named ollama on the user's PATH, and returns its folder.
func (g *rig) install(script string) string {
	dir := g.TempDir()
	g.must(os.WriteFile(filepath.Join(dir, "ollama"), []byte("#!/bin/sh\ncd '"+dir+"'\n"+script), 0o700))
	g.env.Store("PATH", dir)
	return dir
}

func TestStartOllama(t *testing.T) {
	g := newRig(t)
	t.Setenv("OPENAI_API_KEY", "the-secret")
	r := g.start()
	g.fails(r.StartOllama(t.Context()), OllamaMissing, "ollama.com")
	g.install("exit 3")
	g.fails(r.StartOllama(t.Context()), OllamaFailed, "exit status 3")

	started := filepath.Join(g.install(`{ echo $$ "$@"; env; } > new; mv new started; exec sleep 60`), "started")
	s := g.at[ollamaID]
	s.handle(func(w http.ResponseWriter, r *http.Request) {
		if _, err := os.Stat(started); err == nil {
			s.serve("")
		}
		s.list(w, r)
	})
	if r.Refresh(t.Context()); !r.Overview().Ollama.Installed || r.Overview().Ollama.Running {
		t.Errorf("got %+v", r.Overview().Ollama)
	}
	g.must(r.StartOllama(t.Context()))
	said, err := os.ReadFile(started)
	g.must(err)
	var pid int
	_, err = fmt.Sscanf(string(said), "%d serve\n", &pid)
	g.must(err)
	if !r.Overview().Ollama.Running || strings.Contains(string(said), "the-secret") {
		t.Error("it is not running, or it was given a key")
	}
	if r.Close(); syscall.Kill(pid, 0) == nil {
		t.Error("it outlived Close")
	}
}

func TestPullSuggested(t *testing.T) {
	g := newRig(t)
	g.memory = 8 << 30
	s, finish := g.at[ollamaID], make(chan struct{})
	s.serve("")
	s.handle(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/api/pull" {
			s.list(w, r)
			return
		}
		_, _ = io.Copy(io.Discard, r.Body)
		_, _ = fmt.Fprintln(w, `{"digest": "a", "completed": 25, "total": 100}`)
		_ = http.NewResponseController(w).Flush()
		select {
		case <-finish:
			s.serve("", "qwen3.5:4b")
			_, _ = fmt.Fprintln(w, `{"status": "success"}`)
		case <-r.Context().Done():
		}
	})
	r := g.start()
	pull := func(ctx context.Context) <-chan error {
		result := make(chan error, 1)
		go func() { result <- r.PullSuggested(ctx) }()
		g.await(r, func(o Overview) bool { return o.Ollama.Pull != nil && *o.Ollama.Pull == Pull{"qwen3.5:4b", 25, 100} })
		return result
	}

	ctx, cancel := context.WithCancel(t.Context())
	result := pull(ctx)
	g.fails(r.PullSuggested(t.Context()), PullRunning, "")
	cancel()
	if err := <-result; !errors.Is(err, context.Canceled) || r.Overview().Ollama.Pull != nil {
		t.Errorf("got %v, %+v", err, r.Overview().Ollama)
	}

	result = pull(t.Context())
	close(finish)
	g.must(<-result)
	if o := r.Overview(); o.Default != "ollama/qwen3.5:4b" || o.Ollama.Pull != nil {
		t.Errorf("got %+v", o)
	}
}
