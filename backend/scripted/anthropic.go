package scripted

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"kosmo/backend/model"
)

// anthropic is Anthropic's Messages API.
type anthropic struct{}

func (a anthropic) read(r *Request, body gjson.Result) error {
	r.Model, r.System, r.MaxTokens = body.Get("model").Str, text(body.Get("system")), int(body.Get("max_tokens").Int())
	err := errors.Join(
		only(body, "model messages system tools stream max_tokens thinking output_config"),
		require(body.Get("stream").Bool(), "only streams are served"),
		require(r.Header.Get("Anthropic-Version") != "", "the anthropic-version header is required"),
		require(r.MaxTokens > 0, "max_tokens is required"),
		require(bytes.Count(r.Body, []byte(`"cache_control":`)) <= 4, "at most 4 blocks may have cache_control"),
		r.readTools(body.Get("tools"), "name", "input_schema"),
		r.readLevel(body.Get("output_config.effort"), "low medium high xhigh max"),
	)
	for _, m := range body.Get("messages").Array() {
		err = errors.Join(err, a.readMessage(r, m))
	}
	return errors.Join(err, a.readThinking(r, body.Get("thinking")))
}

func (anthropic) readThinking(r *Request, thinking gjson.Result) error {
	switch kind := thinking.Get("type").Str; kind {
	case "", "adaptive":
		return require(!thinking.Get("budget_tokens").Exists(), "budget_tokens needs thinking of type enabled")
	case "disabled", "between_tools":
		r.Level = model.Off
		return only(thinking, "type")
	case "enabled":
		budget := int(thinking.Get("budget_tokens").Int())
		opener := -1 // the first reply since the user last spoke
		for i, m := range r.Messages {
			if m.Role == assistant && i > 0 && r.Messages[i-1].Role == user {
				opener = i
			}
		}
		return errors.Join(
			require(budget >= 1024 && budget < r.MaxTokens, "budget_tokens must be at least 1024 and below max_tokens"),
			require(opener < 0 || len(r.Results()) == 0 || r.Messages[opener].signature != "",
				"expected `thinking` or `redacted_thinking`: with thinking enabled, the final assistant turn must start with a thinking block"),
		)
	default:
		return fmt.Errorf("unknown type of thinking %q", kind)
	}
}

func (a anthropic) readMessage(r *Request, m gjson.Result) (err error) {
	message, blocks := Message{Role: m.Get("role").Str, Images: a.images(m.Get("content"))}, m.Get("content").Array()
	var texts []string
	results := 0
	for i, b := range blocks {
		switch kind := b.Get("type").Str; {
		case kind == "text":
			texts = append(texts, b.Get("text").Str)
			err = errors.Join(err, require(!blank(b.Get("text").Str), "text content blocks must contain non-whitespace text"))
		case kind == "image":
		case kind == "thinking" && message.Role == assistant:
			message.Reasoning, message.signature = b.Get("thinking").Str, b.Get("signature").Str
			err = errors.Join(err, only(b, "type thinking signature"),
				require(message.signature != "", "invalid `signature` in `thinking` block"),
				require(i == 0 && len(blocks) > 1, "a `thinking` block must come first, and cannot be the final block"))
		case kind == "tool_use" && message.Role == assistant:
			message.Calls = append(message.Calls, Call{b.Get("id").Str, b.Get("name").Str, b.Get("input").Raw})
		case kind == "tool_result" && message.Role == user:
			result := Message{Role: tool, CallID: b.Get("tool_use_id").Str, Text: text(b.Get("content")), Images: a.images(b.Get("content")), Failed: b.Get("is_error").Bool()}
			err = errors.Join(err,
				require(i == results && (i > 0 || len(r.Messages) > 0 && r.Last().Role == assistant), "tool_result blocks must come first, right after their calls"),
				require(!result.Failed || result.Text != "", "content cannot be empty if is_error is true"),
				require(!result.Failed || result.Images == nil, "all content must be type `text` if `is_error` is true"))
			r.Messages = append(r.Messages, result)
			results++
		default:
			return fmt.Errorf("unexpected block %.100s", b.Raw)
		}
	}
	if message.Text = strings.Join(texts, "\n\n"); results == 0 || results < len(blocks) {
		r.Messages = append(r.Messages, message)
	}
	return err
}

func (anthropic) images(content gjson.Result) []Image {
	return images(content.Get(`#(type=="image")#.source`), func(source gjson.Result) Image {
		if source.Get("type").Str != "base64" {
			return Image{}
		}
		return inline(source.Get("media_type").Str, source.Get("data").Str)
	})
}

func (a anthropic) stream(s *stream) {
	usage := func(u object) object {
		if s.NoUsage {
			return nil
		}
		return u
	}
	s.event("message_start", object{"message": object{"role": assistant, "content": []object{}, "usage": usage(object{
		"input_tokens": s.request.Tokens() - s.Cached, "cache_read_input_tokens": s.Cached, "output_tokens": 1,
	})}})
	s.event("ping", object{})
	b := blocks{stream: s}
	if s.Reasoning != "" {
		b.start(object{"type": "thinking", "thinking": "", "signature": ""})
		b.add("thinking_delta", "thinking", chunks(s.Reasoning)...)
		b.add("signature_delta", "signature", s.sign(s.Reasoning))
		b.stop()
	}
	if s.Text != "" {
		b.start(object{"type": "text", "text": ""})
		b.add("text_delta", "text", chunks(s.Text)...)
		b.stop()
	}
	s.hold()
	if s.Error != "" {
		s.event("error", a.failure(529, s.Error))
		return
	}
	for _, call := range s.Calls {
		b.start(object{"type": "tool_use", "id": call.ID, "name": call.Name, "input": object{}})
		b.add("input_json_delta", "partial_json", slices.Insert(chunks(call.Args), 0, "")...)
		b.stop()
	}
	if !s.Cut {
		s.event("message_delta", object{
			"delta": object{"stop_reason": s.stop("end_turn", "tool_use", "max_tokens", "refusal")},
			"usage": usage(object{"output_tokens": s.outputTokens(), "output_tokens_details": object{"thinking_tokens": s.reasoningTokens()}}),
		})
		s.event("message_stop", object{})
	}
}

// blocks streams content blocks, one after another.
type blocks struct {
	*stream
	index int
}

func (b *blocks) start(block object) {
	b.event("content_block_start", object{"index": b.index, "content_block": block})
}

func (b *blocks) add(kind, field string, pieces ...string) {
	for _, piece := range pieces {
		b.event("content_block_delta", object{"index": b.index, "delta": object{"type": kind, field: piece}})
	}
}

func (b *blocks) stop() {
	b.event("content_block_stop", object{"index": b.index})
	b.index++
}

func (anthropic) failure(status int, message string) object {
	kind := "invalid_request_error"
	switch {
	case status == http.StatusUnauthorized:
		kind = "authentication_error"
	case status == http.StatusTooManyRequests:
		kind = "rate_limit_error"
	case status >= http.StatusInternalServerError:
		kind = "overloaded_error"
	}
	return object{"type": "error", "error": object{"type": kind, "message": message}}
}

func (anthropic) overflow(tokens, window int) string {
	return fmt.Sprintf("prompt is too long: %d tokens > %d maximum", tokens, window)
}
