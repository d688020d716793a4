package shell

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

// ServerSpec says what to run as a server.
type ServerSpec struct {
	Args []string // the program and its arguments, which no shell interprets
	Dir  string
	Env  []string // the user's environment, which is adapted as for a command
	Own  []string // further variables, which arrive as they are
}

// Server is a program that Kosmo talks to through its standard input and
// output. The caller closes both. The output of its Process is its stderr.
type Server struct {
	*Process
	Stdin, Stdout *os.File
}

// Serve starts a server, which ends as a command does: with Stop, Close or Kosmo.
func (r *Runner) Serve(server ServerSpec) (*Server, error) {
	spec := Spec{Command: "exec --", Dir: server.Dir}
	for _, arg := range server.Args {
		spec.Command += " '" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	if err := spec.check(); err != nil {
		return nil, err
	}
	itsInput, stdin, err := os.Pipe()
	if err != nil {
		return nil, fmt.Errorf("opening the server's input: %w", err)
	}
	defer func() { _ = itsInput.Close() }()
	stdout, itsOutput, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(fmt.Errorf("opening the server's output: %w", err), stdin.Close())
	}
	defer func() { _ = itsOutput.Close() }()
	p, err := r.start(spec, &exec.Cmd{Env: append(unattended(server.Env), server.Own...), Stdin: itsInput, Stdout: itsOutput})
	if err != nil {
		return nil, errors.Join(err, stdin.Close(), stdout.Close())
	}
	_, _ = stdin.WriteString(goAhead) // if it has died, its status says so
	return &Server{p, stdin, stdout}, nil
}
