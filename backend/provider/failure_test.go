package provider

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"kosmo/backend/model"
	"kosmo/backend/problem"
	"kosmo/backend/scripted"
)

func failureOf(t *testing.T, e Endpoint) error {
	t.Helper()
	_, err := Generate(t.Context(), New(e, reasoner()), asking("Ciao"))
	return err
}

func TestFailuresAreSortedAndKeepTheProvidersWords(t *testing.T) {
	for _, c := range []struct {
		status        int
		body, message string
		want          problem.Code
	}{
		{401, `{"error":{"message":"%s"}}`, "Incorrect API key provided", BadKey},
		{400, `[{"error":{"code":400,"message":"%s","status":"INVALID_ARGUMENT"}}]`, "API key not valid.", BadKey},
		{402, `{"error":{"message":"%s"}}`, "Insufficient Balance", Billing},
		{429, `{"error":{"message":"%s","code":"insufficient_quota"}}`, "You exceeded your current quota", Billing},
		{400, `{"error":{"message":"%s"}}`, "Your credit balance is too low", Billing},
		{429, `{"error":{"message":"%s","status":"RESOURCE_EXHAUSTED"}}`, "You exceeded your current quota, check your plan and billing details.", RateLimited},
		{429, `{"error":{"message":"%s"}}`, "Too many tokens for this context window per minute", RateLimited},
		{429, `{"error":{"message":"%s"}}`, "Request too large for gpt on tokens per min", Overflow},
		{400, `{"error":{"type":"exceed_context_size_error","message":"%s"}}`, "try increasing it", Overflow},
		{200, "event: error\ndata: {\"error\":\"%s\"}\n\n", "The number of tokens is greater than the context length", Overflow},
		{413, `%s`, "Payload Too Large", Overflow},
		{400, `{"error":{"message":"%s"}}`, "Invalid `signature` in `thinking` block", BadReplay},
		{400, `{"error":{"code":"invalid_encrypted_content","message":"%s"}}`, "It could not be verified", BadReplay},
		{400, `{"error":{"message":"Provider returned error","metadata":{"raw":"%s"}}}`, "Corrupted thought signature.", BadReplay},
		{400, `{"detail":"%s"}`, "Unknown field", Rejected},
		{403, `{"message":"%s"}`, "Not in your region", Forbidden},
		{404, `{"error":"%s"}`, "model 'm' not found", NotFound},
		{500, `{"error":"%s"}`, "model requires more system memory (9 GiB) than is available", Rejected},
		{502, `<html><title>%s</title></html>`, "502 Bad Gateway", ServerError},
		{529, `{"error":{"type":"overloaded_error","message":"%s"}}`, "Overloaded", ServerError},
		{200, `{"error":{"code":429,"message":"%s"}}`, "Upstream is busy", RateLimited},
		{200, `data: {"error":{"type":"invalid_request_error","message":"%s"}}`, "Bad tool", Rejected},
		{200, "<!doctype html>%s", "", NotAnAPI},
		{200, "Ollama is running%s", "", NotAnAPI},
		{200, `{"error":"%s"}`, "Unexpected endpoint or method.", NotFound},
		{200, "%s", "", Cut},
		{200, "data: {\"choices\":[{\"delta\":{\"content\":\"a\"}}]}\n\ndata: [DONE]\n\n%s", "", Cut},
		{200, "data: {\"choices\":[{\"del%s", "", Cut},
	} {
		t.Run(fmt.Sprint(c.status, c.message), func(t *testing.T) {
			address := canned(t, c.status, fmt.Sprintf(c.body, c.message))
			err := failureOf(t, Endpoint{API: model.OpenAIChat, BaseURL: address})
			wantProblem(t, err, c.want)
			for _, language := range []string{"en", "it"} {
				if said := problem.From(err).In(language); !strings.Contains(said, c.message) || !strings.Contains(said, address+"/v1/chat/completions") {
					t.Errorf("the message or the address is missing from %q", said)
				}
			}
		})
	}
}

func TestWaitsThatServersAskFor(t *testing.T) {
	for value, want := range map[string]time.Duration{
		"": 0, "2": 2 * time.Second, "0.5": time.Second / 2, "-1": 0, "NaN": 0, "1e99": 7 * 24 * time.Hour,
		"Mon, 02 Jan 2006 15:04:05 GMT": 0, time.Now().Add(time.Hour).UTC().Format(http.TimeFormat): time.Hour,
	} {
		got := retryAfter(http.Header{"Retry-After": {value}})
		equal(t, value, got <= want && got >= want*9/10, true)
	}
	address := canned(t, 429, `{"error":{"code":429,"message":"Quota","details":[{"links":[]},{"retryDelay":"34s"}]}}`)
	transient, _ := errors.AsType[*Transient](failureOf(t, Endpoint{API: model.Gemini, BaseURL: address}))
	equal(t, "Gemini's wait", transient.After, 34*time.Second)
}

