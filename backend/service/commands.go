package service

import (
	"context"

	"kosmo/backend/conversation"
)

// Command is one line of a terminal's input.
type Command struct {
	Type     string              `json:"type"`
	Text     string              `json:"text,omitempty"`
	ID       string              `json:"id,omitempty"`
	Choice   conversation.Choice `json:"choice,omitempty"`
	Reason   string              `json:"reason,omitempty"`
	Mode     conversation.Mode   `json:"mode,omitempty"`
	Revision int                 `json:"revision,omitempty"`
	Ref      string              `json:"ref,omitempty"`
}

// Command carries out a terminal's command.
func (s *Service) Command(ctx context.Context, terminalID string, c Command) error {
	t, err := s.terminal(terminalID)
	if err != nil {
		return err
	}
	switch c.Type {
	case "send":
		return t.session.Send(c.Text, false, t.terms)
	case "steer":
		return t.session.Steer(c.ID)
	case "edit":
		return t.session.EditQueued(c.ID, c.Text)
	case "remove":
		return t.session.RemoveQueued(c.ID)
	case "stop":
		return t.session.Stop()
	case "resume":
		return t.session.Resume(t.terms)
	case "retry":
		return t.session.Retry(t.terms)
	case "answer":
		return t.session.Answer(c.ID, c.Choice, c.Reason)
	case "unattended":
		return t.session.Unattended(c.ID, terminalID)
	case "approve":
		return t.session.Approve(c.Revision, t.terms)
	case "drop":
		return t.session.DropPlan(c.Revision)
	case "resolve":
		return t.session.ResolveHold(c.ID, c.Choice, t.terms)
	case "rerun":
		return t.session.Rerun(c.Ref, t.terms)
	case "compact":
		return t.session.Compact(ctx, t.terms)
	case "mode":
		return t.session.SetMode(c.Mode)
	}
	return UnknownCommand.With("type", c.Type)
}

// Follow waits for a terminal's next events. After Finish, it gives none once nothing is running.
func (s *Service) Follow(ctx context.Context, terminalID string) ([]conversation.Event, error) {
	t, err := s.terminal(terminalID)
	if err != nil {
		return nil, err
	}
	return t.feed.Next(ctx), nil
}

// Finish says that a terminal will start no more turns.
func (s *Service) Finish(_ context.Context, terminalID string) error {
	t, err := s.terminal(terminalID)
	if err == nil {
		t.feed.Finish()
	}
	return err
}
