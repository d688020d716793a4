// Package scripted is a model server for tests. It speaks every protocol that
// Kosmo does, answers from a script, and refuses what the real services would.
// It shares no code with the adapters, so that it is a second opinion on them.
package scripted

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"kosmo/backend/model"
)

// Script answers a request. It runs on the connection's goroutine, and may block.
type Script func(Request) Reply

// Replies gives its replies in order, to requests of any kind. Running out fails the test.
func Replies(replies ...Reply) Script {
	var asked atomic.Int64
	return func(Request) Reply {
		if n := int(asked.Add(1)); n <= len(replies) {
			return replies[n-1]
		}
		return Reply{unscripted: true}
	}
}

// Request is a request for a reply, in the same terms for every protocol.
type Request struct {
	API           model.API
	Model, System string
	Messages      []Message
	Tools         []string    // their names
	Level         model.Level // Auto if the request names none, as one with a token budget does not
	MaxTokens     int         // 0 if the request sets no limit
	Window        int         // Ollama's num_ctx
	Header        http.Header
	Body          []byte
	Done          <-chan struct{} // closed when the client has left
}

// Last is the request's last message.
func (r Request) Last() Message { return r.Messages[len(r.Messages)-1] }

// Results are the results of the latest calls, if no reply has followed them.
func (r Request) Results() []Message {
	var results []Message
	for _, m := range r.Messages {
		switch m.Role {
		case assistant:
			results = nil
		case tool:
			results = append(results, m)
		}
	}
	return results
}

// Tokens is the request's size as the server counts it. An image counts ImageTokens, whatever its bytes.
func (r Request) Tokens() int {
	size, images := len(r.Body), 0
	for _, m := range r.Messages {
		for _, i := range m.Images {
			size, images = size-base64.StdEncoding.EncodedLen(len(i.Data)), images+1
		}
	}
	return tokens(size) + images*ImageTokens
}

func tokens(bytes int) int { return (bytes + 3) / 4 }

// Message is a message of a request. Each result is a message of its own.
type Message struct {
	Role            string  // user, assistant or tool
	Text, Reasoning string  // the parts of a user's message are joined by a blank line
	Images          []Image // only anthropic and openai-responses can put them in a result
	Calls           []Call
	CallID          string // the call that a result answers
	Failed          bool   // only anthropic and gemini can say so

	signature string
}

const (
	user      = "user"
	assistant = "assistant"
	tool      = "tool"
)

// Call is a call of a tool. In a Reply, the server makes up an ID that is left empty.
type Call struct{ ID, Name, Args string }

// NoID, as the ID of a call in a Reply, sends the call without one.
const NoID = "(none)"

// Tool makes a call from alternating argument names and values.
func Tool(name string, args ...any) Call {
	values := object{}
	for i := 0; i < len(args); i += 2 {
		values[fmt.Sprint(args[i])] = args[i+1]
	}
	return Call{Name: name, Args: string(encode(values))}
}

// Reply is what the server does with a request.
type Reply struct {
	Reasoning, Text string
	Calls           []Call

	Truncated bool // it ends at the token limit
	Declined  bool // it ends as a refusal
	Cut       bool // the stream closes before any stop reason
	NoUsage   bool
	Cached    int // how many of the request's tokens are reported as read from the cache

	Status     int    // an HTTP failure to answer with, in place of a stream
	Error      string // that failure's message; without a Status, an error that ends the stream after the text
	RetryAfter string

	Hold <-chan struct{} // after the text, wait for this or for the client to leave
	Pace time.Duration   // the wait between chunks

	unscripted bool
}

type object = map[string]any

func encode(v any) []byte {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err) // a mistake in the test's own script
	}
	return data
}
