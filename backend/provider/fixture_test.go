package provider

import (
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/model"
	"kosmo/backend/problem"
	"kosmo/backend/scripted"
)

var apis = []model.API{model.OpenAIChat, model.OpenAIResponses, model.Anthropic, model.Gemini, model.Ollama}

var readTool = []llms.Tool{{Type: "function", Function: &llms.FunctionDefinition{
	Name: "read", Description: "Reads a file.", Parameters: json.RawMessage(`{"type":"object","properties":{"path":{"type":"string"}}}`),
}}}

func forEachAPI(t *testing.T, test func(*testing.T, model.API)) {
	t.Helper()
	for _, api := range apis {
		t.Run(string(api), func(t *testing.T) { test(t, api) })
	}
}

func reasoner() model.Model {
	return model.Model{Name: "m", Context: 200_000, Reasoning: model.Adjustable}
}

func asking(text string) Request {
	return Request{Tools: readTool, Level: model.Auto, Messages: []llms.MessageContent{
		llms.TextParts(llms.ChatMessageTypeSystem, "Be brief."), llms.TextParts(llms.ChatMessageTypeHuman, text),
	}}
}

// after continues a request with a reply, a result for each of its calls, and whatever the user says next.
func after(r Request, reply Reply, said ...string) Request {
	parts := []llms.ContentPart{Replay{Data: reply.Replay}, llms.TextPart(reply.Text)}
	var results []llms.MessageContent
	for i, c := range reply.Calls {
		parts = append(parts, c)
		results = append(results, llms.MessageContent{Role: llms.ChatMessageTypeTool, Parts: []llms.ContentPart{
			Result{ToolCallResponse: llms.ToolCallResponse{ToolCallID: c.ID, Name: c.FunctionCall.Name, Content: "result of " + c.ID}, Failed: i == 1},
		}})
	}
	r.Messages = slices.Concat(r.Messages, []llms.MessageContent{{Role: llms.ChatMessageTypeAI, Parts: parts}}, results)
	for _, text := range said {
		r.Messages = append(r.Messages, llms.TextParts(llms.ChatMessageTypeHuman, text))
	}
	return r
}

func start(t *testing.T, api model.API, m model.Model, replies ...scripted.Reply) (*scripted.Server, llms.Model) {
	t.Helper()
	s := scripted.Start(t, scripted.Replies(replies...))
	s.SetDialect(m.Dialect)
	return s, New(Endpoint{API: api, BaseURL: s.URL}, m)
}

func mustGenerate(t *testing.T, llm llms.Model, r Request) Reply {
	t.Helper()
	reply, err := Generate(t.Context(), llm, r)
	if err != nil {
		t.Fatal(err)
	}
	return reply
}

func serve(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	s := httptest.NewServer(handler)
	t.Cleanup(s.Close)
	return s.URL
}

// canned serves the same response to every request.
func canned(t *testing.T, status int, body string) string {
	t.Helper()
	return serve(t, func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}

func callsOf(reply Reply) []scripted.Call {
	var calls []scripted.Call
	for _, c := range reply.Calls {
		calls = append(calls, scripted.Call{ID: c.ID, Name: c.FunctionCall.Name, Args: c.FunctionCall.Arguments})
	}
	return calls
}

func wantProblem(t *testing.T, err error, code problem.Code) {
	t.Helper()
	_, transient := errors.AsType[*Transient](err)
	if !errors.Is(err, code) || transient != slices.Contains([]problem.Code{RateLimited, ServerError, Cut, Stalled}, code) {
		t.Fatalf("error = %v (transient: %t), want %s", err, transient, string(code))
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s = %+v, want %+v", what, got, want)
	}
}
