// Package model says what a model can do and what it costs. One record drives
// both the controls on screen and the request on the wire.
package model

import "kosmo/backend/conversation"

// Model is the capability record of one model.
type Model struct {
	ID       string `json:"id"` // "PROVIDER/NAME"; NAME may hold more slashes
	Provider string `json:"provider"`
	Name     string `json:"name"`  // as the wire knows it
	Label    string `json:"label"` // as people know it

	Tools     bool `json:"tools"`
	Images    bool `json:"images"`
	Context   int  `json:"context"`             // the window, in tokens; never 0
	MaxOutput int  `json:"maxOutput,omitempty"` // 0 if unknown

	Reasoning Reasoning `json:"reasoning"`
	Levels    []Level   `json:"levels"`          // those that can be chosen, in the scale's order; Auto is always first
	Level     Level     `json:"level"`           // the one in force, always among Levels
	Saved     Level     `json:"saved,omitempty"` // the user's choice, if the model lacks it and Level is the nearest
	Dialect   Dialect   `json:"-"`

	Price *Price `json:"price,omitempty"` // nil if unknown
}

// Reasoning is how much of a model's reasoning the user controls.
type Reasoning string

// The cases.
const (
	Adjustable      Reasoning = "adjustable"
	AlwaysReasoning Reasoning = "always"
	NoReasoning     Reasoning = "none"
)

// Level is how long a model reasons.
type Level string

// The scale, in order.
const (
	Auto    Level = "auto"
	Off     Level = "off"
	Minimal Level = "minimal"
	Low     Level = "low"
	Medium  Level = "medium"
	High    Level = "high"
	XHigh   Level = "xhigh"
	Max     Level = "max"
)

// Dialect is how a model takes its level, where its wire protocol has more than one way.
// The zero value is the protocol's plain effort field.
type Dialect string

// The dialects.
const (
	Budget       Dialect = "budget"        // anthropic, gemini: a number of tokens
	BetweenTools Dialect = "between_tools" // anthropic: an effort, and Off is this type of thinking
	OpenRouter   Dialect = "openrouter"    // openai-chat: reasoning.effort, and explicit cache marks
	DeepSeek     Dialect = "deepseek"      // openai-chat: an effort, and Off is thinking.type
	Template     Dialect = "template"      // openai-chat: llama.cpp's chat_template_kwargs
)

// Price is in dollars for a million tokens.
type Price struct {
	Input      float64 `json:"input"`
	Output     float64 `json:"output"`
	Cached     float64 `json:"cached"`
	CacheWrite float64 `json:"cacheWrite"`
}

// Spend prices usage of this model.
func (m Model) Spend(u conversation.Usage) conversation.Spend {
	if m.Price == nil {
		return conversation.Spend{Usage: u, Unpriced: true}
	}
	microdollars := float64(u.Input)*m.Price.Input + float64(u.Cached)*m.Price.Cached +
		float64(u.CacheWrite)*m.Price.CacheWrite + float64(u.Output)*m.Price.Output
	return conversation.Spend{Usage: u, Dollars: microdollars / 1e6}
}

// API is a wire protocol.
type API string

// The protocols.
const (
	OpenAIChat      API = "openai-chat"
	OpenAIResponses API = "openai-responses"
	Anthropic       API = "anthropic"
	Gemini          API = "gemini"
	Ollama          API = "ollama"
)
