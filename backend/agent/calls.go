package agent

import (
	"cmp"
	"context"
	"errors"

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
	env := tool.Env{Workspace: t.workspace, Limit: t.resultLimit(len(calls)), Seen: t.seen, Patience: t.host.Patience}
	var reads errgroup.Group
	reads.SetLimit(parallelReads)
	err := safely(func() error {
		for _, c := range calls {
			if err := t.runCall(ctx, c, env, &reads); err != nil {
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

func (t *turn) runCall(ctx context.Context, c call, env tool.Env, reads *errgroup.Group) error {
	called, unknown := t.tools.find(c.Name)
	if flaw := cmp.Or(c.flaw, unknown); flaw != nil {
		return t.turnAway(c, refusal{conversation.Errored, flaw.Error()})
	}
	if called.Effect != tool.Reads {
		if err := reads.Wait(); err != nil {
			return err
		}
	}
	env.Processes = &processes{turn: t, call: c.ID}
	action, err := t.admit(ctx, called, c.Call, env)
	if refused, ok := errors.AsType[refusal](err); ok {
		return t.turnAway(c, refused)
	}
	if err != nil {
		return err
	}
	if called.Effect != tool.Reads {
		t.perform(ctx, c, action)
		return nil
	}
	reads.Go(func() error { return safely(func() error { t.perform(ctx, c, action); return nil }) })
	return nil
}

func (t *turn) turnAway(c call, why refusal) error {
	return t.record(conversation.ToolStarted{Call: c.Call}, finished(c.Call, why.outcome, why.message))
}

// perform carries out an admitted call, and stores its result.
func (t *turn) perform(ctx context.Context, c call, action tool.Action) {
	result, err := action.Do(ctx)
	switch {
	case err != nil && ctx.Err() != nil && errors.Is(err, ctx.Err()):
		result = conversation.Result{Outcome: conversation.Cut, Output: "The user stopped this call before it ended."}
	case err != nil:
		result = conversation.Result{Outcome: conversation.Errored, Output: err.Error()}
	}
	result.Outcome = cmp.Or(result.Outcome, conversation.Succeeded)
	event := conversation.ToolFinished{Call: c.ID, OK: result.Outcome == conversation.Succeeded, Result: result}

	t.mu.Lock()
	defer t.mu.Unlock()
	if result.Sight != nil || result.Search != nil || result.Run != nil {
		event.Label = t.state.NextLabel()
		event.Output = conversation.LabelLine(event.Label) + event.Output
	}
	t.settle(event)
}

// resultLimit keeps one result within an eighth of the window, and a reply's results within a third.
func (t *turn) resultLimit(calls int) int {
	share := t.target.Model.Context * prompt.BytesPerToken / max(8, 3*calls)
	return min(max(share, smallestResult), largestResult) - labelRoom
}

func (t *turn) seen(path string) (seen conversation.Seen) {
	t.Read(func(s *conversation.State) { seen = s.Seen(path) })
	return seen
}
