package prompt

import (
	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/conversation"
	"kosmo/backend/provider"
)

// Messages gives a history in the form that every provider accepts: it starts
// with the user, speakers alternate, and every call has a result.
func Messages(system string, history []conversation.Exchange) []llms.MessageContent {
	messages := make([]llms.MessageContent, 0, 2*len(history)+1)
	messages = append(messages, llms.TextParts(llms.ChatMessageTypeSystem, system))
	for _, exchange := range history {
		switch exchange.Speaker {
		case conversation.User:
			messages = addHuman(messages, exchange.Text)
		case conversation.Kosmo:
			messages = addHuman(messages, note(exchange.Text))
		case conversation.Summariser:
			messages = addHuman(messages, note("A summary of the conversation before this point:\n\n"+exchange.Text))
		case conversation.Assistant:
			if last := messages[len(messages)-1].Role; last == llms.ChatMessageTypeSystem || last == llms.ChatMessageTypeAI {
				messages = addHuman(messages, note("A message is missing here."))
			}
			messages = append(messages, reply(exchange))
			if len(exchange.Calls) > 0 {
				messages = append(messages, results(exchange.Calls))
			}
		}
	}
	return messages
}

func note(text string) string { return "<kosmo>" + text + "</kosmo>" }

func addHuman(messages []llms.MessageContent, text string) []llms.MessageContent {
	if last := &messages[len(messages)-1]; last.Role == llms.ChatMessageTypeHuman {
		last.Parts = append(last.Parts, llms.TextPart(text))
		return messages
	}
	return append(messages, llms.TextParts(llms.ChatMessageTypeHuman, text))
}

func reply(exchange conversation.Exchange) llms.MessageContent {
	message := llms.MessageContent{Role: llms.ChatMessageTypeAI}
	if exchange.Replay != nil {
		message.Parts = append(message.Parts, provider.Replay{Data: exchange.Replay})
	}
	if exchange.Text != "" {
		message.Parts = append(message.Parts, llms.TextPart(exchange.Text))
	}
	for _, step := range exchange.Calls {
		function := &llms.FunctionCall{Name: step.Name, Arguments: string(step.Args)}
		message.Parts = append(message.Parts, llms.ToolCall{ID: step.ID, Type: "function", FunctionCall: function})
	}
	return message
}

func results(steps []conversation.Step) llms.MessageContent {
	message := llms.MessageContent{Role: llms.ChatMessageTypeTool}
	for _, step := range steps {
		result := provider.Result{Failed: step.Result == nil || step.Result.Outcome != conversation.Succeeded}
		result.ToolCallID, result.Name, result.Content = step.ID, step.Name, output(step)
		message.Parts = append(message.Parts, result)
	}
	return message
}

func output(step conversation.Step) string {
	if step.Result == nil { // its record in the log was damaged
		return "The result of this call was lost. Its outcome is unknown."
	}
	return step.Result.Output
}
