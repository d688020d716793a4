// Package conversation is Kosmo's vocabulary. A conversation is an append-only
// list of events, and State is the one fold over them: the screen, the model's
// request and recovery after a restart all read it. The package does no I/O.
package conversation

import (
	"encoding/json"
	"fmt"
	"reflect"
	"sync"
	"time"

	fastjson "github.com/segmentio/encoding/json" // opening a conversation is mostly decoding
)

// Event is one thing that happened in a conversation.
type Event struct {
	Time time.Time
	Body Body
}

// Body is an event's content. Its type's name and its JSON are stored, and
// printed for scripts: add to them, but rename nothing.
type Body interface {
	Type() string
	apply(s *State, at time.Time)
}

var bodyTypes = sync.OnceValue(func() map[string]reflect.Type {
	types := map[string]reflect.Type{}
	for _, body := range []Body{
		Placed{}, Marked{}, Renamed{}, ModeChanged{}, ModelChanged{},
		MessageQueued{}, MessageEdited{}, MessageRemoved{}, MessageSteered{}, QueuePaused{}, QueueResumed{},
		TurnStarted{}, Message{}, Text{}, Reasoning{}, Replied{}, Retrying{}, Used{}, Context{}, TurnEnded{},
		ToolStarted{}, ToolOutput{}, ToolFinished{}, JobStarted{}, JobEnded{},
		Question{}, Answered{}, Withdrawn{},
		Rewound{}, Recorded{}, Undone{},
		Prefix{}, Notice{}, Guided{}, Enclosed{}, Briefed{}, Compacting{}, Compacted{}, CompactFailed{},
		PlanProposed{}, PlanApproved{}, PlanDropped{}, StepMarked{}, StepWorked{}, PathAllowed{}, HoldResolved{},
		EvidenceChanged{}, EvidenceMoved{}, EvidenceRerun{},
	} {
		types[body.Type()] = reflect.TypeOf(body)
	}
	return types
})

// DecodeBody reads the JSON of a body of the named type.
func DecodeBody(name string, data []byte) (Body, error) {
	bodyType, ok := bodyTypes()[name]
	if !ok {
		return nil, fmt.Errorf("unknown event type %q", name)
	}
	body := reflect.New(bodyType)
	if err := fastjson.Unmarshal(data, body.Interface()); err != nil {
		return nil, fmt.Errorf("%s event: %w", name, err)
	}
	return body.Elem().Interface().(Body), nil
}

type envelope struct {
	Type string    `json:"type"`
	Time time.Time `json:"time"`
}

// MarshalJSON gives one flat object: the type, the time and the body's fields.
func (e Event) MarshalJSON() ([]byte, error) {
	return JoinObjects(envelope{e.Body.Type(), e.Time}, e.Body)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (e *Event) UnmarshalJSON(data []byte) error {
	var head envelope
	if err := json.Unmarshal(data, &head); err != nil {
		return err
	}
	body, err := DecodeBody(head.Type, data)
	*e = Event{head.Time, body}
	return err
}

// JoinObjects encodes the fields of head, which must have some, and of rest as one JSON object.
func JoinObjects(head, rest any) ([]byte, error) {
	joined, err := json.Marshal(head)
	if err != nil {
		return nil, err
	}
	more, err := json.Marshal(rest)
	if err != nil || len(more) == len("{}") {
		return joined, err
	}
	joined[len(joined)-1] = ','
	return append(joined, more[1:]...), nil
}
