package agent

import (
	"context"
	"encoding/hex"
	"fmt"
	"hash"
	"slices"
	"strconv"

	"kosmo/backend/conversation"
	"kosmo/backend/shell"
)

// keptJobs is how many of the latest jobs keep their output once they have ended.
const keptJobs = 16

type job struct {
	command  string
	process  *shell.Process
	terminal string // whose turn started it
}

// processes is one call's way to commands and jobs.
type processes struct {
	turn    *turn
	call    string
	printed hash.Hash              // all of the command's output so far; guarded by the session's lock
	alone   func(name string) bool // see workspace.NoteCommand; set once a command has started
}

func (p *processes) Start(ctx context.Context, command string) (*shell.Process, error) {
	t := p.turn
	env := t.host.CommandEnvironment(ctx)
	if ctx.Err() != nil { // the first environment can take seconds
		return nil, ctx.Err()
	}
	process, err := t.host.Shell.Start(shell.Spec{Command: command, Dir: t.workspace.Root(), Env: env, OnOutput: p.show})
	if err == nil {
		p.alone = t.workspace.NoteCommand(process.Done())
	}
	return process, err
}

func (p *processes) show(text string) {
	s := p.turn.Session
	s.mu.Lock()
	defer s.mu.Unlock()
	if slices.Contains(s.state.Running(), p.call) {
		p.printed.Write([]byte(text))
		s.apply(stamp(conversation.ToolOutput{Call: p.call, Text: text}))
	}
}

// fingerprint identifies how a call's command went. A job's output is known only as far as it was taken. It needs the lock.
func (p *processes) fingerprint(result conversation.Result) string {
	if result.Run.Job != 0 || result.Run.Exit == nil {
		p.printed.Write([]byte(result.Output))
	} else {
		p.printed.Write([]byte(strconv.Itoa(*result.Run.Exit)))
	}
	return hex.EncodeToString(p.printed.Sum(nil))
}

func (p *processes) Keep(command string, process *shell.Process) (number int, err error) {
	s := p.turn.Session
	err = s.command(func() error {
		number = s.state.NextJob()
		if err := s.commit(conversation.JobStarted{Job: number, Command: command}); err != nil {
			return err
		}
		kept := job{command, process, p.turn.terms.Terminal}
		s.jobs[number] = kept
		s.workers.Go(func() { s.watchJob(number, kept) })
		return nil
	})
	return number, err
}

func (p *processes) Job(number int) (string, *shell.Process) {
	job := p.turn.job(number)
	return job.command, job.process
}

func (s *Session) job(number int) job {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.jobs[number]
}

func (s *Session) watchJob(number int, watched job) {
	<-watched.process.Done()
	exit := watched.process.Exit()
	s.mu.Lock()
	defer s.mu.Unlock()
	news := fmt.Sprintf("Job %d (%s) has ended, with exit status %d.", number, conversation.Title(watched.command), exit)
	s.settle(conversation.JobEnded{Job: number, Exit: &exit}, conversation.Notice{Text: news})
	for old := range s.jobs {
		running := slices.ContainsFunc(s.state.Jobs, func(j conversation.Job) bool { return j.Number == old })
		if !running && old != number && old < s.state.NextJob()-keptJobs {
			delete(s.jobs, old)
		}
	}
}

// StopJob ends a job and all that it started.
func (s *Session) StopJob(number int) error {
	job := s.job(number)
	if job.process == nil {
		return NoJob.With("job", number)
	}
	job.process.Stop()
	return nil
}

// JobOutput gives the end of a job's output.
func (s *Session) JobOutput(number int) (string, error) {
	job := s.job(number)
	if job.process == nil {
		return "", NoJob.With("job", number)
	}
	return job.process.Tail(), nil
}
