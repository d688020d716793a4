package roster

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"kosmo/backend/model"
	"kosmo/backend/provider"
	"kosmo/backend/settings"
)

func describe(m model.Model) string {
	price := "?"
	if m.Price != nil {
		price = fmt.Sprint(m.Price.Output)
	}
	return strings.Join(strings.Fields(fmt.Sprint(m.Context, " tools=", m.Tools, " $", price, " ", m.Reasoning, m.Levels, " ", m.Level, " ", m.Saved, " ", m.Dialect)), " ")
}

func TestPrecedence(t *testing.T) {
	const haiku = "[providers.anthropic.models.claude-haiku-4-5]\n"
	const groq = "[providers.groq]\nbase_url = 'https://groq.test/openai'\n"
	const published = `{
		"anthropic": {"models": {"newer": {"tool_call": false, "reasoning": true, "limit": {"context": 9000}}}},
		"g": {"api": "https://groq.test/openai/v1", "models": {"m": {"reasoning": true, "limit": {"context": 7000, "input": 6000},
			"cost": {"input": 1, "output": 3}, "reasoning_options": [{"type": "toggle"}, {"type": "effort", "values": [null, "high", "default"]}]}}}}`
	for _, c := range []struct {
		name, id, config string
		listed           provider.Listed
		want             string
	}{
		{name: "embedded", id: "anthropic/claude-haiku-4-5", want: "200000 tools=true $5 adjustable[auto off low medium high] auto budget"},
		{name: "catalog", id: "anthropic/newer", want: "9000 tools=false $? always[auto] auto"},
		{name: "catalog by address", id: "groq/m", config: groq, want: "6000 tools=true $3 adjustable[auto high] auto"},
		{name: "unknown", id: "groq/x", config: groq, want: "32768 tools=true $? none[auto] auto"},
		{name: "entry's dialect", id: "deepseek/deepseek-flash", want: "1048576 tools=true $? adjustable[auto off low high max] auto deepseek"},
		{
			name: "listing", id: "anthropic/claude-haiku-4-5",
			listed: provider.Listed{Name: "claude-haiku-4-5", Context: 5000, Reasoning: model.Adjustable, Levels: []model.Level{model.Low}},
			want:   "5000 tools=true $5 adjustable[auto low] auto",
		},
		{
			name: "listing without levels", id: "google/gemini-2.5-flash",
			listed: provider.Listed{Name: "gemini-2.5-flash", Context: 5000, Reasoning: model.Adjustable},
			want:   "5000 tools=true $2.5 adjustable[auto off low medium high] auto budget",
		},
		{
			name: "config, as an effort", id: "anthropic/claude-haiku-4-5", config: haiku + "context = 300\ntools = false\nreasoning = ['high', 'low']",
			listed: provider.Listed{Name: "claude-haiku-4-5", Context: 5000, Tools: new(true), Dialect: model.Budget},
			want:   "300 tools=false $5 adjustable[auto low high] auto",
		},
		{name: "nearest level", id: "anthropic/claude-haiku-4-5", config: haiku + "level = 'max'", want: "200000 tools=true $5 adjustable[auto off low medium high] high max budget"},
		{name: "no reasoning", id: "anthropic/claude-haiku-4-5", config: haiku + "reasoning = 'none'\nlevel = 'low'", want: "200000 tools=true $5 none[auto] auto low"},
		{name: "proxy on loopback", id: "lmstudio/gpt-5.5", listed: provider.Listed{Name: "gpt-5.5"}, want: "8192 tools=true $? none[auto] auto"},
		{name: "LM Studio", id: "lmstudio/m", listed: provider.Listed{Name: "m", Tools: new(false)}, want: "8192 tools=false $0 none[auto] auto"},
		{
			name: "llama.cpp, by any name", id: "llamacpp/m", listed: provider.Listed{Name: "x.gguf", Context: 4096, Dialect: model.Template},
			want: "4096 tools=true $0 none[auto] auto template",
		},
		{name: "Ollama's cloud", id: "ollama/m:cloud", listed: provider.Listed{Name: "m:cloud", Context: 262144}, want: "262144 tools=true $? none[auto] auto"},
		{name: "window fits memory", id: "ollama/m", listed: provider.Listed{Name: "m:latest", Context: 262144}, want: "32768 tools=true $0 none[auto] auto"},
		{name: "window fits training", id: "ollama/m", listed: provider.Listed{Name: "m", Context: 2048}, want: "2048 tools=true $0 none[auto] auto"},
		{
			name: "window as configured", id: "ollama/m", config: "providers.ollama.models.m.context = 100000",
			listed: provider.Listed{Name: "m", Context: 262144}, want: "100000 tools=true $0 none[auto] auto",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			g := newRig(t)
			g.configure(c.config)
			r := g.start()
			s, name, err := r.findModel(c.id)
			g.must(err)
			g.publish(r, s, published)
			if got := describe(r.record(s, listing{Models: []provider.Listed{c.listed}}, name)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func (g *rig) publish(r *Roster, s source, catalog string) {
	var all map[string]published
	g.must(json.Unmarshal([]byte(catalog), &all))
	file, _ := r.catalog.file(s)
	writeCache(file, pageOf(all, s))
}

func TestEmbeddedTableDescribesTheFavourites(t *testing.T) {
	r := newRig(t).start()
	for _, id := range []string{"anthropic", "openai", "google", "deepseek"} {
		s := r.configure(id, settings.Provider{})
		for _, name := range s.favourites {
			if m := r.record(s, listing{}, name); m.Label == name || !m.Tools {
				t.Errorf("got %+v", m)
			}
		}
	}
}

func TestSuggestionHasTools(t *testing.T) {
	r := newRig(t).start()
	for want, listed := range map[string][]provider.Listed{
		"able":       {{Name: "chat", Tools: new(false)}, {Name: "able"}},
		"chat":       {{Name: "chat", Tools: new(false)}},
		"qwen3.5:9b": {{Name: "able"}, {Name: "qwen3.5:9b"}},
	} {
		s := r.configure(ollamaID, settings.Provider{})
		if got := suggest(r.candidate(s, r.models(s, listing{Models: listed}))).Name; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
