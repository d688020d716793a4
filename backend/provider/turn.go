package provider

import (
	"bytes"
	"encoding/json"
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
	results []Result
	calls   []call
	replay  json.RawMessage
	cached  bool // ends a prefix that is worth caching
}

type call struct{ id, name, args string }

func (t turn) text() string { return strings.Join(t.texts, "\n\n") }

func (t turn) equal(u turn) bool {
	return t.role == u.role && t.cached == u.cached && slices.Equal(t.texts, u.texts) &&
		slices.Equal(t.results, u.results) && slices.Equal(t.calls, u.calls) && bytes.Equal(t.replay, u.replay)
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
		case len(t.texts)+len(t.results)+len(t.calls) == 0:
		case last >= 0 && turns[last].role == t.role:
			turns[last].texts = append(turns[last].texts, t.texts...)
			turns[last].results = append(turns[last].results, t.results...)
			turns[last].calls = append(turns[last].calls, t.calls...)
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
