package prompt

import (
	"strings"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/conversation"
	"kosmo/backend/provider"
)

// Images gives an image's bytes, or nil if it is not to be sent.
type Images func(conversation.Attachment) []byte

// parts gives the images that can be sent, and words for those that cannot.
func (load Images) parts(attachments []conversation.Attachment) (images []llms.BinaryContent, unseen string) {
	var names []string
	for _, attached := range attachments {
		if !attached.IsImage() {
			continue
		}
		if data := load(attached); data != nil {
			images = append(images, llms.BinaryPart(attached.MIME, data))
		} else {
			names = append(names, attached.Name)
		}
	}
	if len(names) > 0 {
		unseen = "\n[You cannot see these images: " + strings.Join(names, ", ") + "]"
	}
	return images, unseen
}

// Messages gives a history in the form that every provider accepts: it starts
// with the user, speakers alternate, and every call has a result.
func Messages(system string, history []conversation.Exchange, load Images) []llms.MessageContent {
	messages := make([]llms.MessageContent, 0, 2*len(history)+1)
	messages = append(messages, llms.TextParts(llms.ChatMessageTypeSystem, system))
	for _, exchange := range history {
		images, unseen := load.parts(exchange.Attachments)
		switch exchange.Speaker {
		case conversation.User:
			messages = addHuman(messages, exchange.Text+unseen, images...)
		case conversation.Kosmo:
			messages = addHuman(messages, note(exchange.Text+unseen), images...)
		case conversation.Summariser:
			messages = addHuman(messages, note("A summary of the conversation before this point:\n\n"+exchange.Text))
		case conversation.Assistant:
			if last := messages[len(messages)-1].Role; last == llms.ChatMessageTypeSystem || last == llms.ChatMessageTypeAI {
				messages = addHuman(messages, note("A message is missing here."))
			}
			messages = append(messages, reply(exchange))
			if len(exchange.Calls) > 0 {
				messages = append(messages, results(exchange.Calls, load))
			}
		}
	}
	return messages
}

func note(text string) string { return "<kosmo>" + text + "</kosmo>" }

func addHuman(messages []llms.MessageContent, text string, images ...llms.BinaryContent) []llms.MessageContent {
	if messages[len(messages)-1].Role != llms.ChatMessageTypeHuman {
		messages = append(messages, llms.MessageContent{Role: llms.ChatMessageTypeHuman})
	}
	last := &messages[len(messages)-1]
	for _, image := range images {
		last.Parts = append(last.Parts, image)
	}
	last.Parts = append(last.Parts, llms.TextPart(text))
	return messages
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

func results(steps []conversation.Step, load Images) llms.MessageContent {
	message := llms.MessageContent{Role: llms.ChatMessageTypeTool}
	for _, step := range steps {
		result := provider.Result{Failed: step.Result == nil || step.Result.Outcome != conversation.Succeeded}
		result.ToolCallID, result.Name, result.Content = step.ID, step.Name, output(step)
		if step.Result != nil {
			images, unseen := load.parts(step.Result.Images)
			result.Images, result.Content = images, result.Content+unseen
		}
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
