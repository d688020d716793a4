package roster

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kosmo/backend/problem"
	"kosmo/backend/provider"
)

// Problems with running Ollama.
const (
	OllamaMissing problem.Code = "roster.ollamaMissing"
	OllamaFailed  problem.Code = "roster.ollamaFailed"
	PullRunning   problem.Code = "roster.pullRunning"
)

const (
	gigabyte         = 1e9
	startPatience    = 30 * time.Second
	startPoll        = 100 * time.Millisecond
	stopPatience     = 2 * time.Second
	progressInterval = 100 * time.Millisecond
)

// fit is a model with tools, and a window, that leave a computer room for the user's work.
type fit struct {
	name   string
	bytes  int64
	window int
}

func (r *Roster) ollamaModel() fit {
	switch memory := r.world.memory(); {
	case memory >= 44*gigabyte:
		return fit{"qwen3.5:35b-a3b", 24 * gigabyte, 65536}
	case memory >= 28*gigabyte:
		return fit{"qwen3.5:9b", 6.6 * gigabyte, 65536}
	case memory >= 15*gigabyte:
		return fit{"qwen3.5:9b", 6.6 * gigabyte, 32768}
	case memory >= 7*gigabyte:
		return fit{"qwen3.5:4b", 3.4 * gigabyte, 16384}
	}
	return fit{"qwen3.5:2b", 2.7 * gigabyte, 16384}
}

// ollamaWindow is the num_ctx to ask for, or 0 if the trained window is unknown.
func (r *Roster) ollamaWindow(s source, trained int) int {
	if s.address().Loopback() {
		return min(trained, r.ollamaModel().window)
	}
	return min(trained, remoteWindow)
}

// inOllamaCloud reports whether Ollama only relays a model, which its tag shows.
func inOllamaCloud(listed provider.Listed) bool {
	return strings.HasSuffix(listed.Name, ":cloud") || strings.HasSuffix(listed.Name, "-cloud")
}

// ollamaProgram searches the user's PATH, which a desktop app does not inherit.
func (r *Roster) ollamaProgram(ctx context.Context) (string, bool) {
	for _, dir := range filepath.SplitList(r.options.Getenv(ctx, "PATH")) {
		if !filepath.IsAbs(dir) {
			continue
		}
		if path, err := exec.LookPath(filepath.Join(dir, "ollama")); err == nil {
			return path, true
		}
	}
	return "", false
}

// StartOllama returns once Ollama answers. If it has to start one, that runs until Close.
func (r *Roster) StartOllama(ctx context.Context) error {
	s, err := r.find(ollamaID)
	if err != nil {
		return err
	}
	ctx, done := r.bound(ctx)
	defer done()
	r.starting.Lock()
	defer r.starting.Unlock()
	if err := r.check(ctx, s); err == nil || !s.address().Loopback() {
		return err
	}
	program, installed := r.ollamaProgram(ctx)
	if !installed {
		return cmp.Or(ctx.Err(), error(OllamaMissing))
	}
	running, stop := context.WithCancelCause(r.life)
	server := ollamaServer(running, program, r.ollamaEnvironment(ctx, s))
	if !r.background(func() { stop(OllamaFailed.With("cause", cmp.Or(server.Run(), errors.New("exit status 0")))) }) {
		stop(nil)
	}
	if err = r.awaitOllama(ctx, running, s); err != nil {
		stop(err)
	}
	return err
}

func ollamaServer(running context.Context, program string, environment []string) *exec.Cmd {
	server := exec.CommandContext(running, program, "serve")
	server.Env, server.SysProcAttr = environment, windowless()
	// An interrupt lets it stop the processes that hold its models.
	server.Cancel = func() error { return server.Process.Signal(os.Interrupt) }
	server.WaitDelay = stopPatience
	return server
}

func (r *Roster) ollamaEnvironment(ctx context.Context, s source) []string {
	secret := r.KeyVariables()
	environment := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(secret, name)
	})
	if models := r.options.Getenv(ctx, "OLLAMA_MODELS"); models != "" {
		environment = append(environment, "OLLAMA_MODELS="+models)
	}
	return append(environment, "OLLAMA_HOST="+s.address().Host())
}

func (r *Roster) awaitOllama(ctx, running context.Context, s source) error {
	late := time.After(startPatience)
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-running.Done():
			return context.Cause(running)
		case <-late:
			return NoAnswer.With("address", s.address())
		case <-time.After(startPoll):
		}
		if _, err := r.relist(ctx, s, key{source: NoKey}); err == nil {
			return nil
		}
	}
}

// PullSuggested downloads the suggested model into a running Ollama. Overview has its progress.
func (r *Roster) PullSuggested(ctx context.Context) error {
	s, err := r.find(ollamaID)
	if err != nil {
		return err
	}
	ctx, done := r.bound(ctx)
	defer done()
	k, err := r.keyOf(ctx, s)
	if err != nil {
		return err
	}
	wanted := r.ollamaModel()
	var busy bool
	r.update(func() {
		busy = r.pull != nil
		r.pull = cmp.Or(r.pull, &Pull{Model: wanted.name, Total: wanted.bytes})
	})
	if busy {
		return PullRunning
	}
	defer r.update(func() { r.pull = nil })
	var shown time.Time
	err = provider.Pull(ctx, listing{}.endpoint(s, k), wanted.name, func(done, total int64) {
		if total > 0 && time.Since(shown) >= progressInterval {
			shown = time.Now()
			r.update(func() { r.pull = &Pull{Model: wanted.name, Done: done, Total: total} })
		}
	})
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	return r.check(ctx, s)
}
