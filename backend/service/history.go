package service

import (
	"context"
	"log/slog"
	"math"
	"time"

	"kosmo/backend/conversation"
	"kosmo/backend/history"
	"kosmo/backend/report"
)

// indexDelay keeps indexing away from the app's start, and from the moment when a turn ends.
const indexDelay = 2 * time.Second

// Search finds words in every conversation, ignoring case and accents.
func (s *Service) Search(ctx context.Context, query string) ([]history.Hit, error) {
	summaries, err := s.summaries()
	if err != nil {
		return nil, err
	}
	hits, err := s.index.Search(ctx, query, summaries, s.storedItems)
	return append([]history.Hit{}, hits...), err
}

// storedItems reads the log directly, so that indexing loads no session.
func (s *Service) storedItems(id string) ([]conversation.Item, error) {
	_, events, err := s.host.Store.OpenLog(id)
	return conversation.NewState(id, events, 0).Items(0, math.MaxInt), err
}

// keepIndexed brings the index up to date after each change to the conversations, so that no search waits for that.
func (s *Service) keepIndexed() {
	for indexed := 0; ; {
		s.sidebar.Until(s.ctx, func() bool { return s.sidebar.Version() != indexed })
		select {
		case <-s.ctx.Done():
			return
		case <-time.After(indexDelay):
		}
		indexed = s.sidebar.Version()
		summaries, err := s.summaries()
		if err == nil {
			err = s.index.Refresh(s.ctx, summaries, s.storedItems)
		}
		if err != nil && s.ctx.Err() == nil {
			slog.Warn("cannot index the conversations", "error", err)
		}
	}
}

// Markdown gives a whole conversation as a document.
func (s *Service) Markdown(_ context.Context, id string) (string, error) {
	return read(s, id, report.Markdown)
}
