package app

import (
	"context"
	"slices"
	"sync"

	"kosmo/backend/beacon"
	"kosmo/backend/problem"
)

// Signal is something that a window wants of its page.
type Signal struct {
	Version      int              `json:"version"`
	Kind         SignalKind       `json:"kind"`
	Conversation string           `json:"conversation,omitempty"`
	Problem      *problem.Problem `json:"problem,omitempty"`
}

// SignalKind is what a signal asks for.
type SignalKind string

// The signals.
const (
	NoSignal         SignalKind = ""
	OpenConversation SignalKind = "open"
	ConfirmQuit      SignalKind = "confirmQuit"
	Focus            SignalKind = "focus"
	ShowProblem      SignalKind = "problem"
)

// signals keeps each signal until the page shows that it has had it, by asking
// for the one after. So a page that loads late, or again, gets just those that nobody has acted on.
type signals struct {
	sent beacon.Beacon

	mu      sync.Mutex
	last    int
	pending []Signal
}

func (s *signals) send(signal Signal) {
	s.mu.Lock()
	s.last++
	signal.Version = s.last
	s.pending = append(s.pending, signal)
	s.mu.Unlock()
	s.sent.Raise()
}

// after waits for the signal that follows a version. If none comes, it gives that version and no kind.
func (s *signals) after(ctx context.Context, version int) Signal {
	ctx, cancel := context.WithTimeout(ctx, beacon.Patience)
	defer cancel()
	next := Signal{Version: version}
	s.sent.Until(ctx, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.pending = slices.DeleteFunc(s.pending, func(had Signal) bool { return had.Version <= version }); len(s.pending) > 0 {
			next = s.pending[0]
		}
		return len(s.pending) > 0
	})
	return next
}
