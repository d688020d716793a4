package scripted

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	"github.com/tidwall/gjson"

	"kosmo/backend/model"
)

const efforts = "none minimal low medium high xhigh max"

// chat is OpenAI's Chat Completions, and the servers that imitate it.
type chat struct{ dialect model.Dialect }

func (c chat) read(r *Request, body gjson.Result) error {
	r.Model = body.Get("model").Str
	r.MaxTokens = int(body.Get("max_tokens").Int())
	err := errors.Join(
		only(body, "model messages tools stream stream_options max_tokens reasoning_effort reasoning thinking chat_template_kwargs"),
		require(body.Get("stream").Bool(), "only streams are served"),
		r.readTools(body.Get("tools"), "function.name", "function.parameters"),
		c.readLevel(r, body),
	)
	for i, m := range body.Get("messages").Array() {
		if i == 0 && m.Get("role").Str == "system" {
			r.System = text(m.Get("content"))
			continue
		}
		err = errors.Join(err, c.readMessage(r, m))
	}
	return err
}

func (c chat) readLevel(r *Request, body gjson.Result) error {
	if body.Get("thinking.type").Str == "disabled" || body.Get("chat_template_kwargs.enable_thinking").Type == gjson.False {
		r.Level = model.Off
	}
	known := efforts
	if c.dialect == model.DeepSeek {
		known = "low high max"
	}
	return errors.Join(
		r.readLevel(body.Get("reasoning_effort"), known),
		r.readLevel(body.Get("reasoning.effort"), known),
		r.readLevel(body.Get("chat_template_kwargs.reasoning_effort"), known),
	)
}

func (c chat) readMessage(r *Request, m gjson.Result) error {
	message := Message{
		Role:      m.Get("role").Str,
		Text:      text(m.Get("content")),
		Images:    images(m.Get(`content.#(type=="image_url")#.image_url.url`), fromURL),
		Reasoning: cmp.Or(m.Get("reasoning_content").Str, m.Get("reasoning_details.0.text").Str, m.Get("reasoning").Str),
		CallID:    m.Get("tool_call_id").Str,
		signature: m.Get("reasoning_details.0.signature").Str,
	}
	for _, call := range m.Get("tool_calls").Array() {
		message.Calls = append(message.Calls, Call{call.Get("id").Str, call.Get("function.name").Str, call.Get("function.arguments").Str})
	}
	r.Messages = append(r.Messages, message)
	echoes := c.dialect == model.DeepSeek && message.Role == assistant && len(r.Tools) > 0 && r.Level != model.Off
	return errors.Join(
		only(m, "role content tool_calls tool_call_id reasoning_content reasoning reasoning_details"),
		require(message.Images == nil || message.Role == user, "images are only allowed in messages with the role user"),
		require(!echoes || m.Get("reasoning_content").Str != "", "the reasoning_content in the thinking mode must be passed back to the API"),
		require(!m.Get("reasoning_details").Exists() || message.signature != "", "reasoning_details: signature is required"),
	)
}

func (c chat) stream(s *stream) {
	delta := func(d object) { s.data(object{"choices": []object{{"index": 0, "delta": d, "finish_reason": nil}}}) }
	delta(object{"role": assistant, "content": ""})
	c.reason(s, delta)
	for _, piece := range chunks(s.Text) {
		delta(object{"content": piece})
	}
	s.hold()
	if s.Error != "" {
		s.data(c.failure(http.StatusInternalServerError, s.Error))
		return
	}
	for i, call := range s.Calls {
		delta(object{"tool_calls": []object{{"index": i, "id": call.ID, "type": "function", "function": object{"name": call.Name, "arguments": ""}}}})
	}
	for i, piece := range s.interleaved() {
		delta(object{"tool_calls": []object{{"index": i, "function": object{"arguments": piece}}}})
	}
	if s.Cut {
		return
	}
	s.data(object{"choices": []object{{"index": 0, "delta": object{}, "finish_reason": s.stop("stop", "tool_calls", "length", "content_filter")}}})
	if !s.NoUsage && gjson.GetBytes(s.request.Body, "stream_options.include_usage").Bool() {
		s.data(object{"choices": []object{}, "usage": object{
			"prompt_tokens": s.request.Tokens(), "prompt_tokens_details": object{"cached_tokens": s.Cached},
			"completion_tokens": s.outputTokens(), "completion_tokens_details": object{"reasoning_tokens": s.reasoningTokens()},
		}})
	}
	s.send("data: [DONE]\n\n")
}

func (c chat) reason(s *stream, delta func(object)) {
	detail := func(field, value string) []object {
		return []object{{"type": "reasoning.text", "format": "anthropic-claude-v1", "index": 0, field: value}}
	}
	for _, piece := range chunks(s.Reasoning) {
		if c.dialect == model.OpenRouter {
			delta(object{"reasoning": piece, "reasoning_details": detail("text", piece)})
		} else {
			delta(object{"reasoning_content": piece})
		}
	}
	if c.dialect == model.OpenRouter && s.Reasoning != "" {
		delta(object{"reasoning_details": detail("signature", s.sign(s.Reasoning))})
	}
}

func (chat) failure(status int, message string) object {
	kind := "invalid_request_error"
	if status >= http.StatusInternalServerError {
		kind = "server_error"
	}
	return object{"error": object{"message": message, "type": kind, "code": nil}}
}

func (chat) overflow(tokens, window int) string {
	return fmt.Sprintf("This model's maximum context length is %d tokens. However, your messages resulted in %d tokens.", window, tokens)
}
