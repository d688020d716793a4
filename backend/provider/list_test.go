package provider

import (
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"kosmo/backend/model"
)

// site serves each document at its address, followed by the request's body if there is one.
func site(t *testing.T, documents map[string]string) string {
	t.Helper()
	return serve(t, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		document, found := documents[r.URL.String()+string(body)]
		switch {
		case (r.URL.Path == "/v1/key" || r.URL.Path == "/props") && r.Header.Get("Authorization") != "Bearer good":
			http.Error(w, "User not found.", http.StatusUnauthorized)
		case found:
			_, _ = io.WriteString(w, document)
		default:
			http.NotFound(w, r)
		}
	})
}

func scale(names string) []model.Level {
	var levels []model.Level
	for name := range strings.FieldsSeq(names) {
		levels = append(levels, model.Level(name))
	}
	return levels
}

const openRouterListing = `{"data":[
	{"id":"a/one","name":"One","context_length":200000,"top_provider":{"max_completion_tokens":8000},"supported_parameters":["tools","reasoning"],
	 "architecture":{"input_modalities":["text","image"],"output_modalities":["text"]},"reasoning":{"supported_efforts":["high","low"]},
	 "pricing":{"prompt":"0.000003","completion":"0.000015","input_cache_read":"0.0000003"}},
	{"id":"a/fixed","top_provider":{},"reasoning":{"mandatory":true},"pricing":{"prompt":"0","completion":"0"}},
	{"id":"a/router","top_provider":{},"supported_parameters":[],"pricing":{"prompt":"-1","completion":"-1"}},
	{"id":"a/painter","top_provider":{},"architecture":{"output_modalities":["image"]}}]}`

func TestListings(t *testing.T) {
	const supported = `{"supported":true}`
	yes, no := new(true), new(false)
	for name, c := range map[string]struct {
		api       model.API
		documents map[string]string
		want      []Listed
	}{
		"plain": {model.OpenAIResponses, map[string]string{"/v1/models": `{"data":[{"id":"a"},{"id":"b","max_model_len":4096},{"id":"c","capabilities":{"completion_chat":false}}]}`},
			[]Listed{{Name: "a"}, {Name: "b", Context: 4096}}},
		"bare list": {model.OpenAIChat, map[string]string{"/v1/models": `[{"id":"a","type":"chat"},{"id":"b","type":"embedding"}]`}, []Listed{{Name: "a"}}},
		"none yet":  {model.OpenAIChat, map[string]string{"/v1/models": `{"data":null}`}, nil},
		"anthropic": {model.Anthropic, map[string]string{
			"/v1/models": strings.ReplaceAll(`{"has_more":true,"last_id":"a","data":[{"id":"a","display_name":"A","max_input_tokens":1000000,"max_tokens":128000,
				"capabilities":{"image_input":Y,"effort":{"low":Y,"max":Y,"xhigh":{"supported":false}},"thinking":{"supported":true,"types":{"adaptive":Y,"between_tools":Y}}}}]}`, "Y", supported),
			"/v1/models?after_id=a": `{"data":[{"id":"b","capabilities":{"thinking":{"supported":true,"types":{"enabled":` + supported + `}}}},{"id":"c","capabilities":{"thinking":{"supported":false}}}]}`,
		}, []Listed{
			{Name: "a", Label: "A", Tools: yes, Images: yes, Context: 1_000_000, MaxOutput: 128_000, Reasoning: model.Adjustable, Levels: scale("off low max"), Dialect: model.BetweenTools},
			{Name: "b", Tools: yes, Reasoning: model.Adjustable, Levels: scale("off low medium high"), Dialect: model.Budget},
			{Name: "c", Tools: yes, Reasoning: model.NoReasoning},
		}},
		"openrouter": {model.OpenAIChat, map[string]string{"/v1/models": openRouterListing, "/v1/key": `{}`}, []Listed{
			{Name: "a/one", Label: "One", Tools: yes, Images: yes, Context: 200_000, MaxOutput: 8000, Reasoning: model.Adjustable, Levels: scale("off low high"),
				Dialect: model.OpenRouter, Price: &model.Price{Input: 3, Output: 15, Cached: 0.3, CacheWrite: 3}},
			{Name: "a/fixed", Reasoning: model.AlwaysReasoning, Dialect: model.OpenRouter, Price: &model.Price{}},
			{Name: "a/router", Tools: no, Reasoning: model.NoReasoning, Dialect: model.OpenRouter},
		}},
		"gemini": {model.Gemini, map[string]string{
			"/v1beta/models":             `{"nextPageToken":"p","models":[{"name":"models/e","supportedGenerationMethods":["embedContent"]}]}`,
			"/v1beta/models?pageToken=p": `{"models":[{"name":"models/a","displayName":"A","inputTokenLimit":9,"outputTokenLimit":3,"thinking":true,"supportedGenerationMethods":["generateContent"]}]}`,
		}, []Listed{{Name: "a", Label: "A", Context: 9, MaxOutput: 3}}},
		"ollama": {model.Ollama, map[string]string{
			"/api/tags":              `{"models":[{"name":"a"},{"name":"b"},{"name":"c"},{"name":"e"},{"name":"unshown"}]}`,
			`/api/show{"model":"a"}`: `{"capabilities":["completion","tools","thinking"],"model_info":{"general.architecture":"qwen3","qwen3.context_length":40960}}`,
			`/api/show{"model":"b"}`: `{"capabilities":["completion","vision","thinking"],"thinking":{"values":[false,"high","low"]}}`,
			`/api/show{"model":"c"}`: `{"capabilities":["completion"]}`,
			`/api/show{"model":"e"}`: `{"capabilities":["embedding"]}`,
		}, []Listed{
			{Name: "a", Tools: yes, Images: no, Context: 40960, Reasoning: model.Adjustable, Levels: scale("off")},
			{Name: "b", Tools: no, Images: yes, Reasoning: model.Adjustable, Levels: scale("off low high")},
			{Name: "c", Tools: no, Images: no, Reasoning: model.NoReasoning},
			{Name: "unshown"},
		}},
		"llama.cpp": {model.OpenAIChat, map[string]string{
			"/v1/models": `{"data":[{"id":"a.gguf","owned_by":"llamacpp"}]}`,
			"/props":     `{"default_generation_settings":{"n_ctx":8192},"chat_template":"{% if enable_thinking %}","chat_template_caps":{"supports_tool_calls":true},"modalities":{"vision":false}}`,
		}, []Listed{{Name: "a.gguf", Tools: yes, Images: no, Context: 8192, Reasoning: model.Adjustable, Levels: scale("off"), Dialect: model.Template}}},
		"lm studio": {model.OpenAIChat, map[string]string{
			"/v1/models": `{"data":[{"id":"e","owned_by":"organization_owner"},{"id":"a"},{"id":"b"}]}`,
			"/api/v1/models": `{"models":[{"key":"e","type":"embedding"},{"key":"b","max_context_length":99999},{"key":"a","display_name":"A","max_context_length":99999,
				"loaded_instances":[{"config":{"context_length":4096}}],"capabilities":{"vision":true,"trained_for_tool_use":true,"reasoning":{"allowed_options":["on"]}}}]}`,
		}, []Listed{{Name: "a", Label: "A", Tools: yes, Images: yes, Context: 4096, Reasoning: model.AlwaysReasoning}, {Name: "b"}}},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := List(t.Context(), Endpoint{API: c.api, BaseURL: site(t, c.documents), Key: "good"})
			if err != nil || !reflect.DeepEqual(got, c.want) {
				t.Errorf("got %+v, %v\nwant %+v", got, err, c.want)
			}
		})
	}
}

