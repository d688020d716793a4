package agent

import (
	"context"
	"slices"
	"sync"
	"time"

	"kosmo/backend/conversation"
	"kosmo/backend/plan"
)

// settling lets an editor finish a save that takes several steps.
const settling = 15 * time.Millisecond

// vigil is how a session keeps up with its plan's evidence.
type vigil struct {
	watch  *plan.Watch             // nil while there is no open plan
	acting []conversation.Evidence // what the running call may be changing
	acts   int                     // counts the starts and ends of such calls
}

func (s *Session) plan() (p *conversation.Plan) {
	s.Read(func(state *conversation.State) { p = state.Plan })
	return p
}

func (s *Session) inspector() (plan.Inspector, error) {
	summary := s.Summary()
	folder, err := s.host.Workspace(summary.Project)
	return plan.Inspector{Workspace: folder, Archive: s.host.Store.Archive(summary.ID)}, err
}

// inspect reads some of the plan's evidence from the disk, and records each status
// that has changed. It gives the plan as that leaves it, and the readings.
func (s *Session) inspect(ctx context.Context, pick func(*conversation.Plan) []conversation.Evidence) (*conversation.Plan, []plan.Reading, error) {
	for {
		s.mu.Lock()
		p, acting, acts := s.state.Plan, s.acting, s.acts
		s.mu.Unlock()
		if !p.Open() {
			return p, nil, nil
		}
		in, err := s.inspector()
		if err != nil {
			return p, nil, err
		}
		readings, err := in.ReadAll(ctx, slices.DeleteFunc(pick(p), func(e conversation.Evidence) bool {
			return slices.ContainsFunc(acting, func(a conversation.Evidence) bool { return a.Ref == e.Ref })
		}))
		if err != nil {
			return p, nil, err
		}
		events := in.Changes(p, readings)

		s.mu.Lock()
		current := s.state.Plan == p && s.acts == acts
		if current && len(events) > 0 {
			s.settle(events...)
			p = s.state.Plan
			s.keepWatch() // a later reading may have finished before this one
		}
		s.mu.Unlock()
		if current {
			return p, readings, nil
		}
	}
}

// Check reads an open plan's evidence now, and watches it from then on.
func (s *Session) Check(ctx context.Context) {
	_, _, _ = s.inspect(ctx, plan.Live) // a missing project is reported by the next turn
	s.Watch()
}

// Watch is Check without the wait.
func (s *Session) Watch() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keepWatch()
}

// keepWatch has the evidence read again, starting the watch if need be. It needs the lock.
func (s *Session) keepWatch() {
	if s.watch == nil && s.state.Plan.Open() && !s.closed {
		watch := s.host.Watcher.Watch()
		s.watch = watch
		s.workers.Go(func() {
			defer watch.Close()
			s.watchEvidence(s.life, watch)
		})
	}
	if s.watch != nil {
		s.watch.Stir()
	}
}

// watchEvidence reads the files as soon as something stirs, and the searches beside them, so that a slow one delays no file.
func (s *Session) watchEvidence(ctx context.Context, watch *plan.Watch) {
	search := make(chan struct{}, 1)
	var searching sync.WaitGroup
	defer searching.Wait()
	defer close(search)
	searching.Go(func() {
		for range search {
			p, readings, err := s.inspect(ctx, plan.Live)
			if in, missing := s.inspector(); err == nil && missing == nil && in.Follow(watch, p, readings) {
				watch.Stir()
			}
		}
	})
	for s.stillWatching() {
		select {
		case <-watch.Stirred:
		case <-ctx.Done():
		}
		if !sleep(ctx, settling) {
			return
		}
		_, _, _ = s.inspect(ctx, plan.LiveFiles) // the next turn reports a missing project
		if len(search) == 0 {
			search <- struct{}{}
		}
	}
}

func (s *Session) stillWatching() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.state.Plan.Open() {
		s.watch = nil
	}
	return s.watch != nil
}

// OpenedEvidence is one piece of a revision's evidence, opened.
type OpenedEvidence struct {
	conversation.Finding
	Seen string `json:"seen"` // what Kosmo saw; empty if that cannot be shown
}

// Evidence compares one piece of a revision's evidence with the disk.
func (s *Session) Evidence(ctx context.Context, revision int, ref string) (OpenedEvidence, error) {
	var p *conversation.Plan
	var seen conversation.Observation
	s.Read(func(state *conversation.State) { p = state.Revision(revision); seen, _ = state.Observation(ref) })
	if p == nil || p.Find(ref) == nil {
		return OpenedEvidence{}, NoRevision.With("revision", revision)
	}
	in, err := s.inspector()
	if err != nil {
		return OpenedEvidence{}, err
	}
	readings, err := in.ReadAll(ctx, []conversation.Evidence{*p.Find(ref)})
	if err != nil {
		return OpenedEvidence{}, err
	}
	if seen.Output == "" {
		seen.Output = in.Baseline(readings[0].Evidence)
	}
	return OpenedEvidence{in.Finding(p, readings[0]), seen.Output}, nil
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
