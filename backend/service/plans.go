package service

import (
	"context"

	"kosmo/backend/agent"
	"kosmo/backend/conversation"
	"kosmo/backend/plan"
	"kosmo/backend/workspace"
)

// watchedAtStart is how many of the latest open plans are checked when the app starts. Any other is when it is opened.
const watchedAtStart = 32

func (s *Service) watchOpenPlans() {
	summaries, _ := s.summaries() // the sidebar reports a store that cannot be read
	watched := 0
	for _, summary := range summaries {
		if summary.Standing != "" && watched < watchedAtStart {
			watched++
			_ = s.on(summary.ID, func(session *agent.Session) error { session.Watch(); return nil })
		}
	}
}

// PastPlan is one revision as it last stood, and how its text differs from the one before.
type PastPlan struct {
	Plan *conversation.Plan `json:"plan"`
	Diff *conversation.Diff `json:"diff,omitempty"`
}

// Revision gives any revision of a conversation's plan.
func (s *Service) Revision(_ context.Context, id string, revision int, headings plan.Headings) (PastPlan, error) {
	past, err := read(s, id, func(state *conversation.State) PastPlan {
		past := PastPlan{Plan: state.Revision(revision)}
		if before := state.Revision(revision - 1); before != nil && past.Plan != nil {
			past.Diff = new(workspace.Diff(headings.Text(before.Draft), headings.Text(past.Plan.Draft)))
		}
		return past
	})
	if err == nil && past.Plan == nil {
		err = agent.NoRevision.With("revision", revision)
	}
	return past, err
}

// Evidence opens one piece of a revision's evidence: what was seen, and how the disk differs now.
func (s *Service) Evidence(ctx context.Context, id string, revision int, ref string) (opened agent.OpenedEvidence, err error) {
	err = s.on(id, func(session *agent.Session) error {
		opened, err = session.Evidence(ctx, revision, ref)
		return err
	})
	return opened, err
}

// Approve approves exactly this revision, and starts the work in Agent.
func (s *Service) Approve(_ context.Context, id string, revision int) error {
	return s.on(id, func(session *agent.Session) error { return session.Approve(revision, agent.Terms{}) })
}

// EditPlan makes the next revision from the user's edit of this one.
func (s *Service) EditPlan(ctx context.Context, id string, revision int, draft conversation.Draft) error {
	return s.on(id, func(session *agent.Session) error { return session.EditPlan(ctx, revision, draft) })
}

// DropPlan ends a plan and its checks.
func (s *Service) DropPlan(_ context.Context, id string, revision int) error {
	return s.on(id, func(session *agent.Session) error { return session.DropPlan(revision) })
}

// ResolveHold decides on a plan's hold, at any time.
func (s *Service) ResolveHold(_ context.Context, id, holdID string, choice conversation.Choice) error {
	return s.on(id, func(session *agent.Session) error { return session.ResolveHold(holdID, choice, agent.Terms{}) })
}

// RerunEvidence runs a cited command again, with the usual permission, and compares its output.
func (s *Service) RerunEvidence(_ context.Context, id, ref string) error {
	return s.on(id, func(session *agent.Session) error { return session.Rerun(ref, agent.Terms{}) })
}
