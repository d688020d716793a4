package conversation

import (
	"encoding/json"
	"slices"
	"time"
)

// Speaker is who an exchange comes from.
type Speaker int

// The speakers.
const (
	User Speaker = iota
	Assistant
	Kosmo      // a note to the model
	Summariser // stands for what compaction took out
)

// Exchange is one entry of the model's history. A reply's calls and their
// results are one entry, so nothing can come between them.
type Exchange struct {
	Speaker     Speaker
	Text        string
	Replay      json.RawMessage
	Calls       []Step
	Attachments []Attachment
	Retold      bool // a note that is written afresh after each compaction
	Enclosure   bool // a note with something that the user's message named or brought
	Opening     bool // the user's message that opened a turn
}

// Step is a call and what has come of it.
type Step struct {
	Call
	Started bool
	Result  *Result // nil until it has finished
}

// Prefix fixes what precedes the history in every request. Reasoning from
// before it is bound to another prefix or model, and is no longer sent.
type Prefix struct {
	Fingerprint  string `json:"fingerprint"` // of the model, the built-in prompt and the tools
	System       string `json:"system"`
	Instructions string `json:"instructions,omitempty"` // the hash of those within System
}

// Told is what the model has been told of the things that can change under it.
type Told struct {
	Mode         Mode   `json:"mode"`
	Instructions string `json:"instructions,omitempty"`
	Plan         string `json:"plan,omitempty"` // its Key
}

// Notice is news for the model. It joins the history before the next request,
// never while a reply is on its way.
type Notice struct {
	Text string `json:"text"`
}

// Guided gives the model the instructions of a folder that it has come to work in.
type Guided struct {
	Name string `json:"name"`
	Note string `json:"note"`
}

// Enclosed gives the model something that the user's message named or brought: a file, the diff or a skill.
type Enclosed struct {
	Result
}

// Briefed adds the waiting news, and Notes on what has changed, to the history: before a message that has had no reply.
type Briefed struct {
	Told
	Notes []string `json:"notes,omitempty"`
}

func (Prefix) Type() string   { return "prefix" }
func (Guided) Type() string   { return "guided" }
func (Enclosed) Type() string { return "enclosed" }
func (Notice) Type() string   { return "notice" }
func (Briefed) Type() string  { return "briefed" }

func (e Prefix) apply(s *State, _ time.Time) {
	s.Prefix, s.Told.Instructions = e, e.Instructions
	if s.Told.Mode == "" {
		s.Told.Mode = Agent // as the system prompt says
	}
	for i := range s.History {
		s.History[i].Replay = nil
	}
}

func (e Notice) apply(s *State, _ time.Time) { s.news = append(s.news, e.Text) }

func (e Guided) apply(s *State, _ time.Time) {
	s.guides = append(slices.DeleteFunc(s.guides, func(g Guided) bool { return g.Name == e.Name }), e)
	s.news = append(s.news, e.Note)
}

func (e Enclosed) apply(s *State, _ time.Time) {
	s.History = append(s.History, Exchange{Speaker: Kosmo, Text: e.Output, Attachments: e.Images, Enclosure: true})
	s.learn(e.Result)
}

// HasGuide reports whether the model has this version of a folder's instructions.
func (s *State) HasGuide(guide Guided) bool { return slices.Contains(s.guides, guide) }

// Unopened lists the user's latest messages that have had neither a reply nor their enclosures.
func (s *State) Unopened() (messages []Exchange) {
	for _, exchange := range slices.Backward(s.History) {
		if exchange.Speaker == Assistant || exchange.Enclosure {
			break
		}
		if exchange.Speaker == User {
			messages = slices.Insert(messages, 0, exchange)
		}
	}
	return messages
}

func (e Briefed) apply(s *State, _ time.Time) {
	s.Told = e.Told
	last := len(s.History) - 1
	s.tellNews()
	for _, text := range e.Notes {
		s.History = append(s.History, Exchange{Speaker: Kosmo, Text: text, Retold: true})
	}
	if last >= 0 && s.History[last].Speaker == User { // small models answer whatever they read last
		s.History = append(append(s.History[:last:last], s.History[last+1:]...), s.History[last])
	}
}

// HasNews reports whether a Notice has yet to reach the history.
func (s *State) HasNews() bool { return len(s.news) > 0 }

func (s *State) tellNews() {
	for _, text := range s.news {
		s.History = append(s.History, Exchange{Speaker: Kosmo, Text: text})
	}
	s.news, s.unheard = nil, false
}

// HasCall reports whether a call has used this id.
func (s *State) HasCall(id string) bool { return s.callIDs[id] }

// LastCalls gives the calls of the latest exchange. Only they can be unfinished.
func (s *State) LastCalls() []Step {
	if len(s.History) == 0 {
		return nil
	}
	return s.History[len(s.History)-1].Calls
}

func (s *State) step(id string) *Step {
	steps := s.LastCalls()
	for i := range steps {
		if steps[i].ID == id {
			return &steps[i]
		}
	}
	return nil
}

// ModelSpokeLast reports whether the history ends in a reply that nothing answers.
func (s *State) ModelSpokeLast() bool {
	return len(s.History) > 0 && s.History[len(s.History)-1].Speaker == Assistant && len(s.LastCalls()) == 0
}
