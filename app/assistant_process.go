package app

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"

	"kosmo/backend/settings"
)

// assistantProcess is the app's hold on the assistant.
type assistantProcess struct {
	cmd    *exec.Cmd
	orders io.WriteCloser
	exited chan struct{}
}

func startAssistant(dirs settings.Dirs) (*assistantProcess, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	p := &assistantProcess{cmd: exec.Command(self, "--assistant-window"), exited: make(chan struct{})}
	p.cmd.Env = append(environmentWithoutKeys(dirs), assistantEnvironment()...)
	p.cmd.Stderr = os.Stderr
	if p.orders, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		_ = p.cmd.Wait() // failed tells
		close(p.exited)
	}()
	return p, nil
}

// order reports whether the process was there to take it.
func (p *assistantProcess) order(order string) bool {
	if p == nil {
		return false
	}
	_, err := fmt.Fprintln(p.orders, order)
	return err == nil
}

// failed reports whether a process that has exited did so from a fault of its own.
func (p *assistantProcess) failed() bool { return p.cmd.ProcessState.ExitCode() > 0 }

func (p *assistantProcess) stop() {
	if p == nil {
		return
	}
	_ = p.orders.Close()
	defer time.AfterFunc(assistantGrace, func() { _ = p.cmd.Process.Kill() }).Stop()
	<-p.exited
}
