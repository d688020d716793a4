package agent

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/plan"
)

// rerun is what a turn receives, in place of an answer to a hold, when the user asks to run evidence again.
const rerun conversation.Choice = "rerun"

// Rerun runs a command that the plan cites, with the usual permission, and compares
// its output with what was seen. It asks no model. A hold that is waiting is judged again afterwards.
func (s *Session) Rerun(ref string, terms Terms) error {
	return s.command(func() error {
		p, question := s.state.Plan, s.state.Question
		switch {
		case !p.Open():
			return PlanOver
		case p.Find(ref) == nil || p.Find(ref).Kind != conversation.CommandEvidence:
			return NotACommand.With("ref", ref)
		case question != nil && question.Kind == conversation.AskEvidence:
			s.settle(conversation.Withdrawn{ID: question.ID})
			s.turn.answers <- conversation.Answered{Choice: rerun, Reason: ref}
			return nil
		case s.turn != nil:
			return Busy
		}
		first := true
		return s.begin(terms, func(t *turn, ctx context.Context) error {
			if !first { // a message was sent to the turn meanwhile
				return t.work(ctx)
			}
			first = false
			return t.rerun(ctx, ref)
		}, conversation.TurnStarted{Mode: s.state.Mode})
	})
}

// rerun makes a call of the user's own, which is on screen but not in the model's history.
func (t *turn) rerun(ctx context.Context, ref string) error {
	evidence := *t.plan().Find(ref)
	args, err := json.Marshal(map[string]string{"command": evidence.Command})
	if err != nil {
		return err
	}
	c := call{Call: conversation.Call{ID: "call_" + NewID(), Name: "shell", Args: args}, byUser: true}
	shell, err := builtIn().find(c.Name)
	if err != nil {
		return err
	}
	admitted, err := t.admit(ctx, shell, c, resultLimit(t.target.Model.Context, 1))
	if refused, ok := errors.AsType[refusal](err); ok {
		return t.turnAway(c, refused)
	}
	if err != nil {
		return err
	}
	finished := t.perform(ctx, admitted)
	if finished.Run == nil || finished.Run.Exit == nil {
		return nil
	}
	hash := finished.Run.Hash
	t.archive.Put(hash, strings.TrimPrefix(finished.Output, conversation.LabelLine(finished.Label)))
	verdict := map[bool]string{true: "the same output", false: "other output"}[hash == evidence.Hash]
	err = t.record(conversation.EvidenceRerun{Ref: ref, Hash: hash},
		conversation.Notice{Text: fmt.Sprintf("The user ran %s again, and it gave %s.", plan.Name(evidence), verdict)})
	t.Check(ctx)
	return err
}
