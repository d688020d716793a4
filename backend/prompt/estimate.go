package prompt

import (
	"encoding/json"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/conversation"
	"kosmo/backend/provider"
)

// BytesPerToken is about right for English and code. A real tokenizer would have to be downloaded.
const BytesPerToken = 4

// framing is what a message part or a tool costs beyond its content, in bytes.
const framing = 32

// Tokens estimates the size of some text.
func Tokens(bytes int) int { return (bytes + BytesPerToken - 1) / BytesPerToken }

// Usage gives the provider's count for a reply, with estimates for what it left
// out. It reports false if there is no sign that the provider did any work.
func Usage(request provider.Request, reply provider.Reply) (usage conversation.Usage, worked bool) {
	usage = reply.Usage
	written := len(reply.Text) + len(reply.Reasoning)
	for _, call := range reply.Calls {
		written += partBytes(call)
	}
	if usage.Prompt() == 0 && written == 0 {
		return usage, false
	}
	if usage.Prompt() == 0 {
		usage.Input, usage.Estimated = RequestTokens(request), true
	}
	if reply.Stop == "" || usage.Output == 0 && written > 0 {
		usage.Output, usage.Reasoning, usage.Estimated = Tokens(written), Tokens(len(reply.Reasoning)), true
	}
	return usage, true
}

// RequestTokens estimates the size of a request.
func RequestTokens(request provider.Request) int {
	bytes := 0
	for _, tool := range request.Tools {
		schema, _ := tool.Function.Parameters.(json.RawMessage)
		bytes += framing + len(tool.Function.Name) + len(tool.Function.Description) + len(schema)
	}
	for _, message := range request.Messages {
		for _, part := range message.Parts {
			bytes += framing + partBytes(part)
		}
	}
	return Tokens(bytes)
}

func partBytes(part llms.ContentPart) int {
	switch part := part.(type) {
	case llms.TextContent:
		return len(part.Text)
	case llms.ToolCall:
		return len(part.ID) + len(part.FunctionCall.Name) + len(part.FunctionCall.Arguments)
	case provider.Result:
		return len(part.ToolCallID) + len(part.Content)
	case provider.Replay:
		return len(part.Data)
	}
	return 0
}
