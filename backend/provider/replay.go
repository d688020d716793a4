package provider

import (
	"encoding/json"
	"slices"

	"kosmo/backend/model"
)

// replay is the order of a reply's parts, and what each must carry back. The
// text and the calls are not in it: they come from the message, by position.
type replay struct {
	API   model.API `json:"api"`
	Parts []part    `json:"parts"`
}

type part struct {
	Kind   partKind        `json:"kind"`
	Length int             `json:"length,omitempty"` // of text, in bytes
	Tag    string          `json:"tag,omitempty"`    // goes back with text or a call: a signature or a phase
	Data   json.RawMessage `json:"data,omitempty"`   // reasoning, in the protocol's own form

	text string
	call call
}

type partKind string

const (
	reasoningPart partKind = "reasoning"
	textPart      partKind = "text"
	callPart      partKind = "call"
)

func encodeReplay(api model.API, layout []part) json.RawMessage {
	layout = slices.DeleteFunc(layout, func(p part) bool { return p.Kind == reasoningPart && p.Data == nil })
	if !slices.ContainsFunc(layout, func(p part) bool { return p.Tag != "" || p.Data != nil }) {
		return nil
	}
	data, _ := json.Marshal(replay{api, layout}) // cannot fail: each Data is marshalled JSON
	return data
}

// parts lays out an assistant's turn as the model wrote it. Whatever became of
// the text and calls since, all of them are there once, and reasoning is never last.
func (t turn) parts(api model.API) []part {
	var r replay
	if json.Unmarshal(t.replay, &r) != nil || r.API != api {
		r.Parts = nil
	}
	parts := placeText(r.Parts, t.text())
	calls := t.calls
	for i := range parts {
		if parts[i].Kind == callPart && len(calls) > 0 {
			parts[i].call, calls = calls[0], calls[1:]
		}
	}
	for _, c := range calls {
		parts = append(parts, part{Kind: callPart, call: c})
	}
	parts = slices.DeleteFunc(parts, func(p part) bool {
		return p.Kind != reasoningPart && blank(p.text) && p.call == call{}
	})
	for len(parts) > 0 && parts[len(parts)-1].Kind == reasoningPart {
		parts = parts[:len(parts)-1]
	}
	return parts
}

// placeText shares text among the parts that it came from. If it has changed, it goes whole in one.
func placeText(parts []part, text string) []part {
	rest, fits := text, true
	for i, p := range parts {
		if fits = fits && p.Length >= 0 && p.Length <= len(rest); fits && p.Kind == textPart {
			parts[i].text, rest = rest[:p.Length], rest[p.Length:]
		}
	}
	if fits && rest == "" {
		return parts
	}
	for i := range parts {
		parts[i].text = ""
	}
	first := slices.IndexFunc(parts, func(p part) bool { return p.Kind != reasoningPart })
	if first < 0 {
		first = len(parts)
	}
	if first == len(parts) || parts[first].Kind != textPart {
		parts = slices.Insert(parts, first, part{Kind: textPart})
	}
	parts[first].text = text
	return parts
}

// render words an assistant's parts in order, with the reasoning as it came.
func (t turn) render(api model.API, text, call func(part) any) []any {
	var rendered []any
	for _, p := range t.parts(api) {
		switch p.Kind {
		case reasoningPart:
			rendered = append(rendered, p.Data)
		case textPart:
			rendered = append(rendered, text(p))
		case callPart:
			rendered = append(rendered, call(p))
		}
	}
	return rendered
}

// restore is for the protocols that keep a reply's reasoning in one field. It
// decodes that reasoning into v, and returns the parts that are calls.
func (t turn) restore(api model.API, v any) []part {
	parts := t.parts(api)
	if len(parts) > 0 && parts[0].Kind == reasoningPart {
		_ = json.Unmarshal(parts[0].Data, v) // a damaged replay is as good as none
	}
	return slices.DeleteFunc(parts, func(p part) bool { return p.Kind != callPart })
}
