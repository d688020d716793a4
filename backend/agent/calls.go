package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"kosmo/backend/conversation"
	"kosmo/backend/prompt"
	"kosmo/backend/tool"
)

const (
	parallelReads = 8

	largestResult  = 32_000
	smallestResult = 1_200
	labelRoom      = 16
)

// runCalls takes a reply's calls through the gate in order. Neighbouring reads
// run side by side; anything else waits for what came before, and runs alone.
func (t *turn) runCalls(ctx context.Context, calls []call) error {
	var reads errgroup.Group
	reads.SetLimit(parallelReads)
	err := safely(func() error {
		for _, c := range calls {
			if err := t.runCall(ctx, c, resultLimit(t.target.Model.Context, len(calls)), &reads); err != nil {
				return err
			}
		}
		return nil
	})
	if err := errors.Join(err, reads.Wait()); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.failures.count(t.state.LastCalls())
}

func (t *turn) runCall(ctx context.Context, c call, limit int, reads *errgroup.Group) error {
	called, unknown := t.tools.find(c.Name)
	if flaw := cmp.Or(c.flaw, unknown); flaw != nil {
		return t.turnAway(c, refusal{conversation.Errored, flaw.Error()})
	}
	if called.Effect != tool.Reads {
		if err := reads.Wait(); err != nil {
			return err
		}
	}
	a, err := t.admit(ctx, called, c, limit)
	refused, isRefusal := errors.AsType[refusal](err)
	switch {
	case isRefusal:
		return t.turnAway(c, refused)
	case err != nil:
		return err
	case called.Effect == tool.Reads:
		t.Read(func(*conversation.State) { a.label = t.nextLabel() })
		reads.Go(func() error { return safely(func() error { t.perform(ctx, a); return nil }) })
	default:
		t.perform(ctx, a)
	}
	return nil
}

func (t *turn) turnAway(c call, why refusal) error {
	return t.record(conversation.ToolStarted{Call: c.Call}, finished(c.ID, why.outcome, why.message))
}

// perform carries out a call, and stores its result together with what it did to the plan's evidence.
func (t *turn) perform(ctx context.Context, a admitted) conversation.ToolFinished {
	event := conversation.ToolFinished{Call: a.ID}
	var kept, moves []conversation.Body
	do := func() conversation.Result { event.Result, kept = t.recorded(ctx, a); return event.Result }
	p := t.plan()
	acts := p.Open() && (a.effect == tool.Writes || a.Command != "")
	if acts {
		moves = t.ownChanges(ctx, p, a.Action, a.processes, do)
	} else if do(); event.Sight != nil && t.planning {
		t.ownInspector().KeepFile(ctx, event.Sight.Path) // to show how it differs, should it be stale at the proposal
	}
	event.OK = event.Outcome == conversation.Succeeded
	guidance := t.guidance(a.Path)

	t.mu.Lock()
	defer t.mu.Unlock()
	if event.Run != nil {
		event.Run.Hash = a.processes.fingerprint(event.Result)
	}
	if event.Sight != nil || event.Search != nil || event.Run != nil {
		if event.Label = a.label; a.label == "" {
			event.Label = t.nextLabel()
		}
		event.Output = conversation.LabelLine(event.Label) + event.Output
	}
	for _, guided := range guidance {
		if !t.state.HasGuide(guided) {
			kept = append(kept, guided)
		}
	}
	t.settle(append(slices.Concat(kept, moves), event)...)
	if acts {
		t.doneActing()
	}
	return event
}

// nextLabel needs the lock.
func (t *turn) nextLabel() string {
	t.labelled = max(t.labelled, t.state.LastLabel()) + 1
	return conversation.Label(t.labelled)
}

func outcome(ctx context.Context, a admitted) conversation.Result {
	result, err := a.Do(ctx)
	var refused refusal
	switch {
	case err != nil && ctx.Err() != nil && (errors.Is(err, ctx.Err()) || errors.Is(err, context.Cause(ctx))):
		return conversation.Result{Outcome: conversation.Cut, Output: "The user stopped this call before it ended."}
	case errors.As(err, &refused):
		return conversation.Result{Outcome: refused.outcome, Output: refused.message}
	case err != nil:
		return conversation.Result{Outcome: conversation.Errored, Output: err.Error()}
	}
	result.Outcome = cmp.Or(result.Outcome, conversation.Succeeded)
	return result
}

// resultLimit keeps one result within an eighth of the window, and a reply's results within a third.
func resultLimit(window, calls int) int {
	share := window * prompt.BytesPerToken / max(8, 3*calls)
	return min(max(share, smallestResult), largestResult) - labelRoom
}

// toolEnv is what a call may use, short of commands and the plan.
func (t *turn) toolEnv(limit int) tool.Env {
	env := tool.Env{Workspace: t.workspace, Limit: limit, Seen: t.seen, Patience: t.host.Patience}
	if t.target.Model.Images {
		env.KeepImage = func(name string, data []byte) (conversation.Attachment, error) {
			return t.host.Shelf.Add(t.id, name, data)
		}
	}
	return env
}

func (t *turn) seen(path string) (seen conversation.Seen) {
	t.Read(func(s *conversation.State) { seen = s.Seen(path) })
	return seen
}
