package conversation

import (
	"slices"
	"time"

	"kosmo/backend/problem"
)

// Compacting says that a summary is being written.
type Compacting struct{}

// Compacted puts a summary in place of the history's first Cut exchanges. The transcript keeps them.
type Compacted struct {
	Shrinking
	Summary string `json:"summary"`
	Cut     int    `json:"cut"`
}

// Shrinking is what a compaction did to the context, in tokens.
type Shrinking struct {
	Before int `json:"before"`
	After  int `json:"after"`
	Window int `json:"window"`
}

// CompactFailed says that the history is as it was. There is no Problem if the user stopped it.
type CompactFailed struct {
	Problem *problem.Problem `json:"problem,omitempty"`
}

func (Compacting) Type() string    { return "compacting" }
func (Compacted) Type() string     { return "compacted" }
func (CompactFailed) Type() string { return "compact.failed" }

func (Compacting) apply(s *State, _ time.Time) { s.Compacting, s.CompactProblem = true, nil }

func (e CompactFailed) apply(s *State, _ time.Time) {
	s.stopRetrying()
	s.Compacting, s.CompactProblem = false, e.Problem
}

// The notes on the mode, the plan and the instructions may have been cut, so
// the model counts as not told: the next request has them from the log again.
func (e Compacted) apply(s *State, _ time.Time) {
	s.stopRetrying()
	s.Compacting, s.History = false, e.Shorten(s.History)
	s.Prefix.Fingerprint, s.Told = "", Told{Mode: untold}
	s.forgetPages()
	s.guides = s.guides[max(len(s.guides)-retoldGuides, 0):]
	for _, guide := range s.guides {
		s.news = append(s.news, guide.Note)
	}
	s.addItem(Item{Kind: SummaryItem, Text: e.Summary, Shrank: &e.Shrinking})
}

// retoldGuides is how many folders' instructions are given again. Any other's come with the next call in it.
const retoldGuides = 3

// untold differs from every mode.
const untold Mode = "untold"

// Shorten gives a history as this compaction leaves it: the summary, the latest
// request and what it brought, word for word, and the rest without its reasoning.
func (e Compacted) Shorten(history []Exchange) []Exchange {
	cut := min(max(e.Cut, 0), len(history))
	short := []Exchange{{Speaker: Summariser, Text: e.Summary}}
	for _, exchange := range history[min(LatestRequest(history), cut):cut] {
		if exchange.Speaker == User || exchange.Enclosure {
			short = append(short, exchange)
		}
	}
	short = slices.DeleteFunc(append(short, history[cut:]...), func(e Exchange) bool { return e.Retold })
	for i := range short {
		short[i].Replay = nil
	}
	return short
}

// LatestRequest is the index of the message that opened the latest turn, or the history's length.
func LatestRequest(history []Exchange) int {
	for i, exchange := range slices.Backward(history) {
		if exchange.Opening {
			return i
		}
	}
	return len(history)
}
