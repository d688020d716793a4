package provider

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"kosmo/backend/model"
	"kosmo/backend/scripted"
)

// reasoningFields picks every field of a body that bears on reasoning.
const reasoningFields = "{reasoning_effort,reasoning,thinking,chat_template_kwargs,output_config,include,think,generationConfig.thinkingConfig}"

func sentBody(t *testing.T, api model.API, m model.Model, r Request) gjson.Result {
	t.Helper()
	s, llm := start(t, api, m, scripted.Reply{Text: "ok"})
	mustGenerate(t, llm, r)
	return gjson.ParseBytes(s.Requests()[0].Body)
}

func TestEachLevelGoesOutInTheProvidersOwnForm(t *testing.T) {
	const (
		adaptive  = `"thinking":{"type":"adaptive","display":"summarized"}`
		encrypted = `"include":["reasoning.encrypted_content"]`
	)
	for _, c := range []struct {
		api             model.API
		dialect         model.Dialect
		auto, off, high string
	}{
		{model.OpenAIChat, "", ``, `"reasoning_effort":"none"`, `"reasoning_effort":"high"`},
		{model.OpenAIChat, model.OpenRouter, ``, `"reasoning":{"effort":"none"}`, `"reasoning":{"effort":"high"}`},
		{model.OpenAIChat, model.DeepSeek, ``, `"thinking":{"type":"disabled"}`, `"reasoning_effort":"high","thinking":{"type":"enabled"}`},
		{model.OpenAIChat, model.Template, ``, `"chat_template_kwargs":{"enable_thinking":false}`, `"chat_template_kwargs":{"enable_thinking":true,"reasoning_effort":"high"}`},
		{model.OpenAIResponses, "", `"reasoning":{"summary":"auto"},` + encrypted, `"reasoning":{"effort":"none"}`, `"reasoning":{"effort":"high","summary":"auto"},` + encrypted},
		{model.Anthropic, "", adaptive, `"thinking":{"type":"disabled"}`, adaptive + `,"output_config":{"effort":"high"}`},
		{model.Anthropic, model.BetweenTools, adaptive, `"thinking":{"type":"between_tools"}`, adaptive + `,"output_config":{"effort":"high"}`},
		{model.Anthropic, model.Budget, ``, `"thinking":{"type":"disabled"}`, `"thinking":{"type":"enabled","budget_tokens":16384}`},
		{model.Gemini, "", `"thinkingConfig":{"includeThoughts":true}`, `"thinkingConfig":{"thinkingBudget":0}`, `"thinkingConfig":{"includeThoughts":true,"thinkingLevel":"HIGH"}`},
		{model.Gemini, model.Budget, `"thinkingConfig":{"includeThoughts":true}`, `"thinkingConfig":{"thinkingBudget":0}`, `"thinkingConfig":{"includeThoughts":true,"thinkingBudget":16384}`},
		{model.Ollama, "", ``, `"think":false`, `"think":"high"`},
	} {
		for level, want := range map[model.Level]string{model.Auto: c.auto, model.Off: c.off, model.High: c.high} {
			t.Run(fmt.Sprintf("%s/%s/%s", c.api, c.dialect, level), func(t *testing.T) {
				m, r := reasoner(), asking("Ciao")
				m.Dialect, m.MaxOutput, r.Level = c.dialect, 64_000, level
				equal(t, "fields", sentBody(t, c.api, m, r).Get(reasoningFields).Raw, "{"+want+"}")
				m.Reasoning = model.NoReasoning
				equal(t, "fields without reasoning", sentBody(t, c.api, m, r).Get(reasoningFields).Raw, "{}")
			})
		}
	}
}

func TestTheWholeScaleReachesTheWire(t *testing.T) {
	for api, levels := range map[model.API]string{
		model.OpenAIChat:      "auto off minimal low medium high xhigh max",
		model.OpenAIResponses: "auto off minimal low medium high xhigh max",
		model.Anthropic:       "auto off low medium high xhigh max",
		model.Gemini:          "auto off minimal low medium high",
		model.Ollama:          "auto off low medium high max",
	} {
		s := scripted.Start(t, func(r scripted.Request) scripted.Reply { return scripted.Reply{Text: string(r.Level)} })
		for level := range strings.FieldsSeq(levels) {
			r := asking("Ciao")
			r.Level = model.Level(level)
			equal(t, string(api), mustGenerate(t, New(Endpoint{API: api, BaseURL: s.URL}, reasoner()), r).Text, level)
		}
	}
}

