package roster

import (
	"cmp"
	"maps"
	"slices"

	"kosmo/backend/model"
	"kosmo/backend/settings"
)

// entry describes a provider apart from the user's config.
type entry struct {
	id, label  string
	api        model.API
	addresses  []settings.Address // where it is looked for, in order
	variables  []string           // where its key is looked for, in order; none if it needs no key
	keyPage    string
	dialect    model.Dialect
	favourites []string // the models to suggest, best first
	hosted     bool     // a service that the catalog knows by this id
}

const (
	ollamaID   = "ollama"
	lmStudioID = "lmstudio"
	llamaCppID = "llamacpp"
)

func readyMade() []entry {
	return []entry{{
		id: "anthropic", label: "Anthropic", api: model.Anthropic, hosted: true,
		addresses:  []settings.Address{"https://api.anthropic.com"},
		variables:  []string{"ANTHROPIC_API_KEY"},
		keyPage:    "https://platform.claude.com/settings/keys",
		favourites: []string{"claude-sonnet-5-5", "claude-sonnet-5", "claude-sonnet-4-6", "claude-opus-5-5"},
	}, {
		id: "openai", label: "OpenAI", api: model.OpenAIResponses, hosted: true,
		addresses:  []settings.Address{"https://api.openai.com/v1"},
		variables:  []string{"OPENAI_API_KEY"},
		keyPage:    "https://platform.openai.com/api-keys",
		favourites: []string{"gpt-6.1-sol", "gpt-5.5", "gpt-6-luna", "gpt-4.1"},
	}, {
		id: "google", label: "Google", api: model.Gemini, hosted: true,
		addresses:  []settings.Address{"https://generativelanguage.googleapis.com"},
		variables:  []string{"GEMINI_API_KEY", "GOOGLE_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"},
		keyPage:    "https://aistudio.google.com/apikey",
		favourites: []string{"gemini-3.8-flash", "gemini-3.1-pro-preview", "gemini-2.5-flash"},
	}, {
		id: "openrouter", label: "OpenRouter", api: model.OpenAIChat, dialect: model.OpenRouter, hosted: true,
		addresses:  []settings.Address{"https://openrouter.ai/api/v1"},
		variables:  []string{"OPENROUTER_API_KEY"},
		keyPage:    "https://openrouter.ai/keys",
		favourites: []string{"anthropic/claude-sonnet-5.5", "anthropic/claude-sonnet-5", "openai/gpt-6.1-sol", "anthropic/claude-sonnet-4.6"},
	}, {
		id: "deepseek", label: "DeepSeek", api: model.OpenAIChat, dialect: model.DeepSeek, hosted: true,
		addresses:  []settings.Address{"https://api.deepseek.com"},
		variables:  []string{"DEEPSEEK_API_KEY"},
		keyPage:    "https://platform.deepseek.com/api_keys",
		favourites: []string{"deepseek-flash", "deepseek-v4-pro"},
	}, {
		id: ollamaID, label: "Ollama", api: model.Ollama,
		addresses: []settings.Address{"http://127.0.0.1:11434"},
	}, {
		id: lmStudioID, label: "LM Studio", api: model.OpenAIChat,
		addresses: []settings.Address{"http://127.0.0.1:1234/v1"},
	}, {
		id: llamaCppID, label: "llama.cpp", api: model.OpenAIChat, dialect: model.Template,
		addresses: []settings.Address{"http://127.0.0.1:8080/v1", "http://127.0.0.1:9931/v1"},
	}}
}

// source is an entry with the user's config applied.
type source struct {
	entry
	config       settings.Provider
	custom       bool   // not ready-made
	lent         bool   // the config gives its variable to another provider, whose key that may be
	defaultModel string // the name of the default model, if it is this provider's
}

// sources returns the user's own providers, then the ready-made ones.
func (r *Roster) sources(config settings.Config) []source {
	var all []source
	for _, id := range slices.Sorted(maps.Keys(config.Providers)) {
		if _, ok := r.readyEntry(id); !ok {
			all = append(all, r.source(config, id))
		}
	}
	for _, e := range r.world.entries {
		s := r.source(config, e.id)
		// A local server that the user has added under a name of their own is not found a second time.
		if s.hosted || s.expected() || !slices.ContainsFunc(all, func(own source) bool { return own.custom && s.at(own.address()) }) {
			all = append(all, s)
		}
	}
	return all
}

func (r *Roster) readyEntry(id string) (entry, bool) {
	for _, e := range r.world.entries {
		if e.id == id {
			return e, true
		}
	}
	return entry{id: id, label: id, api: model.OpenAIChat}, false
}

func (r *Roster) source(config settings.Config, id string) source {
	s := r.configure(id, config.Providers[id])
	if owner, name, _ := settings.SplitModel(config.Model); owner == id {
		s.defaultModel = name
	}
	for other, p := range config.Providers {
		s.lent = s.lent || other != id && slices.Contains(s.variables, p.KeyEnv)
	}
	return s
}

func (r *Roster) configure(id string, config settings.Provider) source {
	e, ready := r.readyEntry(id)
	if config.BaseURL != "" {
		if !e.at(config.BaseURL) {
			e.variables, e.keyPage = nil, "" // the vendor's key goes to the vendor alone
		}
		e.addresses = []settings.Address{config.BaseURL}
	}
	if config.KeyEnv != "" {
		e.variables = []string{config.KeyEnv}
	}
	if api := cmp.Or(config.API, e.api); api != e.api {
		e.api, e.dialect = api, ""
	}
	return source{entry: e, config: config, custom: !ready}
}

func (e entry) at(address settings.Address) bool {
	return slices.ContainsFunc(e.addresses, func(a settings.Address) bool { return a.Service() == address.Service() })
}

// exists reports whether the id is ready-made or configured.
func (s source) exists() bool { return len(s.addresses) > 0 }

func (s source) address() settings.Address { return s.addresses[0] }

func (s source) needsKey() bool { return len(s.variables) > 0 }

// added reports whether the config says how to reach the provider.
func (s source) added() bool {
	return s.config.BaseURL != "" || s.config.KeyEnv != "" || s.config.API != ""
}

// expected reports whether the user counts on the provider, so that its absence is a failure.
func (s source) expected() bool { return s.added() || s.defaultModel != "" }

// selfHosted reports whether the provider may serve something else from one minute to the next.
func (s source) selfHosted() bool { return !s.hosted && s.address().Nearby() }
