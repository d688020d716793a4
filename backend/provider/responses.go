package provider

import (
	"net/url"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/model"
)

// responses is OpenAI's Responses API, with nothing stored on the server.
//
// Items go back without their ids. The service refuses reasoning with an id
// unless the item that followed it comes too, which a stopped reply may lack.
type responses struct{ model model.Model }

type responsesSettings struct {
	Model        string          `json:"model"`
	Stream       bool            `json:"stream"`
	Store        bool            `json:"store"`
	Instructions string          `json:"instructions,omitempty"`
	Tools        []responsesTool `json:"tools,omitempty"`
	MaxTokens    int             `json:"max_output_tokens,omitempty"`
	CacheKey     string          `json:"prompt_cache_key,omitempty"`
	Include      []string        `json:"include,omitempty"`
	Reasoning    struct {
		Effort  string `json:"effort,omitempty"`
		Summary string `json:"summary,omitempty"`
	} `json:"reasoning,omitzero"`
}

type responsesTool struct {
	Type        string `json:"type"`
	Name        string `json:"name"`
	Description string `json:"description"`
	Parameters  any    `json:"parameters"`
	Strict      bool   `json:"strict"` // left out, it would make every optional argument required
}

type responsesItem struct {
	Type      string `json:"type"`
	Role      string `json:"role,omitempty"`
	Phase     string `json:"phase,omitempty"`
	Content   []any  `json:"content,omitempty"`
	CallID    string `json:"call_id,omitempty"`
	Name      string `json:"name,omitempty"`
	Arguments string `json:"arguments,omitempty"`
	Output    any    `json:"output,omitempty"`
}

type responsesText struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

func responsesInput(text string) any { return responsesText{"input_text", text} }

func responsesImage(i llms.BinaryContent) any {
	return map[string]string{"type": "input_image", "image_url": dataURL(i), "detail": "auto"}
}

func (responses) route(s *server) *url.URL { return s.url("responses") }

func (responses) field() string { return "input" }

func (p responses) settings(r Request, turns []turn) any {
	s := responsesSettings{Model: p.model.Name, Stream: true, Instructions: instructions(turns), MaxTokens: r.MaxTokens, CacheKey: r.CacheKey}
	for _, t := range r.Tools {
		s.Tools = append(s.Tools, responsesTool{Type: "function", Name: t.Function.Name, Description: t.Function.Description, Parameters: t.Function.Parameters})
	}
	s.Reasoning.Effort = effort(r.Level)
	if reasons(p.model) && r.Level != model.Off {
		s.Reasoning.Summary, s.Include = "auto", []string{"reasoning.encrypted_content"}
	}
	return s
}

func (responses) messages(t turn) []any {
	switch t.role {
	case system:
		return nil
	case assistant:
		return t.render(model.OpenAIResponses,
			func(p part) any {
				return responsesItem{Type: "message", Role: assistant, Phase: p.Tag, Content: []any{responsesText{"output_text", p.text}}}
			},
			func(p part) any {
				return responsesItem{Type: "function_call", CallID: p.call.id, Name: p.call.name, Arguments: p.call.args}
			})
	}
	var items []any
	for _, r := range t.results {
		items = append(items, responsesItem{Type: "function_call_output", CallID: r.ToolCallID, Output: r.content(responsesInput, responsesImage)})
	}
	if t.speaks() {
		items = append(items, responsesItem{Type: "message", Role: user, Content: t.said(responsesInput, responsesImage)})
	}
	return items
}