func TestAServerThatIsDownFailsForGood(t *testing.T) {
	s := httptest.NewServer(nil)
	s.Close()
	err := failureOf(t, Endpoint{API: model.Ollama, BaseURL: s.URL + "?key=secret-1234"})
	wantProblem(t, err, Unreachable)
	equal(t, "shows the key", strings.Contains(err.Error(), "secret"), false)
}

func TestADroppedConnectionMayPass(t *testing.T) {
	address := serve(t, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	wantProblem(t, failureOf(t, Endpoint{API: model.OpenAIChat, BaseURL: address}), Cut)
}

func TestTheKeyGoesInItsHeader(t *testing.T) {
	forEachAPI(t, func(t *testing.T, api model.API) {
		s, _ := start(t, api, reasoner(), scripted.Reply{Text: "ok"})
		mustGenerate(t, New(Endpoint{API: api, BaseURL: s.URL, Key: " finto-4821\n"}, reasoner()), asking("Ciao"))
		h := s.Requests()[0].Header
		want := map[model.API]string{model.Anthropic: "|finto-4821|", model.Gemini: "||finto-4821"}[api]
		if want == "" {
			want = "Bearer finto-4821||"
		}
		equal(t, "headers", h.Get("Authorization")+"|"+h.Get("X-Api-Key")+"|"+h.Get("X-Goog-Api-Key"), want)
	})
}

func TestNoErrorHoldsAKey(t *testing.T) {
	const key = "finto/4821+x"
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		w.WriteHeader(http.StatusUnauthorized)
		_, password, _ := r.BasicAuth()
		_, _ = fmt.Fprintln(w, r.URL, password, strings.Repeat(key, 100))
	})
	forEachAPI(t, func(t *testing.T, api model.API) {
		for _, e := range []Endpoint{
			{api, address, key},
			{api, address + "/" + key, key},
			{api, address + "?key=" + url.QueryEscape(key), ""},
			{api, strings.Replace(address, "//", "//me:"+url.QueryEscape(key)+"@", 1), ""},
		} {
			_, listErr := List(t.Context(), e)
			for _, err := range []error{failureOf(t, e), listErr} {
				wantProblem(t, err, BadKey)
				if said := fmt.Sprint(err, problem.From(err).Args); strings.Contains(said, "finto") {
					t.Errorf("the key is in %q", said)
				}
			}
		}
	})
}

func TestRedirectsStayOnTheServer(t *testing.T) {
	var visits atomic.Int32
	other := serve(t, func(http.ResponseWriter, *http.Request) { visits.Add(1) })
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, other+"/v1?token=secret-1234", http.StatusTemporaryRedirect)
		} else {
			http.Redirect(w, r, "/moved", http.StatusTemporaryRedirect)
		}
	})
	forEachAPI(t, func(t *testing.T, api model.API) {
		err := failureOf(t, Endpoint{API: api, BaseURL: address, Key: "finto-4821"})
		wantProblem(t, err, Redirected)
		equal(t, "arguments", fmt.Sprint(problem.From(err).Args), fmt.Sprintf("map[message:%s/v1 url:%s/moved]", other, address))
	})
	equal(t, "visits to the other server", visits.Load(), 0)
}

// silentAfter serves a body, and then neither sends more nor ends it.
func silentAfter(t *testing.T, body string) string {
	t.Helper()
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		if body != "" {
			_, _ = io.WriteString(w, body)
			_ = http.NewResponseController(w).Flush()
		}
		<-r.Context().Done()
	})
}

func TestASilentServerIsGivenUp(t *testing.T) {
	for _, body := range []string{"", "data: {}\n\n"} {
		s, err := locate(Endpoint{BaseURL: silentAfter(t, body)})
		equal(t, "error", err, nil)
		wantProblem(t, s.send(t.Context(), s.url("models"), nil, 20*time.Millisecond, func(r io.Reader) error {
			_, err := io.ReadAll(r)
			return err
		}), Stalled)
	}
}

func TestAFinishedReplyDoesNotWaitForTheConnection(t *testing.T) {
	address := silentAfter(t, "data: {\"choices\":[{\"delta\":{\"content\":\"a\"},\"finish_reason\":\"stop\"}]}\n\ndata: [DONE]\n\n")
	equal(t, "error", failureOf(t, Endpoint{API: model.OpenAIChat, BaseURL: address}), nil)
}
