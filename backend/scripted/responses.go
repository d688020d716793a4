package scripted

import (
	"errors"
	"fmt"

	"github.com/tidwall/gjson"
)

// responses is OpenAI's Responses API.
type responses struct{ chat }

func (p responses) read(r *Request, body gjson.Result) error {
	r.Model, r.System, r.MaxTokens = body.Get("model").Str, body.Get("instructions").Str, int(body.Get("max_output_tokens").Int())
	err := errors.Join(
		only(body, "model input instructions tools stream store include reasoning max_output_tokens prompt_cache_key"),
		require(body.Get("stream").Bool(), "only streams are served"),
		require(body.Get("store").Type == gjson.False, "the conversation would be stored"),
		require(len(body.Get("prompt_cache_key").Str) <= 64, "prompt_cache_key is too long"),
		r.readTools(body.Get("tools"), "name", "parameters"),
		r.readLevel(body.Get("reasoning.effort"), efforts),
	)
	for _, item := range body.Get("input").Array() {
		err = errors.Join(err, p.readItem(r, item))
	}
	return err
}

func (p responses) readItem(r *Request, item gjson.Result) error {
	// The items of one reply make one message.
	reply := func() *Message {
		if len(r.Messages) == 0 || r.Last().Role != assistant {
			r.Messages = append(r.Messages, Message{Role: assistant})
		}
		return &r.Messages[len(r.Messages)-1]
	}
	switch kind, role := item.Get("type").Str, item.Get("role").Str; {
	case kind == "reasoning":
		return errors.Join(only(item, "type id summary encrypted_content"), require(item.Get("summary").IsArray(), "summary is required"),
			reply().unseal(item.Get("encrypted_content").Str))
	case kind == "function_call":
		m := reply()
		m.Calls = append(m.Calls, Call{item.Get("call_id").Str, item.Get("name").Str, item.Get("arguments").Str})
	case kind == "function_call_output":
		r.Messages = append(r.Messages, Message{Role: tool, CallID: item.Get("call_id").Str, Text: text(item.Get("output")), Images: p.images(item.Get("output"))})
		return require(item.Get("output").Exists(), "output is required")
	case kind == "message" && role == assistant:
		reply().Text += text(item.Get("content"))
		return require(item.Get("content.0.type").Str == "output_text", "an assistant's content must be output_text")
	case kind == "message":
		r.Messages = append(r.Messages, Message{Role: role, Text: text(item.Get("content")), Images: p.images(item.Get("content"))})
		return require(!item.Get(`content.#(type!%"input_*")`).Exists(), "a user's content must be input_text or input_image")
	default:
		return fmt.Errorf("unexpected item %.100s", item.Raw)
	}
	return nil
}

func (responses) images(content gjson.Result) []Image {
	return images(content.Get(`#(type=="input_image")#.image_url`), fromURL)
}

func (p responses) stream(s *stream) {
	s.event("response.created", object{"response": object{"status": "in_progress", "error": nil}})
	if s.Reasoning != "" {
		p.reason(s)
	}
	if s.Text != "" {
		item := object{"type": "message", "id": "msg_1", "role": assistant, "phase": s.stop("final_answer", "commentary", "final_answer", "final_answer")}
		s.event("response.output_item.added", object{"item": item})
		for _, piece := range chunks(s.Text) {
			s.event("response.output_text.delta", object{"item_id": "msg_1", "delta": piece})
		}
		item["content"] = []object{{"type": "output_text", "text": s.Text}}
		s.event("response.output_item.done", object{"item": item})
	}
	s.hold()
	if s.Error != "" {
		s.event("response.failed", object{"response": object{"status": "failed", "error": object{"code": "server_error", "message": s.Error}}})
		return
	}
	p.call(s)
	if s.Cut {
		return
	}
	response := object{}
	if reason := s.stop("", "", "max_output_tokens", "content_filter"); reason != "" {
		response["incomplete_details"] = object{"reason": reason}
	}
	if !s.NoUsage {
		response["usage"] = object{
			"input_tokens": s.request.Tokens(), "input_tokens_details": object{"cached_tokens": s.Cached},
			"output_tokens": s.outputTokens(), "output_tokens_details": object{"reasoning_tokens": s.reasoningTokens()},
		}
	}
	s.event("response."+s.stop("completed", "completed", "incomplete", "incomplete"), object{"response": response})
}

func (responses) reason(s *stream) {
	item := object{"type": "reasoning", "id": "rs_1", "summary": []object{}, "encrypted_content": "unfinished"}
	s.event("response.output_item.added", object{"item": item})
	s.event("response.reasoning_summary_part.added", object{"item_id": "rs_1"})
	for _, piece := range chunks(s.Reasoning) {
		s.event("response.reasoning_summary_text.delta", object{"item_id": "rs_1", "delta": piece})
	}
	item["summary"], item["encrypted_content"] = []object{{"type": "summary_text", "text": s.Reasoning}}, s.seal()
	s.event("response.output_item.done", object{"item": item})
}

func (responses) call(s *stream) {
	item := func(i int, args string) object {
		return object{"type": "function_call", "id": fmt.Sprint("fc_", i), "call_id": s.Calls[i].ID, "name": s.Calls[i].Name, "arguments": args}
	}
	for i := range s.Calls {
		s.event("response.output_item.added", object{"item": item(i, "")})
	}
	for i, piece := range s.interleaved() {
		s.event("response.function_call_arguments.delta", object{"item_id": fmt.Sprint("fc_", i), "delta": piece})
	}
	for i, call := range s.Calls {
		s.event("response.output_item.done", object{"item": item(i, call.Args)})
	}
}

func (responses) overflow(int, int) string {
	return "Your input exceeds the context window of this model. Please adjust your input and try again."
}
