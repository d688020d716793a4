package conversation

import (
	"cmp"
	"encoding/json"
	"time"

	"kosmo/backend/problem"
)

// TurnStarted opens a turn.
type TurnStarted struct {
	Mode Mode `json:"mode"`
}

// Message delivers what the user wrote to the model, and takes it off the queue.
type Message struct {
	ID          string       `json:"id"`
	Text        string       `json:"text"`
	Attachments []Attachment `json:"attachments,omitempty"`
	Steered     bool         `json:"steered,omitempty"`
}

// Text is a piece of the model's answer.
type Text struct {
	Text string `json:"text"`
}

// Reasoning is a piece of the model's reasoning.
type Reasoning Text

// Replied closes a reply, whose text came before it in pieces.
type Replied struct {
	Calls  []Call          `json:"calls,omitempty"`
	Replay json.RawMessage `json:"replay,omitempty"` // for the same model, under the same Prefix
}

// Used records what one request cost.
type Used struct {
	Model string `json:"model"`
	Spend
}

// TurnEnded closes a turn.
type TurnEnded struct {
	Status  TurnStatus       `json:"status"`
	Error   string           `json:"error,omitempty"` // Problem, in English
	Problem *problem.Problem `json:"problem,omitempty"`
	Facts   Facts            `json:"facts"`
}

func (TurnStarted) Type() string { return "turn.started" }
func (Message) Type() string     { return "message" }
func (Text) Type() string        { return "text" }
func (Reasoning) Type() string   { return "reasoning" }
func (Replied) Type() string     { return "replied" }
func (Retrying) Type() string    { return "retrying" }
func (Used) Type() string        { return "usage" }
func (Context) Type() string     { return "context" }
func (TurnEnded) Type() string   { return "turn.ended" }

func (e TurnStarted) apply(s *State, at time.Time) {
	s.closeReply(Replied{}, at)
	s.Turn = &Turn{Mode: e.Mode, Model: s.Model, Started: at}
	s.Updated, s.CompactProblem = at, nil
	s.sets = append(s.sets, ChangeSet{Number: len(s.sets) + 1, At: at})
}

func (e Message) apply(s *State, at time.Time) {
	s.closeReply(Replied{}, at)
	s.dequeue(e.ID)
	title := Title(e.Text)
	if title == "" && len(e.Attachments) > 0 {
		title = Title(e.Attachments[0].Name)
	}
	s.Title = cmp.Or(s.Title, title)
	if set := s.openSet(); set != nil {
		set.Title = cmp.Or(set.Title, title)
	}
	s.places[len(s.items)] = len(s.past)
	s.tellNews()
	s.History = append(s.History, Exchange{Speaker: User, Text: e.Text, Attachments: e.Attachments, Opening: !e.Steered})
	s.addItem(Item{Kind: UserItem, Text: e.Text, Attachments: e.Attachments, Steered: e.Steered})
}

func (e Text) apply(s *State, at time.Time)      { s.stream(TextItem, e.Text, at) }
func (e Reasoning) apply(s *State, at time.Time) { s.stream(ReasoningItem, e.Text, at) }

func (e Replied) apply(s *State, at time.Time) {
	if len(e.Calls) > 0 {
		s.voidCutReply()
	}
	s.closeReply(e, at)
}

// The cut reply stays until another replaces it, so that Stop meanwhile loses nothing.
func (e Retrying) apply(s *State, at time.Time) {
	s.closeRow(at)
	s.cut = true
	if s.Turn != nil {
		s.Turn.Retry = &e
	}
}

func (e Used) apply(s *State, _ time.Time) {
	s.Spent.Add(e.Spend)
	if s.Turn != nil {
		s.Turn.Facts.Spent.Add(e.Spend)
	}
}

func (e Context) apply(s *State, _ time.Time) { s.Context = e }

func (e TurnEnded) apply(s *State, at time.Time) {
	s.closeReply(Replied{}, at)
	ending := &Ending{Status: e.Status, Mode: s.Mode, Problem: e.Problem, Facts: e.Facts}
	if s.Turn != nil {
		ending.Mode = s.Turn.Mode
	}
	s.addItem(Item{Kind: EndingItem, Ending: ending})
	if set := s.openSet(); set != nil {
		ending.Set, set.end = set.Number, len(s.items)
	}
	s.Turn, s.Question, s.Compacting, s.Updated = nil, nil, false, at
	for i := range s.Queue {
		s.Queue[i].Steering = false
	}
	if e.Status != Done {
		QueuePaused{}.apply(s, at)
	}
}

// closeReply moves the open reply into the history, unless it is empty.
func (s *State) closeReply(e Replied, at time.Time) {
	s.stopRetrying()
	text := s.finishReply(at)
	if text == "" && len(e.Calls) == 0 {
		return
	}
	s.past = append(s.past, Event{at, Text{text}})
	exchange := Exchange{Speaker: Assistant, Text: text, Replay: e.Replay}
	for _, call := range e.Calls {
		s.callIDs[call.ID] = true
		exchange.Calls = append(exchange.Calls, Step{Call: call})
	}
	s.History = append(s.History, exchange)
}

func (s *State) stopRetrying() {
	if s.Turn != nil {
		s.Turn.Retry = nil
	}
}

// JoinPieces makes one piece of two that are both text or both reasoning.
func JoinPieces(first, second Body) (joined Body, ok bool) {
	switch a := first.(type) {
	case Text:
		b, ok := second.(Text)
		return Text{a.Text + b.Text}, ok
	case Reasoning:
		b, ok := second.(Reasoning)
		return Reasoning{a.Text + b.Text}, ok
	}
	return nil, false
}
