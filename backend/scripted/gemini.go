package scripted

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"kosmo/backend/model"
)

// gemini is Google's generateContent.
type gemini struct{ action string }

func (g gemini) read(r *Request, body gjson.Result) error {
	var streams bool
	r.Model, streams = strings.CutSuffix(g.action, ":streamGenerateContent?alt=sse")
	r.System, r.MaxTokens = text(body.Get("systemInstruction.parts")), int(body.Get("generationConfig.maxOutputTokens").Int())
	level, budget := body.Get("generationConfig.thinkingConfig.thinkingLevel"), body.Get("generationConfig.thinkingConfig.thinkingBudget")
	if budget.Raw == "0" {
		r.Level = model.Off
	}
	err := errors.Join(
		only(body, "contents systemInstruction tools generationConfig"),
		only(body.Get("generationConfig"), "maxOutputTokens thinkingConfig"),
		require(streams, "only streams are served"),
		require(!level.Exists() || !budget.Exists(), "only one of thinkingLevel and thinkingBudget may be set"),
		require(budget.Int() <= 24576, "thinkingBudget is out of range"),
		r.readTools(body.Get("tools.0.functionDeclarations"), "name", "parametersJsonSchema"),
		r.readLevel(level, "MINIMAL LOW MEDIUM HIGH XHIGH"),
	)
	for _, content := range body.Get("contents").Array() {
		switch parts := content.Get("parts"); {
		case content.Get("role").Str == "model":
			err = errors.Join(err, g.readReply(r, parts.Array()))
		case parts.Get("0.functionResponse").Exists():
			err = errors.Join(err, g.readResults(r, parts.Array()))
		default:
			r.Messages = append(r.Messages, Message{Role: content.Get("role").Str, Text: text(parts), Images: images(parts.Get("#.inlineData"), g.image)})
		}
	}
	return err
}

func (gemini) image(blob gjson.Result) Image {
	return inline(blob.Get("mimeType").Str, blob.Get("data").Str)
}

func (gemini) readReply(r *Request, parts []gjson.Result) (err error) {
	m := Message{Role: assistant}
	for _, p := range parts {
		signature, call := p.Get("thoughtSignature").Str, p.Get("functionCall")
		if signature != "" && signature != "skip_thought_signature_validator" {
			err = errors.Join(err, m.unseal(signature))
		}
		if !call.Exists() {
			m.Text += p.Get("text").Str
			err = errors.Join(err, require(p.Get("text").Str != "", "a part must have data"))
			continue
		}
		err = errors.Join(err, require(signature != "" || len(m.Calls) > 0, "function call is missing a thought_signature"))
		m.Calls = append(m.Calls, Call{call.Get("id").Str, call.Get("name").Str, call.Get("args").Raw})
	}
	r.Messages = append(r.Messages, m)
	return err
}

func (gemini) readResults(r *Request, parts []gjson.Result) error {
	err := require(len(r.Messages) > 0 && len(r.Last().Calls) == len(parts), "there must be as many function response parts as function call parts")
	for _, p := range parts {
		result := p.Get("functionResponse")
		id, failure := result.Get("id").Str, result.Get("response.error")
		err = errors.Join(err, r.named(id, result.Get("name").Str))
		r.Messages = append(r.Messages, Message{Role: tool, CallID: id, Text: cmp.Or(failure.Str, result.Get("response.output").Str), Failed: failure.Exists()})
	}
	return err
}

func (g gemini) stream(s *stream) {
	chunk := func(part object) object {
		return object{"candidates": []object{{"content": object{"role": "model", "parts": []object{part}}}}}
	}
	for _, piece := range chunks(s.Reasoning) {
		s.data(chunk(object{"text": piece, "thought": true}))
	}
	for _, piece := range chunks(s.Text) {
		s.data(chunk(object{"text": piece}))
	}
	s.hold()
	if s.Error != "" {
		s.data(g.failure(http.StatusServiceUnavailable, s.Error))
		return
	}
	reason, signature := s.stop("STOP", "STOP", "MAX_TOKENS", "SAFETY"), s.seal()
	for _, call := range s.Calls {
		if !json.Valid([]byte(call.Args)) { // arguments arrive whole or not at all
			reason = s.stop("", "MALFORMED_FUNCTION_CALL", reason, reason)
			break
		}
		s.data(chunk(object{"functionCall": object{"id": call.ID, "name": call.Name, "args": json.RawMessage(call.Args)}, "thoughtSignature": signature}))
		signature = ""
	}
	if s.Cut {
		return
	}
	last := object{"candidates": []object{{"content": object{"parts": []object{{"text": "", "thoughtSignature": signature}}}, "finishReason": reason}}}
	if !s.NoUsage {
		last["usageMetadata"] = object{
			"promptTokenCount": s.request.Tokens(), "cachedContentTokenCount": s.Cached,
			"candidatesTokenCount": s.outputTokens() - s.reasoningTokens(), "thoughtsTokenCount": s.reasoningTokens(),
		}
	}
	s.data(last)
}

func (gemini) failure(status int, message string) object {
	return object{"error": object{"code": status, "message": message}}
}

func (gemini) overflow(tokens, window int) string {
	return fmt.Sprintf("The input token count (%d) exceeds the maximum number of tokens allowed (%d).", tokens, window)
}
