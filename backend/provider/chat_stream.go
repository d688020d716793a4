package provider

import (
	"cmp"
	"encoding/json"
	"io"
	"strings"

	"github.com/tidwall/gjson"
)

type chatChunk struct {
	Error   any `json:"error"`
	Choices []struct {
		Delta        chatDelta  `json:"delta"`
		Message      *chatDelta `json:"message"` // from a server that does not stream
		FinishReason string     `json:"finish_reason"`
	} `json:"choices"`
	Usage *struct {
		Prompt        int `json:"prompt_tokens"`
		Completion    int `json:"completion_tokens"`
		Total         int `json:"total_tokens"`
		CacheHit      int `json:"prompt_cache_hit_tokens"`
		PromptDetails struct {
			Cached  int `json:"cached_tokens"`
			Written int `json:"cache_write_tokens"`
		} `json:"prompt_tokens_details"`
		CompletionDetails struct {
			Reasoning int `json:"reasoning_tokens"`
		} `json:"completion_tokens_details"`
	} `json:"usage"`
}

type chatDelta struct {
	Content json.RawMessage `json:"content"`
	Refusal string          `json:"refusal"`
	Calls   []chatCallDelta `json:"tool_calls"`
	chatReasoning
}

type chatCallDelta struct {
	Index    *int      `json:"index"`
	ID       string    `json:"id"`
	Extra    chatExtra `json:"extra_content"`
	Function struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"` // a string, or from some servers the object itself
	} `json:"function"`
}

type chatDecoder struct {
	*draft
	byIndex   map[int]*draftCall
	lastIndex int
	refused   bool

	place          int             // of the reasoning
	content, plain strings.Builder // reasoning, by the field that it came in
	details        []map[string]any
}

func (chat) decoder(d *draft) func([]byte) error {
	return (&chatDecoder{draft: d, byIndex: map[int]*draftCall{}, place: d.open(reasoningPart)}).event
}

func (d *chatDecoder) event(data []byte) error {
	if string(data) == "[DONE]" {
		return io.EOF
	}
	var chunk chatChunk
	if err := json.Unmarshal(data, &chunk); err != nil {
		return err
	}
	if chunk.Error != nil {
		return parseFailure(data)
	}
	if u := chunk.Usage; u != nil {
		output := max(u.Completion, u.Total-u.Prompt) // some servers count reasoning only in the total
		d.usage = usageOf(u.Prompt, cmp.Or(u.PromptDetails.Cached, u.CacheHit), u.PromptDetails.Written, output, u.CompletionDetails.Reasoning)
	}
	if len(chunk.Choices) == 0 {
		return nil
	}
	choice := chunk.Choices[0]
	if choice.Message != nil && d.text.Len()+d.reasoning.Len()+len(d.calls) == 0 {
		choice.Delta = *choice.Message
	}
	d.add(choice.Delta)
	return d.finish(choice.FinishReason)
}

func (d *chatDecoder) add(delta chatDelta) {
	d.content.WriteString(delta.ReasoningContent)
	d.plain.WriteString(delta.Reasoning)
	d.think(cmp.Or(delta.ReasoningContent, delta.Reasoning))
	for _, detail := range delta.Details {
		d.addDetail(detail)
	}
	// Mistral sends a list of parts. Array makes a list of one from the usual string.
	for _, content := range gjson.ParseBytes(delta.Content).Array() {
		for _, thought := range content.Get("thinking").Array() {
			d.think(thought.Get("text").Str)
		}
		d.say(cmp.Or(content.Str, content.Get("text").Str))
	}
	d.refused = d.refused || delta.Refusal != ""
	d.say(delta.Refusal)
	for i, c := range delta.Calls {
		if c.Index == nil && i > 0 { // a list without indexes has one entry for each call
			c.Index = new(d.lastIndex + 1)
		}
		d.addCall(c)
	}
}

// addDetail joins the pieces in which OpenRouter streams a block of reasoning.
func (d *chatDecoder) addDetail(detail map[string]any) {
	str := func(m map[string]any, field string) string { s, _ := m[field].(string); return s }
	kind := str(detail, "type")
	if n := len(d.details); n > 0 && (kind == "reasoning.text" || kind == "reasoning.summary") {
		last := d.details[n-1]
		index, _ := detail["index"].(float64)
		lastIndex, _ := last["index"].(float64)
		if str(last, "type") == kind && index == lastIndex && str(last, "signature") == "" {
			for field := range detail {
				if value := str(detail, field); field == "text" || field == "summary" {
					last[field] = str(last, field) + value
				} else if value != "" {
					last[field] = value
				}
			}
			return
		}
	}
	if detail != nil {
		d.details = append(d.details, detail)
	}
}

// addCall assembles calls by index. Some servers give none, or the same to
// every call: there, a name starts a new call once the last has its arguments.
func (d *chatDecoder) addCall(delta chatCallDelta) {
	if delta.Index != nil {
		d.lastIndex = *delta.Index
	}
	name, args := delta.Function.Name, gjson.ParseBytes(delta.Function.Arguments).String()
	c := d.byIndex[d.lastIndex]
	if c == nil || name != "" && c.name != "" && c.endsBefore(delta.ID, name, args) {
		c = d.call("", "")
		d.byIndex[d.lastIndex] = c
	}
	c.id, c.name = cmp.Or(c.id, delta.ID), cmp.Or(c.name, name)
	c.args.WriteString(args)
	if signature := delta.Extra.Google.Signature; signature != "" {
		d.layout[c.place].Tag = signature
	}
}

// endsBefore tells a new call from a piece of c that repeats its name.
func (c *draftCall) endsBefore(id, name, args string) bool {
	return name != c.name || (strings.HasPrefix(args, "{") || id != "" && id != c.id) && json.Valid([]byte(c.args.String()))
}

func (d *chatDecoder) finish(reason string) error {
	switch {
	case reason == "error" || reason == "insufficient_system_resource":
		return &failure{message: reason}
	case reason == "" || d.stop != "":
		return nil
	case reason == "length" || reason == "model_length":
		d.stop = Truncated
	case reason == "content_filter" || d.refused:
		d.stop = Declined
	default:
		d.stop = Finished
	}
	switch {
	case d.content.Len() > 0 || d.details != nil:
		d.keep(d.place, chatReasoning{ReasoningContent: d.content.String(), Details: d.details})
	case d.plain.Len() > 0:
		d.keep(d.place, chatReasoning{Reasoning: d.plain.String()})
	}
	return nil
}
