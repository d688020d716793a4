package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"kosmo/backend/conversation"
	"kosmo/backend/remote"
	"kosmo/backend/service"
)

// face is a way to show a run and to take its input: for a person, or for a script.
type face interface {
	show(conversation.Event)
	// read makes a command of a line of input. It gives none, and no error, if the line needs none.
	read(line string, open *conversation.Question) (*service.Command, error)
	refuse(command service.Command, err error)
}

// run joins a face to a conversation.
type run struct {
	engine   remote.Caller
	terminal string
	face     face
	signals  chan os.Signal
	input    <-chan string // nil once nobody can answer
	oneTurn  bool          // end after the prompt's turn, though there is input
	staysOn  bool          // Ctrl-C during a turn stops only that turn

	question *conversation.Question
	working  bool
	status   error
}

func stopSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} }

// Write writes to stdout. If its reader has gone, as with "| head", that is a hang-up.
func (r *run) Write(data []byte) (int, error) {
	n, err := os.Stdout.Write(data)
	if err != nil {
		select {
		case r.signals <- syscall.SIGHUP:
		default:
		}
	}
	return n, err
}

// drive runs until the input has ended and nothing is running.
func (r *run) drive(ctx context.Context, opening []service.Command) error {
	signal.Notify(r.signals, stopSignals()...)
	defer signal.Stop(r.signals)
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE) // see Write: other runs may depend on this process
	for _, command := range opening {
		if err := r.engine.Call(ctx, nil, "command", r.terminal, command); err != nil {
			return fail(exitUsage, err)
		}
	}
	if r.oneTurn || r.input == nil {
		r.finish(ctx)
	}
	var lost error
	for events := r.follow(ctx, &lost); ; {
		select {
		case event, more := <-events:
			if !more {
				return errors.Join(fail(exitFailed, lost), r.status)
			}
			r.see(ctx, event)
		case line, more := <-r.input:
			if more {
				r.take(ctx, line)
			} else {
				r.finish(ctx)
				r.input = nil
				r.denyUnattended(ctx)
			}
		case received := <-r.signals:
			r.command(ctx, service.Command{Type: "stop"})
			if !r.staysOn || !r.working || received != os.Interrupt {
				r.finish(ctx)
				r.input = nil
			}
		}
	}
}

// follow gives the conversation's events. lost is set before the channel closes.
func (r *run) follow(ctx context.Context, lost *error) <-chan conversation.Event {
	out := make(chan conversation.Event)
	go func() {
		defer close(out)
		for {
			var events []conversation.Event
			if *lost = r.engine.Call(ctx, &events, "follow", r.terminal); len(events) == 0 {
				return
			}
			for _, event := range events {
				out <- event
			}
		}
	}()
	return out
}

func (r *run) see(ctx context.Context, event conversation.Event) {
	r.face.show(event)
	switch body := event.Body.(type) {
	case conversation.TurnStarted:
		r.working = true
	case conversation.Question:
		r.question = &body
		r.denyUnattended(ctx)
	case conversation.Answered, conversation.Withdrawn:
		r.question = nil
	case conversation.CompactFailed:
		if !r.working && body.Problem != nil {
			r.face.refuse(service.Command{Type: "compact"}, body.Problem)
		}
	case conversation.TurnEnded:
		r.working = false
		r.status = map[conversation.TurnStatus]error{conversation.Failed: exitFailed, conversation.Interrupted: exitInterrupted}[body.Status]
	}
}

func (r *run) take(ctx context.Context, line string) {
	command, err := r.face.read(line, r.question)
	switch {
	case err != nil:
		r.face.refuse(*cmp.Or(command, &service.Command{}), err)
	case command != nil:
		r.command(ctx, *command)
	}
}

func (r *run) command(ctx context.Context, command service.Command) {
	if err := r.engine.Call(ctx, nil, "command", r.terminal, command); err != nil {
		r.face.refuse(command, err)
	}
}

// denyUnattended and finish ignore errors: a question may have been answered
// or withdrawn already, and a lost engine ends the events.
func (r *run) denyUnattended(ctx context.Context) {
	if r.question != nil && r.input == nil {
		_ = r.engine.Call(ctx, nil, "command", r.terminal, service.Command{Type: "unattended", ID: r.question.ID})
	}
}

func (r *run) finish(ctx context.Context) { _ = r.engine.Call(ctx, nil, "finish", r.terminal) }
