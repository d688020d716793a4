//go:build e2e || live

// Package rig runs real programs for tests: it starts them, waits on conditions, and leaves none running.
package rig

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"
)

// Patience is how long any wait may take. It is generous, since only a failing test uses it up.
const Patience = time.Minute

// Until waits for check to succeed, and fails the test with its last error if it never does.
func Until(t testing.TB, check func() error) {
	t.Helper()
	Within(t, Patience, check)
}

// Within is Until for what is slow by nature.
func Within(t testing.TB, limit time.Duration, check func() error) {
	t.Helper()
	deadline := time.Now().Add(limit)
	for err := check(); err != nil; err = check() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting: %v", err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// Expect is nil if ok, and otherwise says what is wrong.
func Expect(ok bool, format string, args ...any) error {
	if ok {
		return nil
	}
	return fmt.Errorf(format, args...)
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Built is the path of a program that `make build` leaves, for tests in a folder of app.
func Built(t testing.TB, name string) string {
	t.Helper()
	path, err := filepath.Abs(filepath.Join("..", "..", "build", "bin", name))
	Must(t, err)
	return path
}

// FreePort is a loopback port that nothing listens on.
func FreePort(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	_, port, err := net.SplitHostPort(listener.Addr().String())
	Must(t, errors.Join(err, listener.Close()))
	return port
}

// Process is a program in a process group of its own.
type Process struct {
	Stdout, Stderr Output

	cmd    *exec.Cmd
	exited chan struct{}
}

// Start runs a command until the test ends, then ends its whole group. A failed test shows the end of its stderr.
func Start(t testing.TB, cmd *exec.Cmd) *Process {
	t.Helper()
	p := &Process{cmd: cmd, exited: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = &p.Stdout, &p.Stderr, ownGroup()
	cmd.WaitDelay = 5 * time.Second // Wait also waits for the children, which hold the output open
	Must(t, cmd.Start())
	go func() {
		_ = cmd.Wait() // Process.Wait gives the status
		close(p.exited)
	}()
	t.Cleanup(func() {
		p.end()
		if said := p.Stderr.String(); t.Failed() && said != "" {
			t.Logf("%s said:\n%s", filepath.Base(cmd.Path), said[max(0, len(said)-2000):])
		}
	})
	return p
}

func (p *Process) end() {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		if p.Running() {
			_ = syscall.Kill(-p.cmd.Process.Pid, signal) // it may have just exited
		}
		select {
		case <-p.exited:
		case <-time.After(3 * time.Second):
		}
	}
}

// Running reports whether the program has yet to exit.
func (p *Process) Running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return true
	}
}

// Kill is kill -9 of the program alone.
func (p *Process) Kill() error { return p.cmd.Process.Kill() }

// Wait waits for the program to exit, and gives its status.
func (p *Process) Wait(t testing.TB) int {
	t.Helper()
	Until(t, func() error { return Expect(!p.Running(), "%s is still running", p.cmd) })
	return p.cmd.ProcessState.ExitCode()
}

// Output is what a program has written so far.
type Output struct {
	mu      sync.Mutex
	written bytes.Buffer
}

func (o *Output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.written.Write(data)
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.written.String()
}
