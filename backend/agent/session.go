package agent

import (
	"context"
	"crypto/rand"
	"errors"
	"maps"
	"strings"
	"sync"
	"time"

	"kosmo/backend/beacon"
	"kosmo/backend/conversation"
)

// Session is the one owner of a conversation. Its methods are safe for
// concurrent use, and what they acknowledge has been stored.
type Session struct {
	host    *Host
	id      string
	changed beacon.Beacon
	life    context.Context // ends at Close
	endLife context.CancelFunc
	workers sync.WaitGroup // the turn, and the watches on jobs and evidence

	mu    sync.Mutex // guards the rest, and is never held while waiting on a model, a tool or the user
	state *conversation.State
	journal
	vigil
	turn         *turn            // also set, with no turn in the state, during a compaction that the user asked for
	tools        toolbox          // those of the latest request; only a turn sets them
	lastRecorded chan struct{}    // closes when the latest turn's changes have been recorded
	unrecorded   int              // how many turns are running or being recorded
	terms        map[string]Terms // by queued message
	jobs         map[int]job
	feeds        []*Feed
	closed       bool
}

// Create starts a conversation in a project.
func Create(host *Host, id, project string) (*Session, error) {
	s := newSession(host, id, nil)
	s.log = host.Store.NewLog(id)
	return s, s.Place(project)
}

// Open loads a conversation. Whatever a crash left running is ended, as by Stop.
func Open(host *Host, id string) (*Session, error) {
	log, events, err := host.Store.OpenLog(id)
	if err != nil {
		return nil, err
	}
	s := newSession(host, id, events)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log, s.indexed = log, s.state.Summary
	s.recoverFromCrash()
	return s, nil
}

func newSession(host *Host, id string, events []conversation.Event) *Session {
	state := conversation.NewState(id, events, int(time.Now().UnixMicro()))
	s := &Session{host: host, id: id, lastRecorded: make(chan struct{}), state: state, terms: map[string]Terms{}, jobs: map[int]job{}}
	close(s.lastRecorded)
	s.life, s.endLife = context.WithCancel(context.Background())
	return s
}

// NewID makes an id for a conversation, a message or a question.
func NewID() string { return strings.ToLower(rand.Text()[:12]) }

// Close stops the turn and the jobs, and waits until that is stored.
func (s *Session) Close() {
	s.mu.Lock()
	s.closed = true
	s.stop(errStopped)
	s.endLife()
	for _, job := range s.jobs {
		job.process.Stop()
	}
	s.mu.Unlock()
	s.workers.Wait()
	s.flush()
	s.changed.Raise()
}

// Resting reports whether closing the session would interrupt nothing.
func (s *Session) Resting() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.unrecorded == 0 && len(s.state.Jobs) == 0 && len(s.feeds) == 0 && len(s.unstored) == 0 && s.watch == nil
}

// command carries out one of the user's commands under the lock.
func (s *Session) command(do func() error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return Closed
	}
	return do()
}

// afterStop is command for what must find a stopped turn ended, and not still ending.
func (s *Session) afterStop(do func() error) error {
	s.changed.Until(s.life, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.turn == nil || !s.turn.stopped
	})
	return s.command(do)
}

// Read calls look with the state, which it must neither change nor keep.
func (s *Session) Read(look func(*conversation.State)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	look(s.state)
}

// Summary is the conversation's line in a list.
func (s *Session) Summary() conversation.Summary {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state.Summary
}

// View waits, for at most beacon.Patience, for a version other than since, and gives what has changed.
func (s *Session) View(ctx context.Context, since int) (view conversation.View) {
	ctx, cancel := context.WithTimeout(ctx, beacon.Patience)
	defer cancel()
	s.changed.Until(ctx, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		view = s.state.View(since)
		return view.Version != since || s.closed
	})
	return view
}

// Place puts the conversation in a project folder, from the next turn.
func (s *Session) Place(project string) error {
	return s.command(func() error { return s.commit(conversation.Placed{Project: project}) })
}

// Rename sets the title. An empty one changes nothing.
func (s *Session) Rename(title string) error {
	if title = conversation.Title(title); title == "" {
		return nil
	}
	return s.command(func() error { return s.commit(conversation.Renamed{Title: title}) })
}

// MarkRead says that the user has seen what there is.
func (s *Session) MarkRead() error {
	return s.command(func() error {
		if !s.state.Unread {
			return nil
		}
		return s.commit(conversation.Marked{})
	})
}

// SetModel sets the model, from the next turn.
func (s *Session) SetModel(id string) error {
	return s.command(func() error {
		if id == s.state.Model {
			return nil
		}
		return s.commit(conversation.ModelChanged{Model: id})
	})
}

// SetMode sets the mode. A narrower one applies at once, even to a call that is being asked about.
func (s *Session) SetMode(mode conversation.Mode) error {
	if !mode.Valid() {
		return BadMode.With("mode", mode)
	}
	return s.command(func() error {
		if mode == s.state.Mode {
			return nil
		}
		narrows := s.state.Turn != nil && mode.Narrower(s.state.Turn.Mode)
		err := s.commit(conversation.ModeChanged{Mode: mode})
		if err == nil && narrows {
			s.withdraw()
		}
		return err
	})
}

// Stop interrupts the running turn, if there is one.
func (s *Session) Stop() error {
	return s.command(func() error {
		s.stop(errStopped)
		return nil
	})
}

// Leave says that a terminal has gone. Its turn and jobs stop, and its terms hold no longer.
func (s *Session) Leave(terminal string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.terms, func(_ string, terms Terms) bool { return terms.Terminal == terminal })
	for _, job := range s.jobs {
		if job.terminal == terminal && job.process.Exit() < 0 {
			job.process.Stop()
		}
	}
	if s.turn != nil && s.turn.terms.Terminal == terminal {
		s.stop(errStopped)
	}
}

var errStopped = errors.New("stopped by the user")

// stop ends the turn: as interrupted for errStopped, and as failed for any other cause.
func (s *Session) stop(cause error) {
	if s.turn != nil {
		s.turn.stopped = true
		s.turn.cancel(cause)
		s.withdraw()
	}
}
