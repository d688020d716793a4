package conversation

import "slices"

// Mode sets how much Kosmo may do of its own accord.
type Mode string

// The modes.
const (
	Chat     Mode = "chat"  // reads and answers
	Planning Mode = "plan"  // also runs commands, with permission, and proposes plans
	Agent    Mode = "agent" // also changes files
)

var modesByWidth = []Mode{Chat, Planning, Agent}

// Valid reports whether m is one of the modes.
func (m Mode) Valid() bool { return slices.Contains(modesByWidth, m) }

// Narrower reports whether m allows less than other.
func (m Mode) Narrower(other Mode) bool {
	return slices.Index(modesByWidth, m) < slices.Index(modesByWidth, other)
}
