package prompt

import (
	"fmt"
	"strings"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/conversation"
)

// WithoutCalls retells a history's calls as notes, for a model that has no tools.
func WithoutCalls(history []conversation.Exchange) []conversation.Exchange {
	var plain []conversation.Exchange
	for _, exchange := range history {
		steps := exchange.Calls
		if exchange.Calls = nil; exchange.Text != "" || exchange.Speaker != conversation.Assistant {
			plain = append(plain, exchange)
		}
		for _, step := range steps {
			text := fmt.Sprintf("The assistant called %s %s, which gave:\n%s", step.Name, step.Args, output(step))
			plain = append(plain, conversation.Exchange{Speaker: conversation.Kosmo, Text: text})
		}
	}
	return plain
}

// Retell writes a history as one text, to be summarised.
func Retell(history []conversation.Exchange) string {
	headings := map[conversation.Speaker]string{
		conversation.User: "User", conversation.Assistant: "Assistant", conversation.Kosmo: "Note", conversation.Summariser: "Earlier summary",
	}
	var text strings.Builder
	for _, exchange := range WithoutCalls(history) {
		fmt.Fprintf(&text, "[%s]\n%s\n\n", headings[exchange.Speaker], exchange.Text)
	}
	return text.String()
}

// Summary asks for a summary of a piece of a retold history, after the summary of the pieces before it.
func Summary(soFar, piece string, words int) []llms.MessageContent {
	if soFar != "" {
		piece = "[Earlier summary]\n" + soFar + "\n\n" + piece
	}
	request := fmt.Sprintf("<conversation>\n%s\n</conversation>\n\nSummarise this in at most %d words.", piece, words)
	return []llms.MessageContent{llms.TextParts(llms.ChatMessageTypeSystem, text("summary")), llms.TextParts(llms.ChatMessageTypeHuman, request)}
}

// Toolless is what a model with no tools is told of the project's files.
func Toolless(files string) string { return "\n\n" + text("toolless") + "\n" + files }

// Title asks for a conversation's title.
func Title(firstMessage string) []llms.MessageContent {
	return []llms.MessageContent{llms.TextParts(llms.ChatMessageTypeSystem, text("title")), llms.TextParts(llms.ChatMessageTypeHuman, firstMessage)}
}
