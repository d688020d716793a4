package roster

import (
	"cmp"
	"slices"
	"strings"

	"kosmo/backend/model"
	"kosmo/backend/provider"
)

// catalogModel is the part of models.dev's schema that Kosmo uses.
type catalogModel struct {
	Name      string `json:"name,omitempty"`
	Family    string `json:"family,omitempty"`
	ToolCall  *bool  `json:"tool_call,omitempty"`
	Reasoning *bool  `json:"reasoning,omitempty"`
	Options   []struct {
		Type   string   `json:"type"`
		Values []string `json:"values,omitempty"`
	} `json:"reasoning_options,omitempty"`
	Modalities struct {
		Input  []string `json:"input,omitempty"`
		Output []string `json:"output,omitempty"`
	} `json:"modalities,omitzero"`
	Limit struct {
		Context int `json:"context,omitempty"`
		Input   int `json:"input,omitempty"`
		Output  int `json:"output,omitempty"`
	} `json:"limit,omitzero"`
	Cost struct {
		Input      *float64 `json:"input,omitempty"`
		Output     *float64 `json:"output,omitempty"`
		CacheRead  *float64 `json:"cache_read,omitempty"`
		CacheWrite *float64 `json:"cache_write,omitempty"`
	} `json:"cost,omitzero"`
}

func (c catalogModel) chats() bool {
	text := func(kinds []string) bool { return len(kinds) == 0 || slices.Contains(kinds, "text") }
	return text(c.Modalities.Input) && text(c.Modalities.Output) && !strings.Contains(c.Family, "embed")
}

func (c catalogModel) facts(s source) provider.Listed {
	// Where input has a limit of its own, that is the room for a conversation.
	facts := provider.Listed{Label: c.Name, Tools: c.ToolCall, Context: cmp.Or(c.Limit.Input, c.Limit.Context), MaxOutput: c.Limit.Output}
	if len(c.Modalities.Input) > 0 {
		facts.Images = new(slices.Contains(c.Modalities.Input, "image"))
	}
	if cost := c.Cost; cost.Input != nil && cost.Output != nil {
		facts.Price = &model.Price{
			Input: *cost.Input, Output: *cost.Output,
			Cached: *cmp.Or(cost.CacheRead, cost.Input), CacheWrite: *cmp.Or(cost.CacheWrite, cost.Input),
		}
	}
	switch {
	case c.Reasoning == nil:
	case *c.Reasoning:
		facts.Reasoning = model.Adjustable
		facts.Levels, facts.Dialect = c.levels(s)
	default:
		facts.Reasoning = model.NoReasoning
	}
	return facts
}

// levels offers only what Kosmo knows how to send to this provider.
func (c catalogModel) levels(s source) (levels []model.Level, dialect model.Dialect) {
	var effort, budget bool
	for _, option := range c.Options {
		switch option.Type {
		case "effort":
			effort = true
			for _, value := range option.Values {
				if value == "none" {
					value = string(model.Off)
				}
				levels = append(levels, model.Level(value))
			}
		case "toggle":
			if s.hosted { // other servers each have a switch of their own
				levels = append(levels, model.Off)
			}
		case "budget_tokens":
			budget = s.api == model.Anthropic || s.api == model.Gemini
		}
	}
	if budget && !effort {
		levels, dialect = append(levels, model.Low, model.Medium, model.High), model.Budget
	}
	return model.Offer(levels)[1:], dialect
}
