package agent

import (
	"context"
	"errors"
	"slices"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/compact"
	"kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/plan"
	"kosmo/backend/problem"
	"kosmo/backend/prompt"
	"kosmo/backend/provider"
)

// gauge measures the next request to a model. It needs the lock.
func (s *Session) gauge(m model.Model) compact.Gauge {
	return compact.Read(s.state.Context, prompt.Measure(s.state.Prefix.System, s.schemasFor(m), s.state.History), m.Context)
}

// schemasFor gives the latest request's tools or, before there has been one, the built-in ones.
func (s *Session) schemasFor(m model.Model) []llms.Tool {
	if m.Tools && len(s.tools.schemas) > 0 {
		return s.tools.schemas
	}
	return toolsFor(m).schemas
}

// shrinkable is a history, and where it could be cut.
type shrinkable struct {
	compact.Gauge
	system             string
	history            []conversation.Exchange
	retold, cut, freed int
}

// shrinkable needs the lock.
func (s *Session) shrinkable(g compact.Gauge) shrinkable {
	retold := prompt.Tokens(len(plan.Note(s.state.Plan)) + len(prompt.ModeNote(s.state.Mode)))
	cut, freed := g.Cut(s.state.History, retold)
	return shrinkable{g, s.state.Prefix.System, slices.Clone(s.state.History), retold, cut, freed}
}

// Compact summarises the early part of the history. It is not a turn, but Stop ends it and messages wait for it.
func (s *Session) Compact(ctx context.Context, terms Terms) error {
	var id string
	s.Read(func(state *conversation.State) { id = state.Model })
	target, err := s.host.Target(ctx, id, conversation.Chat, terms)
	if err != nil {
		return err
	}
	return s.command(func() error {
		h := s.shrinkable(s.gauge(target.Model))
		switch {
		case s.turn != nil:
			return Busy
		case h.Percent() < compact.LeastPercent || len(h.history) == 0:
			return TooEmpty.With("least", compact.LeastPercent, "percent", h.Percent())
		case h.freed <= 0:
			return NothingToCompact
		}
		if err := s.commit(conversation.Compacting{}); err != nil {
			return err
		}
		s.launch(terms, func(t *turn, ctx context.Context) {
			t.target = target
			ending, err := t.summarise(ctx, h)
			t.mu.Lock()
			defer t.mu.Unlock()
			if t.settle(ending...); err != nil {
				t.settle(conversation.QueuePaused{})
			}
			t.rest()
		})
		return nil
	})
}

// makeRoom compacts before a request that would pass the mark, or after one
// that overflowed. It never compacts for little gain while the request still fits, so it cannot loop.
func (t *turn) makeRoom(ctx context.Context) error {
	t.mu.Lock()
	h, overflowed := shrinkable{Gauge: t.gauge(t.target.Model)}, t.attempts.overflowed && !t.attempts.shrank
	if h.Due() || overflowed {
		h = t.shrinkable(h.Gauge)
	}
	t.mu.Unlock()
	needed := overflowed || !h.Fits()
	if !needed && (h.freed < h.Window/10 || t.attempts.cannotSummarise) {
		return nil
	}
	if h.freed > 0 {
		if err := t.record(conversation.Compacting{}); err != nil {
			return err
		}
		ending, failure := t.summarise(ctx, h)
		if err := t.record(ending...); err != nil {
			return err
		}
		switch {
		case failure == nil:
			t.attempts.shrank = overflowed
			return t.briefAfterCompaction(ctx)
		case !needed && ctx.Err() == nil:
			t.attempts.cannotSummarise = true
			return nil
		case !errors.Is(failure, NothingToCompact):
			return failure
		}
	}
	return tooLarge(h.Gauge, overflowed)
}

func (t *turn) briefAfterCompaction(ctx context.Context) error {
	if err := t.brief(ctx); err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	return tooLarge(t.gauge(t.target.Model), false)
}

// tooLarge is the error for a request that cannot shrink, unless it may just fit.
func tooLarge(g compact.Gauge, overflowed bool) error {
	if !overflowed && g.Used < g.Window {
		return nil
	}
	return TooLarge.With("used", g.Used, "window", g.Window)
}

// summarise gives the events that end a compaction, whether or not it succeeded.
func (t *turn) summarise(ctx context.Context, h shrinkable) (ending []conversation.Body, err error) {
	compacted := conversation.Compacted{Cut: h.cut}
	err = safely(func() (err error) {
		compacted.Summary, err = h.Summarise(ctx, h.history[:h.cut], t.askPlainly)
		return err
	})
	parts := prompt.Measure(h.system, t.schemasFor(t.target.Model), compacted.Shorten(h.history))
	parts.Messages += h.retold
	after := h.With(parts)
	if err == nil && after.Used >= h.Used {
		err = NothingToCompact
	}
	switch {
	case ctx.Err() != nil:
		return []conversation.Body{conversation.CompactFailed{}}, context.Cause(ctx)
	case err != nil:
		return []conversation.Body{conversation.CompactFailed{Problem: problem.From(err)}}, err
	}
	compacted.Shrinking = conversation.Shrinking{Before: h.Used, After: after.Used, Window: h.Window}
	return []conversation.Body{compacted, after.Context}, nil
}

// askPlainly makes a request that has no tools and is not shown, with little reasoning, and records its cost.
func (t *turn) askPlainly(ctx context.Context, messages []llms.MessageContent, tokens int) (provider.Reply, error) {
	for failed := 1; ; failed++ {
		reply, failure := provider.Generate(ctx, t.target.LLM, provider.Request{Messages: messages, Level: t.target.Model.Quickest()})
		if err := t.pay(tokens, reply); err != nil {
			return reply, err
		}
		wait, again := backoff(failure, failed)
		if !again {
			return reply, failure
		}
		if err := t.retry(ctx, failure, failed, wait); err != nil {
			return reply, err
		}
	}
}
