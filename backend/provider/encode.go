package provider

import (
	"bytes"
	"cmp"
	"encoding/json"

	"kosmo/backend/model"
)

const bytesPerToken = 3 // low, to err on the side of fitting

// encodedTurn is a turn with its messages as JSON, each followed by a comma.
type encodedTurn struct {
	turn
	json []byte
}

// encode builds a request's body.
func (a *adapter) encode(p protocol, r Request) ([]byte, error) {
	turns, err := turnsOf(r.Messages)
	if err != nil {
		return nil, err
	}
	encoded, err := a.encodeTurns(p, turns)
	if err != nil {
		return nil, err
	}
	size, weight := 0, preambleSize(r, turns)
	for _, t := range encoded {
		size, weight = size+len(t.json), weight+t.weight()
	}
	r.MaxTokens = a.outputLimit(r.MaxTokens, weight)
	if r.Level == model.Auto || !reasons(a.model) {
		r.Level = ""
	}
	settings, err := marshal(p.settings(r, turns))
	if err != nil {
		return nil, err
	}

	opening := `,"` + p.field() + `":[`
	body := make([]byte, 0, len(settings)+len(opening)+size)
	body = append(append(body, bytes.TrimSuffix(settings, []byte("},"))...), opening...)
	for _, t := range encoded {
		body = append(body, t.json...)
	}
	return append(bytes.TrimSuffix(body, []byte(",")), "]}"...), nil
}

// encodeTurns reuses the last request's work, as a history mostly just grows.
func (a *adapter) encodeTurns(p protocol, turns []turn) ([]encodedTurn, error) {
	last := *cmp.Or(a.last.Load(), new([]encodedTurn))
	encoded := make([]encodedTurn, len(turns))
	for i, t := range turns {
		if i < len(last) && t.equal(last[i].turn) {
			encoded[i] = last[i]
			continue
		}
		data, err := marshal(p.messages(t)...)
		if err != nil {
			return nil, err
		}
		encoded[i] = encodedTurn{t, data}
	}
	a.last.Store(&encoded)
	return encoded, nil
}

// marshal encodes values, each followed by a comma. Code is full of <, > and &, so they are left unescaped.
func marshal(values ...any) ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false)
	for _, v := range values {
		if err := encoder.Encode(v); err != nil {
			return nil, err
		}
		buffer.Bytes()[buffer.Len()-1] = ',' // in place of the encoder's newline
	}
	return buffer.Bytes(), nil
}

// outputLimit is the most tokens to ask for after a prompt of the given size
// in bytes, or 0 to leave that to the server. Some servers refuse a limit that
// would not fit in the window together with the prompt.
func (a *adapter) outputLimit(asked, size int) int {
	const (
		plenty = 64_000
		modest = 16_000 // within the limit of every current model
	)
	m := a.model
	if asked > 0 {
		return min(asked, cmp.Or(m.MaxOutput, asked))
	}
	if a.endpoint.API == model.Anthropic { // which requires a limit
		m.MaxOutput = cmp.Or(m.MaxOutput, modest)
	}
	return min(m.MaxOutput, plenty, max(m.Context-size/bytesPerToken, m.Context/8))
}

// preambleSize is about how many bytes the system prompt and the tools take.
func preambleSize(r Request, turns []turn) int {
	const wrapping = 100
	size := len(instructions(turns))
	for _, t := range r.Tools {
		schema, _ := t.Function.Parameters.(json.RawMessage)
		size += wrapping + len(t.Function.Description) + len(schema)
	}
	return size
}

// reasons reports whether a model is to be sent reasoning fields.
func reasons(m model.Model) bool {
	return m.Reasoning == model.Adjustable || m.Reasoning == model.AlwaysReasoning
}

// effort is a level in OpenAI's words.
func effort(level model.Level) string {
	if level == model.Off {
		return "none"
	}
	return string(level)
}

// budget is a level as a number of tokens, for the models that take one.
func budget(level model.Level) int {
	switch level {
	case model.Minimal:
		return 1024
	case model.Low:
		return 2048
	case model.Medium:
		return 8192
	case model.High:
		return 16384
	case model.XHigh, model.Max:
		return 24576 // the most that every such model takes
	default:
		return 0
	}
}

// typed is an object that has only a type.
type typed struct {
	Type string `json:"type"`
}

// cacheMark ends a prefix that the service should cache.
func cacheMark() *typed { return &typed{"ephemeral"} }
