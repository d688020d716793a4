package provider

import (
	"encoding/json"
	"net/url"
	"slices"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/model"
)

// anthropic is Anthropic's Messages API.
type anthropic struct{ model model.Model }

type anthropicSettings struct {
	Model     string            `json:"model"`
	Stream    bool              `json:"stream"`
	MaxTokens int               `json:"max_tokens"`
	System    []anthropicBlock  `json:"system,omitempty"`
	Tools     []anthropicTool   `json:"tools,omitempty"`
	Thinking  anthropicThinking `json:"thinking,omitzero"`
	Output    struct {
		Effort model.Level `json:"effort"`
	} `json:"output_config,omitzero"`
}

type anthropicThinking struct {
	Type    string `json:"type"`
	Display string `json:"display,omitempty"`
	Budget  int    `json:"budget_tokens,omitempty"`
}

type anthropicTool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Schema      any    `json:"input_schema"`
	Eager       bool   `json:"eager_input_streaming"`
}

type anthropicMessage struct {
	Role    string `json:"role"`
	Content []any  `json:"content"`
}

type anthropicBlock struct {
	Type    string          `json:"type"`
	Text    string          `json:"text,omitempty"`
	ID      string          `json:"id,omitempty"`
	Name    string          `json:"name,omitempty"`
	Input   json.RawMessage `json:"input,omitempty"`
	CallID  string          `json:"tool_use_id,omitempty"`
	Content any             `json:"content,omitempty"`
	Source  anthropicSource `json:"source,omitzero"`
	Failed  bool            `json:"is_error,omitempty"`
	Cache   *typed          `json:"cache_control,omitempty"`
}

type anthropicSource struct {
	Type string `json:"type"`
	MIME string `json:"media_type"`
	Data []byte `json:"data"`
}

func anthropicText(text string) any { return &anthropicBlock{Type: "text", Text: text} }

func anthropicImage(i llms.BinaryContent) any {
	return &anthropicBlock{Type: "image", Source: anthropicSource{"base64", i.MIMEType, i.Data}}
}

func (anthropic) route(s *server) *url.URL { return s.url("messages") }

func (anthropic) field() string { return "messages" }

func (a anthropic) settings(r Request, turns []turn) any {
	s := anthropicSettings{Model: a.model.Name, Stream: true, MaxTokens: r.MaxTokens}
	if text := instructions(turns); text != "" {
		s.System = []anthropicBlock{{Type: "text", Text: text, Cache: cacheMark()}}
	}
	for _, t := range r.Tools {
		s.Tools = append(s.Tools, anthropicTool{t.Function.Name, t.Function.Description, t.Function.Parameters, true})
	}
	switch {
	case !reasons(a.model):
	case r.Level == model.Off && a.model.Dialect == model.BetweenTools:
		s.Thinking.Type = "between_tools"
	case r.Level == model.Off:
		s.Thinking.Type = "disabled"
	case a.model.Dialect != model.Budget:
		s.Thinking, s.Output.Effort = anthropicThinking{Type: "adaptive", Display: "summarized"}, r.Level
	default:
		// The budget comes out of max_tokens, so some is left for the answer.
		if tokens := min(budget(r.Level), s.MaxTokens*3/4); tokens >= budget(model.Minimal) && mayThink(turns) {
			s.Thinking = anthropicThinking{Type: "enabled", Budget: tokens}
		}
	}
	return s
}

// mayThink is false within a run of calls that began without thinking that can be sent back.
// A model that takes a budget refuses to start thinking there.
func mayThink(turns []turn) bool {
	last := len(turns) - 1
	if last < 0 || len(turns[last].results) == 0 {
		return true
	}
	for i, t := range slices.Backward(turns[:last]) {
		if t.role == user && t.speaks() {
			parts := turns[i+1].parts(model.Anthropic)
			return len(parts) > 0 && parts[0].Kind == reasoningPart
		}
	}
	return false
}

func (anthropic) messages(t turn) []any {
	var blocks []any
	switch t.role {
	case system:
		return nil
	case user:
		if slices.ContainsFunc(t.results, func(r Result) bool { return r.Failed && len(r.Images) > 0 }) {
			t = t.withImagesAfterResults() // an error may hold only text
		}
		for _, r := range t.results {
			blocks = append(blocks, &anthropicBlock{Type: "tool_result", CallID: r.ToolCallID, Content: r.content(anthropicText, anthropicImage), Failed: r.Failed})
		}
		blocks = append(blocks, t.said(anthropicText, anthropicImage)...)
		if last, ok := blocks[len(blocks)-1].(*anthropicBlock); ok && t.cached {
			last.Cache = cacheMark()
		}
	default:
		blocks = t.render(model.Anthropic,
			func(p part) any { return anthropicText(p.text) },
			func(p part) any {
				return anthropicBlock{Type: "tool_use", ID: p.call.id, Name: p.call.name, Input: json.RawMessage(p.call.args)}
			})
	}
	return []any{anthropicMessage{t.role, blocks}}
}
