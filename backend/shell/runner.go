// Package shell owns the processes that commands start: their environment,
// their output and their end. A command runs in bash with no terminal and no
// input, and nothing that it starts outlives Kosmo.
package shell

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"

	"kosmo/backend/problem"
)

// The problems of running commands.
const (
	NoBash      problem.Code = "shell.noBash"
	NoGitBash   problem.Code = "shell.noGitBash"
	NoFolder    problem.Code = "shell.noFolder"
	LoginSlow   problem.Code = "shell.loginSlow"
	LoginFailed problem.Code = "shell.loginFailed"
)

var errClosed = errors.New("the command did not run: Kosmo is closing")

// Spec says what to run.
type Spec struct {
	Command string
	Dir     string
	Env     []string // the whole environment: nothing is inherited from Kosmo's

	// OnOutput, if set, receives the cleaned output in order, and never after
	// Done closes. A progress line arrives once it has settled. The command
	// waits while OnOutput does.
	OnOutput func(text string)
}

// Runner starts commands, and answers for every process that they start.
type Runner struct {
	mu      sync.Mutex
	keeper  *keeper               // nil until the first command
	reading map[*Process]struct{} // those whose output is still open
	closed  bool

	stops sync.WaitGroup
	once  sync.Once
}

// NewRunner returns a Runner that holds no resources until its first command.
func NewRunner() *Runner {
	return &Runner{reading: map[*Process]struct{}{}}
}

// Start runs a command and returns without waiting for it.
func (r *Runner) Start(spec Spec) (*Process, error) {
	if err := spec.check(); err != nil {
		return nil, err
	}
	return r.start(spec, &exec.Cmd{Env: unattended(spec.Env)})
}

// start runs a command as cmd. Its output includes stdout unless cmd has one.
func (r *Runner) start(spec Spec, cmd *exec.Cmd) (*Process, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.closed {
		return nil, errClosed
	}
	if r.keeper == nil {
		k, err := newKeeper()
		if err != nil {
			return nil, err
		}
		r.keeper = k
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, fmt.Errorf("opening the command's output: %w", err)
	}
	cmd.Dir, cmd.Stderr = spec.Dir, writer
	if cmd.Stdout == nil {
		cmd.Stdout = writer
	}
	t, err := r.keeper.start(cmd, spec.Command)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("starting bash: %w", err), reader.Close(), writer.Close())
	}
	p := newProcess(r, t, reader)
	r.reading[p] = struct{}{}
	go p.wait(cmd, writer)
	go p.read(spec.OnOutput)
	return p, nil
}

func (s Spec) check() error {
	if len(s.Command) > maxCommand {
		return fmt.Errorf("the command is %d bytes and the limit is %d: put long text in a file first", len(s.Command), maxCommand)
	}
	if strings.ContainsRune(s.Command, 0) {
		return errors.New(`the command holds a NUL byte: produce it with printf '\0' instead`)
	}
	if info, err := os.Stat(s.Dir); s.Dir != "" && (err != nil || !info.IsDir()) {
		return NoFolder.With("path", s.Dir)
	}
	return nil
}

// Close ends every process that a command started, those that outlived their
// command too, and waits for them. No command starts afterwards.
func (r *Runner) Close() {
	r.once.Do(func() {
		r.mu.Lock()
		r.closed = true
		open := slices.Collect(maps.Keys(r.reading))
		r.mu.Unlock()
		if r.keeper == nil {
			return
		}
		allEnded := r.keeper.close()
		r.stops.Wait()
		for _, p := range open {
			if allEnded { // otherwise a command of another user, as under sudo, may never exit
				<-p.done
			}
			_ = p.pipe.Close() // it may have closed itself
			if allEnded {
				<-p.drained
			}
		}
	})
}

// stop ends one tree in the background, unless Close is ending them all.
func (r *Runner) stop(t *tree) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed {
		r.stops.Go(func() { r.keeper.end(t) })
	}
}

func (r *Runner) forget(p *Process) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.reading, p)
}
