package conversation

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Observation is a labelled result: something that Kosmo saw, and that a plan can cite.
type Observation struct {
	Result
	At time.Time
}

// LabelLine is the line that heads a labelled result.
func LabelLine(label string) string { return "[" + label + "]\n" }

// Label is the label with a number.
func Label(number int) string { return "E" + strconv.Itoa(number) }

// LastLabel is the highest number that a label has had.
func (s *State) LastLabel() int { return s.lastLabel }

// Observation finds what a label stands for, also when compaction has taken it out of the history.
func (s *State) Observation(label string) (Observation, bool) {
	observation, ok := s.observed[label]
	return observation, ok
}

// AfterOwnEdits gives the hash that the model's own edits have made of a version of a file.
func (s *State) AfterOwnEdits(path, hash string) string {
	if known := s.files[path]; known != nil && slices.Contains(known.earlier, hash) {
		return known.Hash
	}
	return hash
}

func (s *State) observe(e ToolFinished, at time.Time) {
	number, err := strconv.Atoi(strings.TrimPrefix(e.Label, "E"))
	if err != nil {
		return
	}
	e.Output = strings.TrimPrefix(e.Output, LabelLine(e.Label))
	s.observed[e.Label], s.lastLabel = Observation{e.Result, at}, max(s.lastLabel, number)
}
