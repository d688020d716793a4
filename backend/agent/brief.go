package agent

import (
	"context"

	"kosmo/backend/conversation"
	"kosmo/backend/plan"
	"kosmo/backend/prompt"
)

// brief stores what the model has yet to hear: a new prefix, notes on what has changed, steering, and what messages bring.
func (t *turn) brief(ctx context.Context) error {
	t.refreshTools(ctx)
	if err := t.fixPrefix(ctx, false); err != nil {
		return err
	}
	if err := t.tell(ctx); err != nil {
		return err
	}
	return t.enclose(ctx)
}

// fixPrefix stores a new prefix if the one in force is not for this model and project, or regardless.
func (t *turn) fixPrefix(ctx context.Context, regardless bool) error {
	var current bool
	t.Read(func(s *conversation.State) { current = s.Prefix.Fingerprint == t.fingerprint })
	if current && !regardless {
		return nil
	}
	prefix := prompt.NewPrefix(t.fingerprint, t.workspace.Root(), t.instructions)
	if !t.target.Model.Tools {
		prefix.System += prompt.Toolless(t.fileList(ctx))
	}
	return t.record(prefix)
}

func (t *turn) tell(ctx context.Context) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	told := t.state.Told
	briefing := conversation.Briefed{Told: conversation.Told{Mode: t.state.Turn.Mode, Instructions: t.instructions.Hash, Plan: t.state.Plan.Key()}}
	if briefing.Instructions != told.Instructions {
		briefing.Notes = append(briefing.Notes, t.instructions.Note())
	}
	if briefing.Mode != told.Mode && t.target.Model.Tools {
		briefing.Notes = append(briefing.Notes, prompt.ModeNote(briefing.Mode))
	}
	if briefing.Plan != told.Plan {
		if note := plan.Note(t.state.Plan); note != "" {
			briefing.Notes = append(briefing.Notes, note)
		}
	}
	var events []conversation.Body
	if briefing.Told != told || t.state.HasNews() {
		events = append(events, briefing)
	}
	return t.commit(append(events, t.steering()...)...)
}
