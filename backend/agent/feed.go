package agent

import (
	"context"
	"slices"

	"kosmo/backend/conversation"
)

// maxFedOutput is how much of one command's live output a feed carries. Its result still has the end.
const maxFedOutput = 256 << 10

// Feed gives one reader every event from the moment that it was opened.
type Feed struct {
	session *Session
	events  []conversation.Event
	output  int
	ending  bool
}

// Follow opens a feed, which must be closed.
func (s *Session) Follow() *Feed {
	s.mu.Lock()
	defer s.mu.Unlock()
	feed := &Feed{session: s}
	s.feeds = append(s.feeds, feed)
	return feed
}

func (f *Feed) add(events ...conversation.Event) {
	for _, event := range events {
		switch body := event.Body.(type) {
		case conversation.ToolStarted:
			f.output = 0
		case conversation.ToolOutput:
			if f.output += len(body.Text); f.output > maxFedOutput {
				continue
			}
		}
		f.events = append(f.events, event)
	}
}

// Next waits for events. It returns none when ctx has ended, or when the feed
// is finishing, has been read to its end, and nothing is running.
func (f *Feed) Next(ctx context.Context) (events []conversation.Event) {
	s := f.session
	s.changed.Until(ctx, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		events, f.events = f.events, nil
		return len(events) > 0 || (f.ending || s.closed) && s.turn == nil
	})
	return events
}

// Finish makes the feed end once nothing is running.
func (f *Feed) Finish() {
	f.session.mu.Lock()
	defer f.session.mu.Unlock()
	f.ending = true
	f.session.changed.Raise()
}

// Close detaches the feed.
func (f *Feed) Close() {
	s := f.session
	s.mu.Lock()
	defer s.mu.Unlock()
	s.feeds = slices.DeleteFunc(s.feeds, func(other *Feed) bool { return other == f })
}
