package provider

import (
	"net/url"
	"strings"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/model"
)

// chat is OpenAI's Chat Completions, which most servers imitate.
type chat struct {
	model  model.Model
	openAI bool
}

type chatSettings struct {
	Model         string `json:"model"`
	Stream        bool   `json:"stream"`
	StreamOptions struct {
		IncludeUsage bool `json:"include_usage"`
	} `json:"stream_options"`
	Tools               []llms.Tool    `json:"tools,omitempty"`
	MaxTokens           int            `json:"max_tokens,omitempty"`
	MaxCompletionTokens int            `json:"max_completion_tokens,omitempty"`
	CacheKey            string         `json:"prompt_cache_key,omitempty"`
	Effort              string         `json:"reasoning_effort,omitempty"`
	Reasoning           map[string]any `json:"reasoning,omitempty"`
	Thinking            *typed         `json:"thinking,omitempty"`
	Template            map[string]any `json:"chat_template_kwargs,omitempty"`
}

type chatMessage struct {
	Role    string     `json:"role"`
	Content any        `json:"content"`
	Calls   []chatCall `json:"tool_calls,omitempty"`
	CallID  string     `json:"tool_call_id,omitempty"`
	chatReasoning
}

type chatPart struct {
	Type  string            `json:"type"`
	Text  string            `json:"text,omitempty"`
	Image map[string]string `json:"image_url,omitempty"`
	Cache *typed            `json:"cache_control,omitempty"`
}

func chatText(text string) any { return &chatPart{Type: "text", Text: text} }

func chatImage(i llms.BinaryContent) any {
	return &chatPart{Type: "image_url", Image: map[string]string{"url": dataURL(i)}}
}

// chatReasoning has a field for each server's habit. Reasoning goes back in the one that it came in.
type chatReasoning struct {
	ReasoningContent string           `json:"reasoning_content,omitempty"`
	Reasoning        string           `json:"reasoning,omitempty"`
	Details          []map[string]any `json:"reasoning_details,omitempty"`
}

type chatCall struct {
	ID       string            `json:"id"`
	Type     string            `json:"type"`
	Function llms.FunctionCall `json:"function"`
	Extra    chatExtra         `json:"extra_content,omitzero"`
}

// chatExtra is how Google's compatible endpoint signs a call.
type chatExtra struct {
	Google struct {
		Signature string `json:"thought_signature"`
	} `json:"google"`
}

func (chat) route(s *server) *url.URL { return s.url("chat/completions") }

func (chat) field() string { return "messages" }

func (c chat) settings(r Request, _ []turn) any {
	s := chatSettings{Model: c.model.Name, Stream: true, Tools: functions(r.Tools), MaxTokens: r.MaxTokens}
	s.StreamOptions.IncludeUsage = true
	if c.openAI {
		s.MaxTokens, s.MaxCompletionTokens, s.CacheKey = 0, r.MaxTokens, r.CacheKey
	}
	switch dialect := c.model.Dialect; {
	case r.Level == "":
	case dialect == model.OpenRouter:
		s.Reasoning = map[string]any{"effort": effort(r.Level)}
	case dialect == model.DeepSeek && r.Level == model.Off:
		s.Thinking = &typed{"disabled"}
	case dialect == model.DeepSeek:
		s.Thinking, s.Effort = &typed{"enabled"}, effort(r.Level)
	case dialect == model.Template && r.Level == model.Off:
		s.Template = map[string]any{"enable_thinking": false}
	case dialect == model.Template:
		s.Template = map[string]any{"enable_thinking": true, "reasoning_effort": r.Level}
	default:
		s.Effort = effort(r.Level)
	}
	return s
}

// functions is tools in OpenAI's form, which Ollama shares.
func functions(tools []llms.Tool) []llms.Tool {
	var list []llms.Tool
	for _, t := range tools {
		list = append(list, llms.Tool{Type: "function", Function: t.Function})
	}
	return list
}

func (c chat) messages(t turn) []any {
	if t.role == assistant {
		return []any{c.reply(t)}
	}
	t = t.withImagesAfterResults()
	var messages []any
	var last *chatMessage
	for _, r := range t.results {
		last = &chatMessage{Role: "tool", Content: r.Content, CallID: r.ToolCallID}
		messages = append(messages, last)
	}
	if t.speaks() {
		last = &chatMessage{Role: t.role, Content: t.text()}
		if len(t.images) > 0 {
			last.Content = t.said(chatText, chatImage)
		}
		messages = append(messages, last)
	}
	// Of OpenRouter's models, only Claude caches nothing unless it is asked to.
	if t.cached && c.model.Dialect == model.OpenRouter && strings.Contains(c.model.Name, "anthropic/") {
		last.markCached()
	}
	return messages
}

func (m *chatMessage) markCached() {
	if text, ok := m.Content.(string); ok {
		m.Content = []any{chatText(text)}
	}
	parts := m.Content.([]any)
	parts[len(parts)-1].(*chatPart).Cache = cacheMark()
}

func (c chat) reply(t turn) chatMessage {
	m := chatMessage{Role: assistant}
	if len(t.texts) > 0 {
		m.Content = t.text()
	}
	for _, p := range t.restore(model.OpenAIChat, &m.chatReasoning) {
		call := chatCall{ID: p.call.id, Type: "function", Function: llms.FunctionCall{Name: p.call.name, Arguments: p.call.args}}
		call.Extra.Google.Signature = p.Tag
		m.Calls = append(m.Calls, call)
	}
	if c.model.Dialect == model.DeepSeek && reasons(c.model) && m.ReasoningContent == "" {
		m.ReasoningContent = " " // required on every reply, and some models refuse an empty one
	}
	return m
}
