package provider

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tmc/langchaingo/llms"
)

// The roles, as most protocols name them.
const (
	system    = "system"
	user      = "user"
	assistant = "assistant"
)

// turn is all that one side says before the other speaks. Results are the user's, and precede the text.
type turn struct {
	role    string
	texts   []string
	images  []image
	results []Result
	calls   []call
	replay  json.RawMessage
	cached  bool // ends a prefix that is worth caching
}

type call struct{ id, name, args string }

func (t turn) text() string { return strings.Join(t.texts, "\n\n") }

func (t turn) equal(u turn) bool {
	return t.role == u.role && t.cached == u.cached && slices.Equal(t.texts, u.texts) &&
		slices.EqualFunc(t.images, u.images, image.equal) && slices.EqualFunc(t.results, u.results, Result.equal) &&
		slices.Equal(t.calls, u.calls) && bytes.Equal(t.replay, u.replay)
}

func (r Result) equal(s Result) bool {
	return r.ToolCallResponse == s.ToolCallResponse && r.Failed == s.Failed && slices.EqualFunc(r.Images, s.Images, sameImage)
}

// speaks reports whether the turn has more than calls and results.
func (t turn) speaks() bool { return len(t.texts)+len(t.images) > 0 }

// add appends what u holds, except its reasoning.
func (t *turn) add(u turn) {
	for _, i := range u.images {
		t.images = append(t.images, image{i.BinaryContent, len(t.texts) + i.after})
	}
	t.texts = append(t.texts, u.texts...)
	t.results = append(t.results, u.results...)
	t.calls = append(t.calls, u.calls...)
}

// turnsOf groups messages into turns. It leaves out what services refuse:
// blank text, and a message that holds nothing but reasoning.
func turnsOf(messages []llms.MessageContent) ([]turn, error) {
	turns := make([]turn, 0, len(messages))
	for _, m := range messages {
		t, err := turnOf(m)
		if err != nil {
			return nil, err
		}
		switch last := len(turns) - 1; {
		case !t.speaks() && len(t.results)+len(t.calls) == 0:
		case last >= 0 && turns[last].role == t.role:
			turns[last].add(t)
		default:
			turns = append(turns, t)
		}
	}
	// The cache is written at the last turn and read where the previous request ended.
	for i, t := range turns {
		turns[i].cached = t.role == system || t.role == user && i >= len(turns)-3
	}
	return turns, nil
}

func turnOf(m llms.MessageContent) (turn, error) {
	t := turn{role: user}
	switch m.Role {
	case llms.ChatMessageTypeSystem:
		t.role = system
	case llms.ChatMessageTypeAI:
		t.role = assistant
	}
	for _, part := range m.Parts {
		switch p := part.(type) {
		case llms.TextContent:
			if !blank(p.Text) {
				t.texts = append(t.texts, p.Text)
			}
		case llms.BinaryContent:
			if t.role != user {
				return t, errors.New("only the user's messages can hold images")
			}
			t.images = append(t.images, image{p, len(t.texts)})
		case llms.ToolCall:
			t.calls = append(t.calls, call{p.ID, p.FunctionCall.Name, p.FunctionCall.Arguments})
		case Result:
			if blank(p.Content) {
				p.Content = "(no output)"
			}
			t.results = append(t.results, p)
		case Replay:
			t.replay = p.Data
		default:
			return t, fmt.Errorf("a message cannot hold a %T", part)
		}
	}
	return t, nil
}

func blank(s string) bool { return strings.TrimSpace(s) == "" }

// instructions is the system prompt, for the protocols that take it apart from the messages.
func instructions(turns []turn) string {
	if len(turns) == 0 || turns[0].role != system {
		return ""
	}
	return turns[0].text()
}
