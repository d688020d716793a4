package prompt

import (
	"encoding/json"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/conversation"
	"kosmo/backend/provider"
)

// BytesPerToken is about right for English and code. A real tokenizer would have to be downloaded.
const BytesPerToken = 4

// framing is what a message, a call, a result or a tool costs beyond its content, in bytes.
const framing = 48

// Tokens estimates the size of some text.
func Tokens(bytes int) int { return (bytes + BytesPerToken - 1) / BytesPerToken }

// Measure estimates the size of a request.
func Measure(system string, tools []llms.Tool, history []conversation.Exchange) conversation.ContextParts {
	var schemas, messages, results int
	for _, tool := range tools {
		schema, _ := tool.Function.Parameters.(json.RawMessage)
		schemas += framing + len(tool.Function.Name) + len(tool.Function.Description) + len(schema)
	}
	for _, exchange := range history {
		messages += framing + len(exchange.Text) + len(exchange.Replay) + imageBytes(exchange.Attachments)
		for _, step := range exchange.Calls {
			if results += 2*(framing+len(step.ID)) + len(step.Name) + len(step.Args); step.Result != nil {
				results += len(step.Result.Output) + imageBytes(step.Result.Images)
			}
		}
	}
	return conversation.ContextParts{
		Instructions: Tokens(len(system)), Tools: Tokens(schemas), Messages: Tokens(messages), Results: Tokens(results),
	}
}

// imageBytes counts each image as the text that would cost as much as a large one does.
func imageBytes(attachments []conversation.Attachment) (bytes int) {
	const tokens = 1600
	for _, attached := range attachments {
		if attached.IsImage() {
			bytes += tokens * BytesPerToken
		}
	}
	return bytes
}

// Usage gives the provider's count for a reply to a request of about sent tokens, with estimates
// for what it left out. It reports false if there is no sign that the provider did any work.
func Usage(sent int, reply provider.Reply) (usage conversation.Usage, worked bool) {
	usage = reply.Usage
	written := len(reply.Text) + len(reply.Reasoning)
	for _, call := range reply.Calls {
		written += len(call.FunctionCall.Name) + len(call.FunctionCall.Arguments)
	}
	if usage.Prompt() == 0 && written == 0 {
		return usage, false
	}
	if usage.Prompt() == 0 {
		usage.Input, usage.Estimated = sent, true
	}
	if reply.Stop == "" || usage.Output == 0 && written > 0 {
		usage.Output, usage.Reasoning, usage.Estimated = Tokens(written), Tokens(len(reply.Reasoning)), true
	}
	return usage, true
}
