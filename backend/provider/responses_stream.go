package provider

import (
	"cmp"
	"encoding/json"
	"io"
)

type responsesEvent struct {
	Type     string          `json:"type"`
	Error    any             `json:"error"`
	Delta    string          `json:"delta"`
	Item     responsesOutput `json:"item"`
	Response struct {
		Incomplete struct {
			Reason string `json:"reason"`
		} `json:"incomplete_details"`
		Usage struct {
			Input        int `json:"input_tokens"`
			Output       int `json:"output_tokens"`
			InputDetails struct {
				Cached  int `json:"cached_tokens"`
				Written int `json:"cache_write_tokens"`
			} `json:"input_tokens_details"`
			OutputDetails struct {
				Reasoning int `json:"reasoning_tokens"`
			} `json:"output_tokens_details"`
		} `json:"usage"`
	} `json:"response"`
}

type responsesOutput struct {
	ID        string `json:"id"`
	Phase     string `json:"phase"`
	CallID    string `json:"call_id"`
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
	responsesReasoning
}

// responsesReasoning is the fields of a reasoning item that go back.
type responsesReasoning struct {
	Type      string          `json:"type"`
	Summary   []responsesText `json:"summary"`
	Content   []responsesText `json:"content,omitempty"` // from servers that do not hide it
	Encrypted string          `json:"encrypted_content,omitempty"`
}

type responsesDecoder struct {
	*draft
	places  map[string]int // of the items that have begun, by type and id
	refused bool
}

func (responses) decoder(d *draft) func([]byte) error {
	return (&responsesDecoder{draft: d, places: map[string]int{}}).event
}

func (d *responsesDecoder) event(data []byte) error {
	var e responsesEvent
	if err := json.Unmarshal(data, &e); err != nil {
		return err
	}
	if e.Error != nil || e.Type == "error" || e.Type == "response.failed" {
		return parseFailure(data)
	}
	switch e.Type {
	case "response.output_text.delta":
		d.say(e.Delta)
	case "response.refusal.delta":
		d.refused = true
		d.say(e.Delta)
	case "response.reasoning_summary_part.added":
		d.paragraph()
	case "response.reasoning_summary_text.delta", "response.reasoning_text.delta":
		d.think(e.Delta)
	case "response.output_item.added":
		d.begin(e.Item)
	case "response.output_item.done":
		d.end(e.Item)
	case "response.completed", "response.incomplete":
		d.finish(e)
		return io.EOF
	}
	return nil
}

func (d *responsesDecoder) begin(item responsesOutput) {
	switch item.Type {
	case "reasoning":
		d.places[item.Type+item.ID] = d.open(reasoningPart)
	case "message":
		place := d.open(textPart)
		d.places[item.Type+item.ID], d.layout[place].Tag = place, item.Phase
	}
}

// end takes an item in its final form: only there is the encrypted reasoning whole.
func (d *responsesDecoder) end(item responsesOutput) {
	place, begun := d.places[item.Type+item.ID]
	switch {
	case item.Type == "function_call":
		d.call(item.CallID, item.Name).args.WriteString(item.Arguments)
	case item.Type == "message" && begun:
		d.layout[place].Tag = cmp.Or(item.Phase, d.layout[place].Tag)
	case item.Type == "reasoning" && (item.Encrypted != "" || len(item.Content) > 0):
		if !begun {
			place = d.open(reasoningPart)
		}
		if item.Summary == nil {
			item.Summary = []responsesText{} // required, even if empty
		}
		d.keep(place, item.responsesReasoning)
	}
}

func (d *responsesDecoder) finish(e responsesEvent) {
	u := e.Response.Usage
	d.usage = usageOf(u.Input, u.InputDetails.Cached, u.InputDetails.Written, u.Output, u.OutputDetails.Reasoning)
	switch {
	case d.refused || e.Response.Incomplete.Reason == "content_filter":
		d.stop = Declined
	case e.Type == "response.incomplete":
		d.stop = Truncated
	default:
		d.stop = Finished
	}
}
