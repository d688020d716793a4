package agent

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"

	"kosmo/backend/conversation"
	"kosmo/backend/prompt"
	"kosmo/backend/roster"
	"kosmo/backend/workspace"
)

// turn is one run of the loop. Apart from cancel and answers, its own fields belong to its goroutine.
type turn struct {
	*Session
	cancel context.CancelCauseFunc
	terms  Terms

	workspace    *workspace.Workspace
	target       roster.Target
	tools        toolbox
	instructions prompt.Instructions

	answers  chan conversation.Answered // one for each question
	attempts attempts
	failures failures
}

// begin stores a turn's opening events and starts it. It needs the lock.
func (s *Session) begin(terms Terms, opening ...conversation.Body) error {
	if err := s.commit(append([]conversation.Body{conversation.TurnStarted{Mode: s.state.Mode}}, opening...)...); err != nil {
		return err
	}
	ctx, cancel := context.WithCancelCause(withEnvironment(context.Background(), terms.Env))
	t := &turn{Session: s, cancel: cancel, terms: terms, answers: make(chan conversation.Answered, 1), failures: failures{}}
	s.turn = t
	status := s.state.Status
	s.workers.Go(func() {
		defer cancel(nil)
		err := safely(func() error { return t.prepare(ctx, status) })
		for {
			if err == nil {
				err = safely(func() error { return t.work(ctx) })
			}
			if t.end(ctx, err) {
				return
			}
		}
	})
	return nil
}

// work asks the model and makes its calls, until it replies without any.
func (t *turn) work(ctx context.Context) error {
	for {
		if err := t.brief(ctx); err != nil {
			return err
		}
		calls, again, err := t.request(ctx)
		switch {
		case err != nil:
			return err
		case again:
			continue
		case len(calls) == 0:
			return nil
		}
		if err := t.runCalls(ctx, calls); err != nil {
			return err
		}
	}
}

// prepare finds what the turn works with. The model is the one set when the turn began.
func (t *turn) prepare(ctx context.Context, status conversation.Status) (err error) {
	if t.workspace, err = t.host.Workspace(status.Project); err != nil {
		return err
	}
	if t.target, err = t.host.Target(ctx, status.Model, status.Mode, t.terms); err != nil {
		return err
	}
	if t.target.Model.Tools {
		t.tools = builtIn()
	}
	if t.instructions.Name, t.instructions.Text, err = t.workspace.Instructions(); err != nil {
		return BadInstructions.With("cause", err)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	var events []conversation.Body
	if t.state.Model == "" { // a later change of the default must not move this conversation
		events = append(events, conversation.ModelChanged{Model: t.target.Model.ID})
	}
	if prefix := t.prefix(); prefix.Fingerprint != t.state.Prefix.Fingerprint {
		events = append(events, prefix)
	}
	return t.commit(events...)
}

func (t *turn) prefix() conversation.Prefix {
	root := t.workspace.Root()
	return prompt.NewPrefix(prompt.Fingerprint(t.target.Model.ID, root, t.tools.schemas), root, t.instructions)
}

// brief adds to the history what the model has yet to hear: notes, then steering.
func (t *turn) brief(ctx context.Context) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	briefing := conversation.Briefed{Told: conversation.Told{Mode: t.state.Turn.Mode, Instructions: t.instructions.Hash()}}
	if briefing.Instructions != t.state.Told.Instructions {
		briefing.Notes = append(briefing.Notes, t.instructions.Note())
	}
	if briefing.Mode != t.state.Told.Mode {
		briefing.Notes = append(briefing.Notes, prompt.ModeNote(briefing.Mode))
	}
	var events []conversation.Body
	if len(briefing.Notes) > 0 || t.state.HasNews() {
		events = append(events, briefing)
	}
	if t.state.Steering() {
		events = append(events, t.steering()...)
		clear(t.failures)
	}
	return t.commit(events...)
}

// record commits events for a turn that does not hold the lock.
func (t *turn) record(bodies ...conversation.Body) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.commit(bodies...)
}

// safely turns a panic into an error, so that it ends one turn and not the app.
func safely(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("panic in a turn", "cause", cause, "stack", string(debug.Stack()))
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return do()
}
