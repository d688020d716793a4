package agent

import (
	"context"
	"fmt"
	"log/slog"
	"runtime/debug"

	"kosmo/backend/conversation"
	"kosmo/backend/guide"
	"kosmo/backend/prompt"
	"kosmo/backend/roster"
	"kosmo/backend/store"
	"kosmo/backend/workspace"
)

// turn is one run of the loop. Apart from cancel and answers, its own fields belong to its goroutine.
type turn struct {
	*Session
	cancel  context.CancelCauseFunc
	answers chan conversation.Answered // one for each question
	terms   Terms
	stopped bool // guarded by the lock

	workspace    *workspace.Workspace
	archive      store.Archive
	target       roster.Target
	ownFiles     []string
	skills       []guide.Skill
	images       map[string][]byte
	instructions prompt.Instructions
	fingerprint  string
	planning     bool // it began in Plan

	recording
	attempts attempts
	failures failures
	labelled int  // the number of the last label that it gave
	proposed bool // it has proposed a plan
	waiting  bool // and the user has said nothing since
}

// work is the loop: it asks the model and makes its calls, until it replies without any.
func (t *turn) work(ctx context.Context) error {
	for {
		if err := t.brief(ctx); err != nil {
			return err
		}
		if err := t.makeRoom(ctx); err != nil {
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
		if err := t.runCalls(ctx, calls); err != nil || t.waiting {
			return err
		}
	}
}

// start begins a turn in the conversation's mode, with any messages. It needs the lock.
func (s *Session) start(terms Terms, messages ...conversation.Body) error {
	return s.begin(terms, (*turn).work, append([]conversation.Body{conversation.TurnStarted{Mode: s.state.Mode}}, messages...)...)
}

// begin stores the events that open a turn, and runs its task until the turn can end. It needs the lock.
func (s *Session) begin(terms Terms, task func(*turn, context.Context) error, opening ...conversation.Body) error {
	if err := s.commit(opening...); err != nil {
		return err
	}
	status := s.state.Status
	s.launch(terms, func(t *turn, ctx context.Context) {
		err := safely(func() error { return t.prepare(ctx, status) })
		for {
			if err == nil {
				err = safely(func() error { return task(t, ctx) })
			}
			if t.end(ctx, err) {
				return
			}
		}
	})
	return nil
}

// launch makes the session busy with something that Stop can end. It needs the lock.
func (s *Session) launch(terms Terms, run func(*turn, context.Context)) {
	ctx, cancel := context.WithCancelCause(withEnvironment(context.Background(), terms.Env))
	t := &turn{Session: s, cancel: cancel, answers: make(chan conversation.Answered, 1), terms: terms, failures: failures{}, images: map[string][]byte{}}
	recorded := make(chan struct{})
	t.recording = recording{set: s.state.LatestTurn(), previous: s.lastRecorded}
	s.turn, s.lastRecorded, s.unrecorded = t, recorded, s.unrecorded+1
	s.workers.Go(func() {
		run(t, ctx)
		cancel(nil)
		_ = safely(func() error { t.finishRecording(); return nil }) // which logs a panic
		s.mu.Lock()
		defer s.mu.Unlock()
		s.unrecorded--
		close(recorded)
		s.changed.Raise()
	})
}

// prepare finds what the turn works with. The model is the one set when the turn began.
func (t *turn) prepare(ctx context.Context, status conversation.Status) (err error) {
	if t.workspace, err = t.host.Workspace(status.Project); err != nil {
		return err
	}
	t.archive, t.planning = t.host.Store.Archive(status.ID), status.Mode == conversation.Planning
	t.findOwnFiles()
	t.Check(ctx)
	if t.target, err = t.host.Target(ctx, status.Model, status.Mode, t.terms); err != nil {
		return err
	}
	if err := t.loadGuidance(); err != nil {
		return err
	}
	if !t.target.Local { // a local model would keep the turn waiting
		t.entitle()
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.state.Model != "" {
		return nil
	}
	return t.commit(conversation.ModelChanged{Model: t.target.Model.ID}) // a later change of the default must not move it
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
