package tool

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"kosmo/backend/conversation"
	"kosmo/backend/shell"
)

// Processes is a conversation's commands and jobs.
type Processes interface {
	Start(ctx context.Context, command string) (*shell.Process, error)
	// Keep makes a running command a job, and returns its number.
	Keep(command string, process *shell.Process) (int, error)
	// Job finds a job, running or ended. The process is nil if there is none.
	Job(number int) (command string, process *shell.Process)
}

const (
	// startUp is how long a background command is watched, so that one which fails at once says so.
	startUp = 500 * time.Millisecond
	// statusRoom is kept free in a result for what follows the output.
	statusRoom = 256
)

type shellArgs struct {
	Command    string `json:"command"`
	Background bool   `json:"background,omitempty" jsonschema:"For servers and watchers: return at once, with a job number"`
}

// Shell runs a command line.
func Shell() Tool {
	const description = "Run a bash command in the project folder, with no input. Each call is a new shell. After two minutes it goes on as a job."
	return define("shell", description, Runs, func(env Env, args shellArgs) (Action, error) {
		if strings.TrimSpace(args.Command) == "" {
			return Action{}, errors.New("`command` is empty")
		}
		return Action{Command: args.Command, Do: func(ctx context.Context) (conversation.Result, error) {
			return runCommand(ctx, env, args)
		}}, nil
	})
}

func runCommand(ctx context.Context, env Env, args shellArgs) (conversation.Result, error) {
	process, err := env.Processes.Start(ctx, args.Command)
	if err != nil {
		return conversation.Result{}, err
	}
	patience := env.Patience
	if args.Background {
		patience = min(patience, startUp)
	}
	run := &conversation.Run{Command: args.Command}
	switch {
	case await(ctx, process, patience):
		return exited(env, process, run), nil
	case ctx.Err() != nil:
		process.Stop()
		result := report(env, process, run, "The user stopped this command before it ended. It may have done part of its work.")
		result.Outcome = conversation.Cut
		return result, nil
	}
	if run.Job, err = env.Processes.Keep(args.Command, process); err != nil {
		process.Stop()
		return conversation.Result{}, err
	}
	return stillRunning(env, process, run), nil
}

// await reports whether the process ended before the time was up or ctx ended.
func await(ctx context.Context, process *shell.Process, patience time.Duration) bool {
	select {
	case <-process.Done():
		return true
	case <-ctx.Done():
	case <-time.After(patience):
	}
	return false
}

func exited(env Env, process *shell.Process, run *conversation.Run) conversation.Result {
	run.Exit = new(process.Exit())
	status := fmt.Sprintf("Exit status %d.", *run.Exit)
	if *run.Exit == 0 {
		return report(env, process, run, status)
	}
	if shell.WantedInput(process.Tail()) {
		status += " Commands have no interactive input: no terminal, editor or stdin."
	}
	result := report(env, process, run, status)
	result.Outcome = conversation.Errored
	return result
}

func stillRunning(env Env, process *shell.Process, run *conversation.Run) conversation.Result {
	return report(env, process, run, fmt.Sprintf("Still running, as job %d. Use the job tool to wait for it or stop it.", run.Job))
}

func report(env Env, process *shell.Process, run *conversation.Run, status string) conversation.Result {
	output := process.Take(env.Limit - statusRoom)
	if output != "" && !strings.HasSuffix(output, "\n") {
		output += "\n"
	}
	return conversation.Result{Output: output + "[" + status + "]", Run: run}
}
