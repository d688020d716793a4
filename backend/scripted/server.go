package scripted

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"kosmo/backend/model"
)

// Server is a running scripted server.
type Server struct {
	URL string

	script      Script
	closing     chan struct{}
	calls       atomic.Int64
	connections atomic.Int64

	mu       sync.Mutex
	window   int
	dialect  model.Dialect
	requests []Request
	faults   []string
}

// service is one protocol, as the real service behind it speaks it.
type service interface {
	// read fills in r from its body, or says why the service would refuse it.
	read(r *Request, body gjson.Result) error
	stream(s *stream)
	failure(status int, message string) object
	overflow(tokens, window int) string
}

// Start serves every protocol on loopback until the test ends. The test fails
// if the server had to refuse a request for any reason but its size.
func Start(t testing.TB, script Script) *Server {
	t.Helper()
	s := &Server{script: script, closing: make(chan struct{})}
	server := httptest.NewUnstartedServer(s.routes())
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			s.connections.Add(1)
		}
	}
	server.Start()
	s.URL = server.URL
	t.Cleanup(func() {
		close(s.closing)
		server.CloseClientConnections()
		server.Close()
		for _, fault := range s.faults {
			t.Errorf("scripted server: %s", fault)
		}
	})
	return s
}

// Requests are the well-formed requests so far, in order, with those that were over the window.
func (s *Server) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Connections is how many connections clients have opened.
func (s *Server) Connections() int { return int(s.connections.Load()) }

// SetWindow makes the server refuse requests of more tokens, at four bytes of the body to a token.
func (s *Server) SetWindow(tokens int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.window = tokens
}

// SetDialect makes the openai-chat route behave as OpenRouter or DeepSeek does.
func (s *Server) SetDialect(dialect model.Dialect) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.dialect = dialect
}

// Config is a config.toml whose default model is this server's. It ends inside that model's table.
func (s *Server) Config(api model.API) string {
	return fmt.Sprintf(`model = "test/m"

[providers.test]
api = %q
base_url = %q

[providers.test.models.m]
tools = true
`, api, s.URL)
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for route, api := range map[string]model.API{
		"/v1/chat/completions":    model.OpenAIChat,
		"/v1/responses":           model.OpenAIResponses,
		"/v1/messages":            model.Anthropic,
		"/v1beta/models/{action}": model.Gemini,
		"/api/chat":               model.Ollama,
	} {
		mux.HandleFunc("POST "+route, func(w http.ResponseWriter, r *http.Request) { s.answer(api, w, r) })
	}
	for route, listing := range map[string]string{
		"GET /v1/models":     `{"object":"list","data":[{"id":"m"}]}`,
		"GET /v1beta/models": `{"models":[{"name":"models/m","supportedGenerationMethods":["generateContent"]}]}`,
		"GET /api/tags":      `{"models":[{"name":"m"}]}`,
		"POST /api/show":     `{}`,
	} {
		mux.HandleFunc(route, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			_, _ = io.WriteString(w, listing)
		})
	}
	return mux
}

func (s *Server) service(api model.API, r *http.Request) service {
	switch api {
	case model.Anthropic:
		return anthropic{}
	case model.OpenAIResponses:
		return responses{}
	case model.Gemini:
		return gemini{r.PathValue("action") + "?alt=" + r.URL.Query().Get("alt")}
	case model.Ollama:
		return ollama{}
	default:
		s.mu.Lock()
		defer s.mu.Unlock()
		return chat{s.dialect}
	}
}

func (s *Server) answer(api model.API, w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the client left
	}
	service := s.service(api, r)
	request := Request{API: api, Level: model.Auto, Header: r.Header, Body: body, Done: r.Context().Done()}
	reply := s.decide(service, &request)
	if reply.Status != 0 {
		if reply.RetryAfter != "" {
			w.Header().Set("Retry-After", reply.RetryAfter)
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(reply.Status)
		_, _ = w.Write(encode(service.failure(reply.Status, cmp.Or(reply.Error, http.StatusText(reply.Status)))))
		return
	}
	reply.Calls = s.identify(reply.Calls)
	w.Header().Set("Content-Type", "text/event-stream")
	service.stream(&stream{Reply: reply, request: request, w: w, closing: s.closing})
}

func (s *Server) decide(service service, r *Request) Reply {
	if err := read(service, r); err != nil {
		return s.refuse(r, err)
	}
	s.mu.Lock()
	s.requests = append(s.requests, *r)
	windows := []int{s.window, r.Window}
	s.mu.Unlock()
	for _, window := range windows {
		if window > 0 && r.Tokens() > window {
			return Reply{Status: http.StatusBadRequest, Error: service.overflow(r.Tokens(), window)}
		}
	}
	reply := s.script(*r)
	if reply.unscripted {
		return s.refuse(r, fmt.Errorf("the script has no reply left for %s message %.200q", r.Last().Role, r.Last().Text))
	}
	return reply
}

func read(service service, r *Request) error {
	if !utf8.Valid(r.Body) || !gjson.ValidBytes(r.Body) {
		return errors.New("the body is not valid JSON")
	}
	if err := service.read(r, gjson.ParseBytes(r.Body)); err != nil {
		return err
	}
	return check(r)
}

func (s *Server) refuse(r *Request, err error) Reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.faults = append(s.faults, fmt.Sprintf("refused a request over %s: %v", r.API, err))
	return Reply{Status: http.StatusBadRequest, Error: err.Error()}
}

func (s *Server) identify(calls []Call) []Call {
	calls = slices.Clone(calls)
	for i, call := range calls {
		switch call.ID {
		case "":
			calls[i].ID = fmt.Sprintf("call_%d", s.calls.Add(1))
		case NoID:
			calls[i].ID = ""
		}
	}
	return calls
}
