package provider

import (
	"cmp"
	"encoding/json"
	"io"
	"strings"
)

type anthropicEvent struct {
	Type    string           `json:"type"`
	Error   any              `json:"error"`
	Index   int              `json:"index"`
	Block   anthropicContent `json:"content_block"`
	Delta   anthropicContent `json:"delta"`
	Usage   anthropicUsage   `json:"usage"`
	Message struct {
		Usage anthropicUsage `json:"usage"`
	} `json:"message"`
}

// anthropicContent is the start of a block, or an addition to one.
type anthropicContent struct {
	Type       string          `json:"type"`
	Text       string          `json:"text"`
	Thinking   string          `json:"thinking"`
	Signature  string          `json:"signature"`
	Data       string          `json:"data"`
	ID         string          `json:"id"`
	Name       string          `json:"name"`
	Input      json.RawMessage `json:"input"`
	JSON       string          `json:"partial_json"`
	StopReason string          `json:"stop_reason"`
}

type anthropicUsage struct {
	Input   int `json:"input_tokens"`
	Cached  int `json:"cache_read_input_tokens"`
	Written int `json:"cache_creation_input_tokens"`
	Output  int `json:"output_tokens"`
	Details struct {
		Thinking int `json:"thinking_tokens"`
	} `json:"output_tokens_details"`
}

type anthropicDecoder struct {
	*draft
	uses     map[int]*draftCall
	thoughts map[int]*thought
}

type thought struct {
	place           int
	text, signature strings.Builder
}

func (anthropic) decoder(d *draft) func([]byte) error {
	return (&anthropicDecoder{d, map[int]*draftCall{}, map[int]*thought{}}).event
}

func (d *anthropicDecoder) event(data []byte) error {
	var e anthropicEvent
	if err := json.Unmarshal(data, &e); err != nil {
		return err
	}
	if e.Error != nil {
		return parseFailure(data)
	}
	switch e.Type {
	case "message_start":
		d.count(e.Message.Usage)
		d.usage.Estimated = d.usage.Prompt() > 0 // the output is counted only at the end
	case "content_block_start":
		d.start(e.Index, e.Block)
		d.add(e.Index, e.Block)
	case "content_block_delta":
		d.add(e.Index, e.Delta)
	case "content_block_stop":
		if t := d.thoughts[e.Index]; t != nil && t.signature.Len() > 0 {
			d.keepThought(t)
		}
	case "message_delta":
		d.count(e.Usage)
		d.usage.Estimated = d.usage.Estimated && e.Usage.Output == 0
		d.finish(e.Delta.StopReason)
	case "message_stop":
		return io.EOF
	}
	return nil
}

// count takes running totals, of which an event may give only some.
func (d *anthropicDecoder) count(u anthropicUsage) {
	d.usage.Input = cmp.Or(u.Input, d.usage.Input)
	d.usage.Cached = cmp.Or(u.Cached, d.usage.Cached)
	d.usage.CacheWrite = cmp.Or(u.Written, d.usage.CacheWrite)
	d.usage.Output = cmp.Or(u.Output, d.usage.Output)
	d.usage.Reasoning = cmp.Or(u.Details.Thinking, d.usage.Reasoning)
}

func (d *anthropicDecoder) start(index int, block anthropicContent) {
	switch block.Type {
	case "thinking":
		d.paragraph()
		d.thoughts[index] = &thought{place: d.open(reasoningPart)}
	case "redacted_thinking":
		d.keep(d.open(reasoningPart), map[string]string{"type": block.Type, "data": block.Data})
	case "tool_use":
		d.uses[index] = d.call(block.ID, block.Name)
		d.uses[index].whole = string(block.Input)
	}
}

func (d *anthropicDecoder) add(index int, content anthropicContent) {
	d.say(content.Text)
	if t := d.thoughts[index]; t != nil {
		t.text.WriteString(content.Thinking)
		t.signature.WriteString(content.Signature)
		d.think(content.Thinking)
	}
	if c := d.uses[index]; c != nil {
		c.args.WriteString(content.JSON)
	}
}

func (d *anthropicDecoder) keepThought(t *thought) {
	d.keep(t.place, map[string]string{"type": "thinking", "thinking": t.text.String(), "signature": t.signature.String()})
}

func (d *anthropicDecoder) finish(reason string) {
	switch reason {
	case "":
	case "max_tokens", "model_context_window_exceeded", "pause_turn", "schema_enforcement_failed":
		d.stop = Truncated
	case "refusal":
		d.stop = Declined
	default:
		d.stop = Finished
		// Thinking that is unsigned even now comes from a server that signs nothing, and takes it back so.
		for _, t := range d.thoughts {
			d.keepThought(t)
		}
	}
}
