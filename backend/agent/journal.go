package agent

import (
	"log/slog"
	"time"

	"kosmo/backend/conversation"
	"kosmo/backend/store"
)

// flushDelay keeps what is shown and not yet stored under 250 ms old, with time for the write.
const flushDelay = 150 * time.Millisecond

// journal is a session's way to its log. The methods in this file need the session's lock.
type journal struct {
	log      *store.Log
	unstored []conversation.Event // applied already; they go first in the next write
	unfed    []conversation.Event // those among them that feeds get only once they are stored
	flusher  *time.Timer
	indexed  conversation.Summary
}

// commit stores events and then applies them. If they cannot be stored, nothing happens.
func (s *Session) commit(bodies ...conversation.Body) error {
	shown := len(s.unstored)
	events := s.unstored
	for _, body := range bodies {
		events = append(events, stamp(body))
	}
	if len(events) == 0 {
		return nil
	}
	if err := s.log.Append(events); err != nil {
		return err
	}
	s.unstored = nil
	s.feed()
	for _, event := range events[shown:] {
		s.apply(event)
	}
	return nil
}

// settle commits what has happened whether or not it can be stored, such as a
// turn's end. If the disk refuses it now, the next write takes it along, or reports the fault.
func (s *Session) settle(bodies ...conversation.Body) {
	err := s.commit(bodies...)
	if err == nil {
		return
	}
	slog.Error("cannot store events", "conversation", s.state.ID, "error", err)
	for _, body := range bodies {
		event := stamp(body)
		s.apply(event)
		s.unstored = append(s.unstored, event)
	}
}

// stream shows a piece of a reply at once, and stores it soon, joined to its neighbours.
func (s *Session) stream(piece conversation.Body) {
	event := stamp(piece)
	s.apply(event)
	if n := len(s.unstored); n > 0 {
		if joined, ok := conversation.JoinPieces(s.unstored[n-1].Body, piece); ok {
			s.unstored[n-1].Body = joined
			return
		}
	}
	s.storeSoon(event)
}

// stage is for events on which nothing acts before the next commit, so that they can share its wait for the disk.
func (s *Session) stage(bodies ...conversation.Body) {
	for _, body := range bodies {
		event := stamp(body)
		s.unfed = append(s.unfed, event)
		s.fold(event)
		s.storeSoon(event)
	}
}

func (s *Session) storeSoon(event conversation.Event) {
	s.unstored = append(s.unstored, event)
	if s.flusher == nil {
		s.flusher = time.AfterFunc(flushDelay, s.flush)
	}
}

// flush takes the lock itself.
func (s *Session) flush() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.flusher != nil {
		s.flusher.Stop()
		s.flusher = nil
	}
	s.settle()
}

func (s *Session) apply(event conversation.Event) {
	s.feed(event)
	s.fold(event)
}

// feed keeps the order of events: any that were staged go first.
func (s *Session) feed(events ...conversation.Event) {
	for _, feed := range s.feeds {
		feed.add(s.unfed...)
		feed.add(events...)
	}
	s.unfed = nil
	s.changed.Raise()
}

func (s *Session) fold(event conversation.Event) {
	s.state.Apply(event)
	if s.state.Summary != s.indexed {
		s.index(s.state.Summary)
	}
	switch event.Body.(type) {
	case conversation.ToolStarted, conversation.Used, conversation.PlanProposed:
		s.host.OnProgress()
	}
	s.changed.Raise()
}

func (s *Session) index(summary conversation.Summary) {
	stored, next := s.indexed, summary
	stored.Activity, next.Activity = conversation.Idle, conversation.Idle // nothing runs after a restart
	if stored != next {
		if err := s.host.Store.SaveSummary(next); err != nil {
			slog.Error("cannot store a summary", "conversation", summary.ID, "error", err)
		}
	}
	s.indexed = summary
	s.host.OnSummary(summary)
}

func stamp(body conversation.Body) conversation.Event {
	return conversation.Event{Time: time.Now().Truncate(time.Millisecond), Body: body}
}