func TestABudgetFitsUnderTheLimit(t *testing.T) {
	m, r := reasoner(), asking("Ciao")
	m.Dialect, r.Level = model.Budget, model.Max
	for limit, want := range map[int]string{50: "", 4000: "3000", 40_000: "24576"} {
		r.MaxTokens = limit
		equal(t, "budget", sentBody(t, model.Anthropic, m, r).Get("thinking.budget_tokens").Raw, want)
	}
}

func TestABudgetHoldsThroughARunOfCalls(t *testing.T) {
	m, r := reasoner(), asking("Ciao")
	m.Dialect, r.Level = model.Budget, model.Low
	s, llm := start(t, model.Anthropic, m, twoReads(), scripted.Reply{Calls: []scripted.Call{scripted.Tool("read")}}, scripted.Reply{Text: "ok"})
	for range 3 {
		r = after(r, mustGenerate(t, llm, r))
	}
	equal(t, "budget", gjson.GetBytes(s.Requests()[2].Body, "thinking.budget_tokens").Int(), 2048)
}

func TestDefaultLimitSuitsTheModelAndItsWindow(t *testing.T) {
	for _, c := range []struct {
		api                               model.API
		window, output, prompt, low, high int
	}{
		{model.OpenAIChat, 8000, 0, 10, 0, 0},
		{model.OpenAIChat, 1_000_000, 128_000, 10, 64_000, 64_000},
		{model.OpenAIChat, 128_000, 4096, 10, 4096, 4096},
		{model.OpenAIChat, 8000, 8000, 6400, 1000, 1600},
		{model.Anthropic, 200_000, 0, 10, 16_000, 16_000},
		{model.Anthropic, 8000, 0, 2000, 4000, 6000},
	} {
		s, llm := start(t, c.api, model.Model{Name: "m", Context: c.window, MaxOutput: c.output}, scripted.Reply{Text: "ok"})
		mustGenerate(t, llm, asking(strings.Repeat("word", c.prompt)))
		if got := s.Requests()[0].MaxTokens; got < c.low || got > c.high {
			t.Errorf("%+v: the limit is %d", c, got)
		}
	}
}

func TestOllamaGetsTheModelsWindow(t *testing.T) {
	body := sentBody(t, model.Ollama, model.Model{Name: "m", Context: 32768}, asking(strings.Repeat("word", 9000)))
	equal(t, "num_ctx", body.Get("options.num_ctx").Int(), 32768)
}

func TestCacheMarksFollowTheConversation(t *testing.T) {
	for api, want := range map[model.API]string{model.Anthropic: "[false false false false true false true]", model.OpenAIChat: "[true false false false false true false true]"} {
		s := scripted.Start(t, func(scripted.Request) scripted.Reply { return scripted.Reply{Text: "ok"} })
		m, r := reasoner(), asking("Ciao")
		m.Name, m.Dialect = "anthropic/claude", model.OpenRouter
		llm := New(Endpoint{API: api, BaseURL: s.URL}, m)
		for range 4 {
			r = after(r, mustGenerate(t, llm, r), "Ancora")
		}
		body := gjson.ParseBytes(s.Requests()[3].Body)
		var marked []bool
		for _, message := range body.Get("messages").Array() {
			marked = append(marked, message.Get("content.0.cache_control").Exists())
		}
		equal(t, "marks", fmt.Sprint(marked), want)
		equal(t, "system mark", body.Get("system.0.cache_control").Exists(), api == model.Anthropic)
	}
}

func TestOnlyOpenAIGetsItsOwnFields(t *testing.T) {
	r := asking("Ciao")
	r.MaxTokens, r.CacheKey = 50, "c1"
	equal(t, "key", sentBody(t, model.OpenAIResponses, reasoner(), r).Get("prompt_cache_key").Str, "c1")
	for address, want := range map[string]string{
		"https://api.openai.com/v1": `{"max_completion_tokens":50,"prompt_cache_key":"c1"}`,
		"https://api.mistral.ai/v1": `{"max_tokens":50}`,
	} {
		body := encodeOnly(t, &adapter{endpoint: Endpoint{API: model.OpenAIChat, BaseURL: address}, model: reasoner()}, r)
		equal(t, address, gjson.GetBytes(body, "{max_tokens,max_completion_tokens,prompt_cache_key}").Raw, want)
	}
}

// encodeOnly builds a request's body and sends nothing.
func encodeOnly(tb testing.TB, a *adapter, r Request) []byte {
	tb.Helper()
	s, err := locate(a.endpoint)
	if err != nil {
		tb.Fatal(err)
	}
	body, err := a.encode(a.protocol(s), r)
	if err != nil {
		tb.Fatal(err)
	}
	return body
}
