package conversation

import (
	"strings"
	"time"
)

// State is a conversation as its events have left it. Applying an event never
// fails, so a log with an unreadable record still folds.
type State struct {
	Status
	memory
	transcript

	version, loaded    int
	callIDs            map[string]bool
	lastJob, lastLabel int
	revisions          []*Plan // all but the one in Status
	sets               []ChangeSet
}

// NewState folds a stored log. Its versions start from base, which must be
// above any version that an earlier State of this conversation reached.
func NewState(id string, events []Event, base int) *State {
	s := &State{
		Status:  Status{Summary: Summary{ID: id, Activity: Idle}, Mode: Agent},
		memory:  newMemory(),
		callIDs: map[string]bool{},
	}
	for _, event := range events {
		s.Apply(event)
	}
	s.version, s.loaded = base, base
	return s
}

// Apply folds one more event.
func (s *State) Apply(event Event) {
	s.version++
	event.Body.apply(s, event.Time)
	s.remember(event)
	switch {
	case s.Question != nil:
		s.Activity = Asking
	case s.Turn != nil || s.Compacting:
		s.Activity = Working
	default:
		s.Activity = Idle
	}
	s.Standing = s.Plan.standing()
}

// Placed puts the conversation in a project: when it is made, and if the folder moves.
type Placed struct {
	Project string `json:"project"`
}

// Marked says whether the conversation has something that the user has not seen.
type Marked struct {
	Unread bool `json:"unread"`
}

// Renamed gives the conversation a title.
type Renamed struct {
	Title string `json:"title"`
}

// ModeChanged sets the mode. A narrower one applies at once, a wider one from the next turn.
type ModeChanged struct {
	Mode Mode `json:"mode"`
}

// ModelChanged sets the model, from the next turn.
type ModelChanged struct {
	Model string `json:"model"`
}

func (Placed) Type() string       { return "placed" }
func (Marked) Type() string       { return "marked" }
func (Renamed) Type() string      { return "renamed" }
func (ModeChanged) Type() string  { return "mode.changed" }
func (ModelChanged) Type() string { return "model.changed" }

func (e Placed) apply(s *State, at time.Time) {
	s.Project = e.Project
	if s.Updated.IsZero() {
		s.Updated = at
	}
}

func (e Marked) apply(s *State, _ time.Time)  { s.Unread = e.Unread }
func (e Renamed) apply(s *State, _ time.Time) { s.Title = e.Title }

func (e ModeChanged) apply(s *State, _ time.Time) {
	s.Mode = e.Mode
	if s.Turn != nil && e.Mode.Narrower(s.Turn.Mode) {
		s.Turn.Mode = e.Mode
	}
}

func (e ModelChanged) apply(s *State, _ time.Time) { s.Model = e.Model }

const titleLength = 60

// Title makes a one-line title out of any text.
func Title(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	title := []rune(strings.Join(strings.Fields(line), " "))
	if len(title) <= titleLength {
		return string(title)
	}
	return strings.TrimSpace(string(title[:titleLength-1])) + "…"
}
