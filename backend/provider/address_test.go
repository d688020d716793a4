package provider

import (
	"testing"

	"kosmo/backend/model"
)

func TestAddressesAsPeopleTypeThem(t *testing.T) {
	for _, c := range []struct {
		api   model.API
		want  string
		typed []string
	}{
		{model.OpenAIChat, "http://localhost:8080/v1/chat/completions", []string{
			"localhost:8080", " http://localhost:8080\n", "HTTP://localhost:8080/", "http://localhost:8080/v1", "http://localhost:8080/v1/",
			"http://localhost:8080/v1/chat/completions", "http://localhost:8080/v1/models", "http://localhost:8080/#/",
		}},
		{model.OpenAIChat, "https://h.test/api/v1/chat/completions", []string{"h.test/api", "https://h.test/api/v1"}},
		{model.OpenAIChat, "https://h.test/paas/v4/chat/completions", []string{"https://h.test/paas/v4"}},
		{model.OpenAIChat, "https://h.test/v1beta/openai/chat/completions", []string{"https://h.test/v1beta/openai/"}},
		{model.OpenAIChat, "https://h.test/d/chat/completions?api-version=1", []string{"https://h.test/d/chat/completions?api-version=1"}},
		{model.OpenAIChat, "http://192.168.1.9:1234/v1/chat/completions", []string{"192.168.1.9:1234"}},
		{model.OpenAIChat, "http://[::1]:1234/v1/chat/completions", []string{"[::1]:1234"}},
		{model.OpenAIResponses, "https://h.test/v1/responses", []string{"h.test", "h.test/v1/responses", "h.test/v1/chat/completions"}},
		{model.Anthropic, "https://h.test/v1/messages", []string{"h.test", "h.test/v1/", "h.test/v1/messages"}},
		{model.Anthropic, "https://h.test/v1/me/anthropic/v1/messages", []string{"h.test/v1/me/anthropic"}},
		{model.Gemini, "https://h.test/v1beta/models/m:streamGenerateContent?alt=sse", []string{"h.test", "h.test/v1", "h.test/v1beta/", "h.test/v1beta/models"}},
		{model.Ollama, "http://box:11434/api/chat", []string{"box:11434", "box:11434/v1", "box:11434/api/", "box:11434/api/chat", "box:11434/v1/chat/completions"}},
		{model.Ollama, "https://h.test/ollama/api/chat", []string{"h.test/ollama"}},
	} {
		for _, typed := range c.typed {
			a := &adapter{endpoint: Endpoint{API: c.api, BaseURL: typed}, model: reasoner()}
			s, err := locate(a.endpoint)
			if err != nil {
				t.Fatal(typed, err)
			}
			equal(t, typed, a.protocol(s).route(s).String(), c.want)
		}
	}
}

func TestUnusableEndpoints(t *testing.T) {
	for _, address := range []string{"", "ftp://h.test", "http://", "local host", "http://h.test:port"} {
		_, err := locate(Endpoint{BaseURL: address})
		wantProblem(t, err, BadAddress)
	}
	for _, key := range []string{"sk-one\ntwo", "“sk-one”"} {
		_, err := locate(Endpoint{BaseURL: "localhost", Key: key})
		wantProblem(t, err, MalformedKey)
	}
}
