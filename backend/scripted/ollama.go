package scripted

import (
	"encoding/json"
	"errors"
	"net/http"

	"github.com/tidwall/gjson"

	"kosmo/backend/model"
)

// ollama is Ollama's own API.
type ollama struct{}

func (o ollama) read(r *Request, body gjson.Result) error {
	r.Model, r.Window, r.MaxTokens = body.Get("model").Str, int(body.Get("options.num_ctx").Int()), int(body.Get("options.num_predict").Int())
	err := errors.Join(
		only(body, "model messages tools stream think options truncate shift"),
		only(body.Get("options"), "num_ctx num_predict"),
		require(r.Window > 0 && body.Get("truncate").Type == gjson.False && body.Get("shift").Type == gjson.False,
			"without num_ctx, and with truncate or shift on, messages would be dropped silently"),
		r.readTools(body.Get("tools"), "function.name", "function.parameters"),
	)
	if think := body.Get("think"); think.Type == gjson.False {
		r.Level = model.Off
	} else if !think.IsBool() {
		err = errors.Join(err, r.readLevel(think, "low medium high max"))
	}
	for i, m := range body.Get("messages").Array() {
		if i == 0 && m.Get("role").Str == "system" {
			r.System = m.Get("content").Str
			continue
		}
		err = errors.Join(err, o.readMessage(r, m))
	}
	return err
}

func (ollama) readMessage(r *Request, m gjson.Result) error {
	message := Message{Role: m.Get("role").Str, Text: m.Get("content").Str, Reasoning: m.Get("thinking").Str, CallID: m.Get("tool_call_id").Str}
	message.Images = images(m.Get("images"), func(data gjson.Result) Image {
		i := inline("", data.Str)
		i.MIME = http.DetectContentType(i.Data)
		return i
	})
	for _, call := range m.Get("tool_calls").Array() {
		message.Calls = append(message.Calls, Call{call.Get("id").Str, call.Get("function.name").Str, call.Get("function.arguments").Raw})
	}
	r.Messages = append(r.Messages, message)
	if message.Role == tool {
		return r.named(message.CallID, m.Get("tool_name").Str)
	}
	return nil
}

func (o ollama) stream(s *stream) {
	s.w.Header().Set("Content-Type", "application/x-ndjson")
	line := func(v object) { s.send("%s\n", encode(v)) }
	add := func(field string, value any) {
		line(object{"message": object{"role": assistant, field: value}, "done": false})
	}
	for _, piece := range chunks(s.Reasoning) {
		add("thinking", piece)
	}
	for _, piece := range chunks(s.Text) {
		add("content", piece)
	}
	s.hold()
	if s.Error != "" {
		line(o.failure(0, s.Error))
		return
	}
	for _, call := range s.Calls {
		if json.Valid([]byte(call.Args)) { // arguments arrive whole or not at all
			add("tool_calls", []object{{"id": call.ID, "function": object{"name": call.Name, "arguments": json.RawMessage(call.Args)}}})
		} else if !s.Truncated {
			line(o.failure(0, "error parsing tool call: unexpected end of JSON input"))
			return
		}
	}
	if s.Cut {
		return
	}
	last := object{"message": object{"role": assistant, "content": ""}, "done": true, "done_reason": s.stop("stop", "stop", "length", "stop")}
	if !s.NoUsage {
		last["prompt_eval_count"], last["prompt_eval_cached_count"], last["eval_count"] = s.request.Tokens(), s.Cached, s.outputTokens()
	}
	line(last)
}

func (ollama) failure(_ int, message string) object { return object{"error": message} }

func (ollama) overflow(int, int) string { return "the input length exceeds the context length" }
