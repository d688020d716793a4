package provider

import (
	"encoding/json"
	"strings"
)

type geminiChunk struct {
	Error      any `json:"error"`
	Candidates []struct {
		Content struct {
			Parts []geminiPart `json:"parts"`
		} `json:"content"`
		FinishReason string `json:"finishReason"`
	} `json:"candidates"`
	Feedback struct {
		BlockReason string `json:"blockReason"`
	} `json:"promptFeedback"`
	Usage struct {
		Prompt   int `json:"promptTokenCount"`
		Cached   int `json:"cachedContentTokenCount"`
		Output   int `json:"candidatesTokenCount"`
		Thoughts int `json:"thoughtsTokenCount"`
	} `json:"usageMetadata"`
}

type geminiDecoder struct{ *draft }

func (gemini) decoder(d *draft) func([]byte) error { return geminiDecoder{d}.event }

func (d geminiDecoder) event(data []byte) error {
	var chunk geminiChunk
	if err := json.Unmarshal(data, &chunk); err != nil {
		return err
	}
	if chunk.Error != nil {
		return parseFailure(data)
	}
	if u := chunk.Usage; u.Prompt > 0 {
		d.usage = usageOf(u.Prompt, u.Cached, 0, u.Output+u.Thoughts, u.Thoughts)
	}
	if chunk.Feedback.BlockReason != "" {
		d.stop = Declined
	}
	var err error
	if len(chunk.Candidates) > 0 {
		for _, p := range chunk.Candidates[0].Content.Parts {
			d.add(p)
		}
		err = d.finish(chunk.Candidates[0].FinishReason)
	}
	d.usage.Estimated = d.usage.Prompt() > 0 && d.stop == "" // until the end, the counts are running ones
	return err
}

func (d geminiDecoder) add(p geminiPart) {
	switch {
	case p.Call != nil:
		c := d.call(p.Call.ID, p.Call.Name)
		c.args.Write(p.Call.Args)
		d.layout[c.place].Tag = p.Signature
	case p.Thought:
		d.think(p.Text)
		if p.Signature != "" {
			d.keep(d.open(reasoningPart), map[string]any{"text": p.Text, "thought": true, "thoughtSignature": p.Signature})
		}
	default:
		d.say(p.Text)
		if p.Signature != "" {
			d.lastText().Tag = p.Signature
		}
	}
}

func (d geminiDecoder) finish(reason string) error {
	switch {
	case reason == "" || reason == "FINISH_REASON_UNSPECIFIED":
	case reason == "STOP":
		d.stop = Finished
	case reason == "MAX_TOKENS" || reason == "CONTINUATION":
		d.stop = Truncated
	case reason == "OTHER" || strings.HasPrefix(reason, "MALFORMED") || strings.Contains(reason, "TOOL_CALL") || strings.Contains(reason, "SIGNATURE"):
		return &failure{message: reason}
	default: // one of many content filters
		d.stop = Declined
	}
	return nil
}
