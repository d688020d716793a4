package agent

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/plan"
)

// propose makes the next revision of a draft. then runs under the lock, and gives the events that go with it.
func (s *Session) propose(ctx context.Context, draft conversation.Draft, byUser bool, then func() ([]conversation.Body, error)) error {
	in, err := s.inspector()
	if err != nil {
		return err
	}
	if draft, err = in.Tidy(draft); err != nil {
		return err
	}
	var proposal plan.Proposal
	s.Read(func(state *conversation.State) { proposal = plan.Cite(state, draft, byUser) })
	proposed, err := in.Anchor(ctx, proposal)
	if err != nil {
		return err
	}
	err = s.command(func() error {
		events, err := then()
		if err != nil {
			return err
		}
		return s.commit(append(events, proposed)...)
	})
	if err == nil {
		s.Check(ctx)
	}
	return err
}

// planner is the plan as the model's tools reach it.
type planner struct{ *turn }

func (t planner) Propose(ctx context.Context, draft conversation.Draft) (string, error) {
	if err := t.propose(ctx, draft, false, func() ([]conversation.Body, error) { return nil, nil }); err != nil {
		return "", err
	}
	t.proposed, t.waiting = true, true
	p := t.plan()
	lines := []string{fmt.Sprintf("Revision %d is before the user, and is not approved yet.", p.Number)}
	for _, e := range p.Evidence {
		if e.Status != conversation.Fresh {
			lines = append(lines, fmt.Sprintf("%s is %s.", plan.Name(e), e.Status))
		}
	}
	return strings.Join(lines, "\n"), nil
}

func (t planner) Mark(step int, status conversation.StepStatus) (string, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch p := t.state.Plan; {
	case !p.InForce():
		return "", errors.New("no approved plan is under way")
	case step < 1 || step > len(p.Steps):
		return "", fmt.Errorf("the steps are 1 to %d", len(p.Steps))
	case p.Progress[step-1].Finished():
		return fmt.Sprintf("Step %d is already %s.", step, p.Progress[step-1]), nil
	case p.Progress[step-1] == conversation.StepHeld && status == conversation.StepDone:
		return "", fmt.Errorf("step %d is held because its evidence changed, and only the user can clear that", step)
	}
	if err := t.commit(conversation.StepMarked{Step: step, Status: status}); err != nil {
		return "", err
	}
	t.keepWatch()
	if t.state.Plan.Phase == conversation.Finished {
		return "That was the last step: the plan is finished.", nil
	}
	return fmt.Sprintf("Step %d is %s.", step, t.state.Plan.Progress[step-1]), nil
}

// latest refuses unless revision is the latest one, and still open. It needs the lock.
func (s *Session) latest(revision int) error {
	switch p := s.state.Plan; {
	case s.state.Revision(revision) == nil:
		return NoRevision.With("revision", revision)
	case p == nil:
		return PlanOver
	case p.Number != revision:
		return Superseded.With("revision", revision, "latest", p.Number)
	case !p.Open():
		return PlanOver
	}
	return nil
}

// Approve approves one exact revision, switches to Agent and starts the work. It grants no command.
func (s *Session) Approve(revision int, terms Terms) error {
	return s.command(func() error {
		switch err := s.latest(revision); {
		case err != nil:
			return err
		case s.state.Plan.InForce():
			return AlreadyApproved.With("revision", revision)
		case s.turn != nil:
			return Busy
		}
		return s.begin(terms, (*turn).work,
			conversation.PlanApproved{Revision: revision}, conversation.ModeChanged{Mode: conversation.Agent}, conversation.TurnStarted{Mode: conversation.Agent})
	})
}

// EditPlan makes the next revision from the user's edit of the latest one. It needs approval like any other.
func (s *Session) EditPlan(ctx context.Context, revision int, draft conversation.Draft) error {
	return s.propose(ctx, draft, true, func() ([]conversation.Body, error) {
		if s.turn != nil {
			return nil, Busy
		}
		return []conversation.Body{conversation.ModeChanged{Mode: conversation.Planning}}, s.latest(revision)
	})
}

// DropPlan ends the plan and its checks, and stops any turn that is carrying it out.
func (s *Session) DropPlan(revision int) error {
	return s.command(func() error {
		if err := s.latest(revision); err != nil {
			return err
		}
		if s.state.Plan.InForce() {
			s.stop(errStopped)
		}
		defer s.keepWatch()
		return s.commit(conversation.PlanDropped{})
	})
}

// ResolveHold decides on the plan's hold, whether or not its question is still open. The work then goes on.
func (s *Session) ResolveHold(id string, choice conversation.Choice, terms Terms) error {
	return s.command(func() error {
		if question := s.state.Question; question != nil && question.ID == id {
			return s.answer(question, choice, "")
		}
		p := s.state.Plan
		switch {
		case p == nil || p.Hold == nil || p.Hold.ID != id:
			return NoQuestion
		case !slices.Contains(p.Hold.Choices, choice):
			return BadChoice.With("choice", choice, "choices", p.Hold.Choices)
		}
		if err := s.commit(s.resolution(choice)...); err != nil {
			return err
		}
		s.keepWatch()
		s.withdraw() // whatever is being asked was meant for the plan as it stood
		if s.turn != nil || !s.state.Plan.Open() || s.state.Mode == conversation.Chat {
			return nil
		}
		return s.start(terms)
	})
}

// resolution gives the events that decide the plan's hold. It needs the lock.
func (s *Session) resolution(choice conversation.Choice) []conversation.Body {
	note := plan.DecisionNote(s.state.Plan.Hold, choice, resultLimit(s.state.Context.Window, 1))
	events := []conversation.Body{conversation.HoldResolved{Choice: choice}, conversation.Notice{Text: note}}
	if choice == conversation.Revise {
		events = append(events, conversation.ModeChanged{Mode: conversation.Planning})
	}
	return events
}
