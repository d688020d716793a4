package provider

import (
	"cmp"
	"context"
	"net/url"
	"sync/atomic"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/model"
)

// The keys under which what langchaingo has no field for travels in its Metadata and GenerationInfo.
const (
	requestKey = "kosmo.request"
	replyKey   = "kosmo.reply"
)

// New returns the adapter for a model at an endpoint. It does no I/O, and the
// result is safe for concurrent use. Keep it between the steps of a
// conversation: it encodes only the messages that its last request lacked.
func New(e Endpoint, m model.Model) llms.Model {
	return &adapter{endpoint: e, model: m}
}

// Generate asks for one reply. With an error, it returns as much of the reply as arrived.
func Generate(ctx context.Context, llm llms.Model, r Request) (Reply, error) {
	response, err := llm.GenerateContent(ctx, r.Messages,
		llms.WithTools(r.Tools), llms.WithMaxTokens(r.MaxTokens), llms.WithMetadata(map[string]any{requestKey: r}))
	if response == nil || len(response.Choices) == 0 {
		return Reply{}, err
	}
	reply, _ := response.Choices[0].GenerationInfo[replyKey].(Reply)
	return reply, err
}

// protocol is what differs between wire protocols.
type protocol interface {
	// route is where requests go.
	route(s *server) *url.URL
	// field names the body's list of messages.
	field() string
	// messages words one turn. It depends on nothing else, so that its result can be kept.
	messages(t turn) []any
	// settings is the rest of the body.
	settings(r Request, turns []turn) any
	// decoder reads one stream into d, an event at a time, and returns io.EOF at the last.
	decoder(d *draft) func(event []byte) error
}

type adapter struct {
	endpoint Endpoint
	model    model.Model
	last     atomic.Pointer[[]encodedTurn]
}

func (a *adapter) protocol(s *server) protocol {
	switch a.endpoint.API {
	case model.Anthropic:
		return anthropic{a.model}
	case model.OpenAIResponses:
		return responses{a.model}
	case model.Gemini:
		return gemini{a.model}
	case model.Ollama:
		return ollama{a.model}
	default:
		return chat{a.model, s.isOpenAI()}
	}
}

func (a *adapter) Call(ctx context.Context, prompt string, options ...llms.CallOption) (string, error) {
	return llms.GenerateFromSinglePrompt(ctx, a, prompt, options...)
}

func (a *adapter) GenerateContent(ctx context.Context, messages []llms.MessageContent, options ...llms.CallOption) (*llms.ContentResponse, error) {
	var o llms.CallOptions
	for _, option := range options {
		option(&o)
	}
	r, _ := o.Metadata[requestKey].(Request)
	r.Messages, r.Tools, r.MaxTokens = messages, o.Tools, o.MaxTokens

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var streamErr error
	if o.StreamingFunc != nil {
		r.OnPiece = func(text, _ string) {
			if text != "" && streamErr == nil {
				streamErr = o.StreamingFunc(ctx, []byte(text))
			}
			if streamErr != nil {
				cancel()
			}
		}
	}
	reply, err := a.generate(ctx, r)
	return &llms.ContentResponse{Choices: []*llms.ContentChoice{{
		Content:          reply.Text,
		ReasoningContent: reply.Reasoning,
		ToolCalls:        reply.Calls,
		StopReason:       string(reply.Stop),
		GenerationInfo:   map[string]any{replyKey: reply},
	}}}, cmp.Or(streamErr, err)
}

func (a *adapter) generate(ctx context.Context, r Request) (Reply, error) {
	s, err := locate(a.endpoint)
	if err != nil {
		return Reply{}, err
	}
	p := a.protocol(s)
	body, err := a.encode(p, r)
	if err != nil {
		return Reply{}, err
	}
	d := &draft{api: a.endpoint.API, onPiece: r.OnPiece}
	err = s.stream(ctx, p.route(s), body, p.decoder(d), func() bool { return d.stop != "" })
	return d.reply(err == nil), err
}
