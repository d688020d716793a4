package shell

import (
	"bytes"
	"crypto/rand"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
)

// Process is a command that was started. Its methods may be called from any goroutine.
type Process struct {
	runner *Runner
	tree   *tree
	pipe   *os.File
	output output
	stop   sync.Once

	// endMark is written to the pipe once the command has exited. What precedes
	// it is the command's output, whoever else still holds the pipe.
	endMark []byte
	exit    int
	exited  chan struct{}
	done    chan struct{}
	drained chan struct{}
}

func newProcess(r *Runner, t *tree, pipe *os.File) *Process {
	return &Process{
		runner: r, tree: t, pipe: pipe,
		endMark: []byte("\xff" + rand.Text()), // no text holds the first byte, so none is held back
		exited:  make(chan struct{}),
		done:    make(chan struct{}),
		drained: make(chan struct{}),
	}
}

// Done closes once the command has exited and all that it wrote has been read.
// What its children write from then on is discarded.
func (p *Process) Done() <-chan struct{} { return p.done }

// Exit is the command's status, 128 plus the signal if one ended it, or -1 while it runs.
func (p *Process) Exit() int {
	select {
	case <-p.exited:
		return p.exit
	default:
		return -1
	}
}

// Stop returns at once. The command and all that it started are asked to end,
// and are killed within two seconds.
func (p *Process) Stop() { p.stop.Do(func() { p.runner.stop(p.tree) }) }

// Take returns the output since the last Take in at most limit bytes: all of
// it, or its head and tail around a count of what was left out.
func (p *Process) Take(limit int) string { return p.output.take(limit) }

// Tail returns the latest output, whether or not it has been taken.
func (p *Process) Tail() string { return p.output.latest() }

func (p *Process) wait(cmd *exec.Cmd, pipe *os.File) {
	_ = cmd.Wait() // the status says it all
	p.runner.keeper.exited(p.tree)
	p.exit = exitStatus(cmd.ProcessState)
	close(p.exited)
	_, _ = pipe.Write(p.endMark) // fails only if Close gave up on the command
	_ = pipe.Close()
}

func exitStatus(state *os.ProcessState) int {
	if state != nil {
		if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
			return 128 + int(status.Signal())
		}
	}
	return state.ExitCode()
}

func (p *Process) read(onOutput func(string)) {
	report := func(text []byte) {
		if onOutput != nil && len(text) > 0 {
			onOutput(string(text))
		}
	}
	readUntil(p.pipe, p.endMark, func(data []byte) { report(p.output.write(data)) })
	report(p.output.finish())
	close(p.done)

	// A child that still holds the pipe must neither block on it nor die of it.
	_, _ = io.Copy(io.Discard, p.pipe)
	_ = p.pipe.Close()
	p.runner.forget(p)
	close(p.drained)
}

// readUntil passes on what r yields before mark, whose first byte occurs in it only once.
func readUntil(r io.Reader, mark []byte, use func([]byte)) {
	buffer := make([]byte, 16<<10)
	held := 0
	for {
		n, err := r.Read(buffer[held:])
		data, _, found := bytes.Cut(buffer[:held+n], mark)
		if found || err != nil {
			use(data)
			return
		}
		end := bytes.LastIndexByte(data, mark[0])
		if end < 0 || !bytes.HasPrefix(mark, data[end:]) {
			end = len(data)
		}
		use(data[:end])
		held = copy(buffer, data[end:])
	}
}