func TestListIsTheTestOfAnEndpoint(t *testing.T) {
	forEachAPI(t, func(t *testing.T, api model.API) {
		s, _ := start(t, api, reasoner())
		models, err := List(t.Context(), Endpoint{API: api, BaseURL: s.URL + "/v1/"})
		equal(t, "listing", fmt.Sprint(models, err), fmt.Sprint([]Listed{{Name: "m"}}, nil))
		for _, body := range []string{"<html>", "It works", `{"status":"ok"}`} {
			_, err = List(t.Context(), Endpoint{API: api, BaseURL: canned(t, http.StatusOK, body)})
			wantProblem(t, err, NotAnAPI)
		}
	})
	for _, public := range []string{openRouterListing, `{"data":[{"id":"a","owned_by":"llamacpp"}]}`} {
		_, err := List(t.Context(), Endpoint{API: model.OpenAIChat, BaseURL: site(t, map[string]string{"/v1/models": public}), Key: "wrong"})
		wantProblem(t, err, BadKey)
	}
}

func TestPull(t *testing.T) {
	const layers = `{"status":"pulling manifest"}
{"digest":"a","total":100}
{"digest":"a","total":100,"completed":100}
{"digest":"b","total":10,"completed":5}
`
	e := Endpoint{API: model.Ollama, BaseURL: site(t, map[string]string{
		`/api/pull{"model":"good"}`:    layers + `{"status":"success"}`,
		`/api/pull{"model":"cut"}`:     layers,
		`/api/pull{"model":"unknown"}`: `{"error":"pull model manifest: file does not exist"}`,
	})}
	var seen []int64
	equal(t, "error", Pull(t.Context(), e, "good", func(done, total int64) { seen = append(seen, done, total) }), nil)
	equal(t, "progress", fmt.Sprint(seen), "[0 100 100 100 105 110]")
	wantProblem(t, Pull(t.Context(), e, "cut", nil), Cut)
	wantProblem(t, Pull(t.Context(), e, "unknown", nil), PullFailed)
}
