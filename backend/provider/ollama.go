package provider

import (
	"encoding/json"
	"io"
	"net/url"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/model"
)

// ollama is Ollama's own API, the only one of its routes that can set the window.
type ollama struct{ model model.Model }

type ollamaSettings struct {
	Model   string      `json:"model"`
	Stream  bool        `json:"stream"`
	Tools   []llms.Tool `json:"tools,omitempty"`
	Think   any         `json:"think,omitempty"`
	Options struct {
		Window    int `json:"num_ctx"`
		MaxTokens int `json:"num_predict,omitempty"`
	} `json:"options"`

	// Both are false, or Ollama would silently drop what does not fit.
	Truncate bool `json:"truncate"`
	Shift    bool `json:"shift"`
}

type ollamaMessage struct {
	Role     string       `json:"role"`
	Content  string       `json:"content"`
	Images   [][]byte     `json:"images,omitempty"`
	Thinking string       `json:"thinking,omitempty"`
	Calls    []ollamaCall `json:"tool_calls,omitempty"`
	Tool     string       `json:"tool_name,omitempty"`
	CallID   string       `json:"tool_call_id,omitempty"`
}

type ollamaCall struct {
	ID       string         `json:"id"`
	Function ollamaFunction `json:"function"`
}

type ollamaFunction struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"arguments"`
}

type ollamaChunk struct {
	Error      any           `json:"error"`
	Message    ollamaMessage `json:"message"`
	Done       bool          `json:"done"`
	DoneReason string        `json:"done_reason"`
	Prompt     int           `json:"prompt_eval_count"`
	Cached     int           `json:"prompt_eval_cached_count"`
	Output     int           `json:"eval_count"`
}

func (ollama) route(s *server) *url.URL { return s.url("chat") }

func (ollama) field() string { return "messages" }

func (o ollama) settings(r Request, _ []turn) any {
	s := ollamaSettings{Model: o.model.Name, Stream: true, Tools: functions(r.Tools)}
	s.Options.Window, s.Options.MaxTokens = o.model.Context, r.MaxTokens
	if r.Level == model.Off {
		s.Think = false
	} else if r.Level != "" {
		s.Think = r.Level
	}
	return s
}

func (ollama) messages(t turn) []any {
	t = t.withImagesAfterResults()
	var messages []any
	for _, r := range t.results {
		messages = append(messages, ollamaMessage{Role: "tool", Content: r.Content, Tool: r.Name, CallID: r.ToolCallID})
	}
	m := ollamaMessage{Role: t.role, Content: t.text()}
	for _, i := range t.images {
		m.Images = append(m.Images, i.Data)
	}
	if t.role == assistant {
		for _, p := range t.restore(model.Ollama, &m.Thinking) {
			m.Calls = append(m.Calls, ollamaCall{p.call.id, ollamaFunction{p.call.name, json.RawMessage(p.call.args)}})
		}
	}
	if t.speaks() || m.Calls != nil {
		messages = append(messages, m)
	}
	return messages
}

func (ollama) decoder(d *draft) func([]byte) error {
	place := d.open(reasoningPart)
	var thinking []byte
	return func(data []byte) error {
		var chunk ollamaChunk
		if err := json.Unmarshal(data, &chunk); err != nil {
			return err
		}
		if chunk.Error != nil {
			return parseFailure(data)
		}
		thinking = append(thinking, chunk.Message.Thinking...)
		d.think(chunk.Message.Thinking)
		d.say(chunk.Message.Content)
		for _, c := range chunk.Message.Calls {
			d.call(c.ID, c.Function.Name).args.Write(c.Function.Arguments)
		}
		if !chunk.Done {
			return nil
		}
		if len(thinking) > 0 {
			d.keep(place, string(thinking))
		}
		d.usage, d.stop = usageOf(chunk.Prompt, chunk.Cached, 0, chunk.Output, 0), Finished
		if chunk.DoneReason == "length" {
			d.stop = Truncated
		}
		return io.EOF
	}
}
