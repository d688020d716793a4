package conversation

import (
	"cmp"
	"slices"
	"time"
)

// MessageQueued holds a message for a later turn.
type MessageQueued struct {
	ID          string       `json:"id"`
	Text        string       `json:"text"`
	Attachments []Attachment `json:"attachments,omitempty"`
}

// MessageEdited changes a queued message's text.
type MessageEdited MessageQueued

// MessageRemoved drops a queued message.
type MessageRemoved struct {
	ID string `json:"id"`
}

// MessageSteered marks a queued message for the running turn. It stays in the
// queue until a Message delivers it, so no timing can lose or double it.
type MessageSteered MessageRemoved

// QueuePaused keeps queued messages from starting turns.
type QueuePaused struct{}

// QueueResumed lets them go on.
type QueueResumed struct{}

func (MessageQueued) Type() string  { return "message.queued" }
func (MessageEdited) Type() string  { return "message.edited" }
func (MessageRemoved) Type() string { return "message.removed" }
func (MessageSteered) Type() string { return "message.steered" }
func (QueuePaused) Type() string    { return "queue.paused" }
func (QueueResumed) Type() string   { return "queue.resumed" }

func (e MessageQueued) apply(s *State, _ time.Time) {
	s.Queue = append(s.Queue, Queued{ID: e.ID, Text: e.Text, Attachments: e.Attachments})
}

func (e MessageEdited) apply(s *State, _ time.Time) {
	if i := s.queuedAt(e.ID); i >= 0 {
		s.Queue[i].Text = e.Text
	}
}

func (e MessageRemoved) apply(s *State, _ time.Time) { s.dequeue(e.ID) }

// Steered messages move to the head, in the order in which they were steered.
func (e MessageSteered) apply(s *State, _ time.Time) {
	i := s.queuedAt(e.ID)
	if i < 0 {
		return
	}
	s.Queue[i].Steering = true
	rank := map[bool]int{true: 0, false: 1}
	slices.SortStableFunc(s.Queue, func(a, b Queued) int { return cmp.Compare(rank[a.Steering], rank[b.Steering]) })
}

func (QueuePaused) apply(s *State, _ time.Time)  { s.Paused = len(s.Queue) > 0 }
func (QueueResumed) apply(s *State, _ time.Time) { s.Paused = false }

// IsQueued reports whether a message is still waiting.
func (s *State) IsQueued(id string) bool { return s.queuedAt(id) >= 0 }

// Steering reports whether a message waits to join the running turn.
func (s *State) Steering() bool { return len(s.Queue) > 0 && s.Queue[0].Steering }

func (s *State) queuedAt(id string) int {
	return slices.IndexFunc(s.Queue, func(q Queued) bool { return q.ID == id })
}

func (s *State) dequeue(id string) {
	if i := s.queuedAt(id); i >= 0 {
		s.Queue = slices.Delete(s.Queue, i, i+1)
	}
	s.Paused = s.Paused && len(s.Queue) > 0
}
