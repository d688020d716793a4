// Package provider speaks to models: one llms.Model for each wire protocol.
// It makes one attempt at a request, and says whether another is worthwhile.
package provider

import (
	"encoding/json"
	"time"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/problem"
)

// Endpoint is a server and the key that it wants.
type Endpoint struct {
	API     model.API
	BaseURL string // as the user typed it
	Key     string
}

// Request asks a model for one reply.
//
// Messages start with one system message. A human message holds text, and PNG
// or JPEG images as llms.BinaryContent. An AI message holds an optional Replay,
// optional text and its llms.ToolCall parts, and is followed by one tool message
// with a Result for each call. An image's bytes must not change once it is sent.
type Request struct {
	Messages  []llms.MessageContent
	Tools     []llms.Tool // each with its Parameters as a json.RawMessage
	Level     model.Level // one of the model's Levels
	MaxTokens int         // 0 for what suits the model and its window
	CacheKey  string      // the same for every request of a conversation

	// OnPiece receives the stream, on the caller's goroutine. One of the two is empty.
	OnPiece func(text, reasoning string)
}

// Replay hands a Reply's Replay back to the model that made it.
type Replay struct {
	llms.ContentPart
	Data json.RawMessage
}

// Result is a call's result.
type Result struct {
	llms.ToolCallResponse
	Failed bool
	Images []llms.BinaryContent
}

// Reply is a model's answer, or as much of it as arrived before an error.
type Reply struct {
	Text      string
	Reasoning string
	Calls     []llms.ToolCall    // as sent: ids may be missing or repeated, and arguments broken
	Replay    json.RawMessage    // what the model needs back, such as signed reasoning; private to the adapter
	Usage     conversation.Usage // zero if the provider gave none
	Stop      StopReason         // empty if the reply did not end
}

// StopReason is why a reply ended.
type StopReason string

// The reasons.
const (
	Finished  StopReason = "finished" // with or without calls
	Truncated StopReason = "truncated"
	Declined  StopReason = "declined" // a refusal or a content filter
)

// Failures that the caller can act on; test for them with errors.Is.
const (
	Overflow  problem.Code = "provider.overflow"  // the request does not fit the window
	BadReplay problem.Code = "provider.badReplay" // the replayed reasoning was rejected
)

// Transient wraps a failure that may pass: a rate limit, a server error, or a stream that was cut or stalled.
type Transient struct {
	*problem.Problem
	After time.Duration // the wait that the server asked for, or 0
}

func (t *Transient) Unwrap() error { return t.Problem }
