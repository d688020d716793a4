package conversation

import (
	"maps"
	"slices"
	"time"
)

// Rewound takes the conversation back to just before one of the user's
// messages. The rows from there on stay readable, and the model forgets them.
type Rewound struct {
	Item int `json:"item"`
}

// Stretch is the rows from one index up to, but not including, another.
type Stretch struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// memory is the part of a State that the model's requests and the plan rest on, and that a rewind takes back.
type memory struct {
	History []Exchange // what the model is sent
	Prefix  Prefix     // what comes before History
	Told    Told

	news     []string // for the model, at its next request
	unheard  bool     // the news holds the user's decision on a hold
	files    map[string]*knowledge
	observed map[string]Observation // by label
	guides   []Guided               // the folders' instructions that the model has, the latest last

	past   []Event     // the events that led here, with each reply's text in one piece
	places map[int]int // for each row of the user's, how many of past came before it
}

func newMemory() memory {
	return memory{files: map[string]*knowledge{}, observed: map[string]Observation{}, places: map[int]int{}}
}

func (Rewound) Type() string { return "rewound" }

// The earlier memory is found by folding the events before the message again.
func (e Rewound) apply(s *State, _ time.Time) {
	place, ok := s.places[e.Item]
	if !ok {
		return
	}
	then := NewState(s.ID, s.past[:place], 0)
	then.past, then.places = slices.Clip(s.past[:place]), s.places
	maps.DeleteFunc(then.places, func(item, _ int) bool { return item >= e.Item })
	replaced := s.Plan != nil && (then.Plan == nil || then.Plan.Number != s.Plan.Number)
	if replaced {
		s.revisions = append(s.revisions, s.Plan)
	}
	if then.Plan.InForce() && (replaced || s.Plan == nil || s.Plan.Phase == Dropped || s.Plan.Phase == Proposed) {
		then.changePlan(func(p *Plan) { p.Phase, p.Started = Proposed, 0 }) // going back approves nothing again
	}
	if then.Mode == Planning && s.Mode == Agent && s.Plan != nil && !s.Plan.ApprovedAt.IsZero() && !then.Plan.InForce() {
		s.Mode = Planning // Agent came with an approval that is now left behind
	}
	s.memory, s.Plan, s.Context = then.memory, then.Plan, then.Context
	s.Abandoned = slices.DeleteFunc(slices.Clone(s.Abandoned), func(earlier Stretch) bool { return earlier.From >= e.Item })
	s.Abandoned = append(s.Abandoned, Stretch{e.Item, len(s.items)})
}

// CanRewind reports whether a row is a message of the user's that the model still remembers, if only in a summary.
func (s *State) CanRewind(item int) bool {
	_, ok := s.places[item]
	return ok
}

func (s *State) remember(event Event) {
	switch event.Body.(type) {
	case Text, Reasoning, Retrying, ToolOutput, Rewound, Used, Recorded:
	default:
		s.past = append(s.past, event)
	}
}
