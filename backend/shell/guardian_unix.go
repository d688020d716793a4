//go:build unix

package shell

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
)

// A guardian ends the commands of a Kosmo that was killed. It is an idle bash
// that gathers a record from a pipe, which closes when Kosmo dies. It then
// runs Kosmo's own program for a moment, as a sweeper, on that record.
//
// The record's first line is the family's mark and age. Each later line is a
// command's session and, once the command has exited, the moment when it did.
type guardian struct {
	pipe    *os.File
	process *os.Process
	done    chan struct{}
}

const (
	// sweeperName is the name under which the program is a sweeper and nothing else.
	sweeperName = "kosmo-sweeper"

	guardianScript = `trap '' HUP INT TERM; read -rd '' record
printf '%s\n' "$record" | exec -a ` + sweeperName + ` "$1"`

	// enrol precedes each command, which thus cannot start without being on record.
	enrol = `echo $$ >&3; exec 3>&-; `
)

// Here rather than in main, so that every program that runs commands can sweep, tests included.
func init() { //nolint:gochecknoinits // one comparison, which must precede main
	if len(os.Args) == 1 && os.Args[0] == sweeperName {
		readRecord(os.Stdin).end()
		os.Exit(0)
	}
}

func startGuardian(bash string, f family) (*guardian, error) {
	path, program, err := openProgram()
	if err != nil {
		return nil, fmt.Errorf("finding Kosmo's program: %w", err)
	}
	defer func() { _ = program.Close() }()
	reader, writer, err := os.Pipe()
	if err != nil {
		return nil, fmt.Errorf("opening the guardian's pipe: %w", err)
	}
	defer func() { _ = reader.Close() }()
	cmd := &exec.Cmd{
		Path: bash, Args: []string{"kosmo-guardian", "--norc", "-c", guardianScript, "kosmo-guardian", path},
		Dir: "/", Env: append(unattended(os.Environ()), "LC_ALL=C"), // the program may need it to find its libraries
		Stdin: reader, ExtraFiles: []*os.File{program}, SysProcAttr: &syscall.SysProcAttr{Setsid: true},
	}
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(fmt.Errorf("starting the guardian: %w", err), writer.Close())
	}
	g := &guardian{pipe: writer, process: cmd.Process, done: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // it only ever ends by a signal
		close(g.done)
	}()
	_, _ = fmt.Fprintln(g.pipe, f.mark, f.since) // as in tell
	for _, t := range f.trees {
		g.tell(t)
	}
	return g, nil
}

func (g *guardian) tell(t *tree) {
	// This fails only if the guardian is gone, and its successor is told everything.
	_, _ = fmt.Fprintln(g.pipe, t.session, t.exited.Load())
}

func (g *guardian) gone() bool {
	select {
	case <-g.done:
		return true
	default:
		return false
	}
}

// dismiss ends the guardian without a sweep.
func (g *guardian) dismiss() {
	_ = g.process.Kill() // it may be gone already
	<-g.done
	_ = g.pipe.Close()
}

func readRecord(r io.Reader) (f family) {
	lines := bufio.NewScanner(r)
	if !lines.Scan() {
		return family{}
	}
	if _, err := fmt.Sscan(lines.Text(), &f.mark, &f.since); err != nil {
		return family{}
	}
	for lines.Scan() { // a later line about a session overrides an earlier one
		var session int
		var exited int64
		if n, _ := fmt.Sscan(lines.Text(), &session, &exited); n > 0 && session > 1 {
			t := &tree{session: session}
			t.exited.Store(cmp.Or(exited, int64(now()))) // with Kosmo gone, nothing holds the id any longer
			f.trees = append(f.trees, t)
		}
	}
	return f
}
