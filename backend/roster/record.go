package roster

import (
	"cmp"
	"maps"
	"slices"

	"kosmo/backend/model"
	"kosmo/backend/provider"
	"kosmo/backend/settings"
)

// The windows assumed for a model that nothing describes.
const (
	selfHostedWindow = 8192
	remoteWindow     = 32768
	vendorWindow     = 128000
)

// models returns the records of a provider's models: those in the config, then those listed.
func (r *Roster) models(s source, l listing) []model.Model {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(s.config.Models)) {
		// A saved level may outlive its model.
		if declared(s.config.Models[name]) || len(l.Models) == 0 && s.custom {
			names = append(names, name)
		}
	}
	for _, listed := range l.Models {
		if !slices.Contains(names, listed.Name) && r.catalog.chats(s, listed.Name) {
			names = append(names, listed.Name)
		}
	}
	if s.defaultModel != "" && !slices.Contains(names, s.defaultModel) {
		names = append(names, s.defaultModel)
	}
	models := make([]model.Model, len(names))
	for i, name := range names {
		models[i] = r.record(s, l, name)
	}
	return models
}

// declared reports whether the config says what a model can do.
func declared(m settings.Model) bool {
	return m.Context != 0 || m.Tools != nil || m.Images != nil || m.Reasoning != ""
}

func (s source) declaresModel() bool {
	return s.custom && len(s.config.Models) > 0
}

// complete reports whether the config says all that a request needs.
func complete(m settings.Model) bool { return m.Context != 0 && m.Tools != nil }

// record makes a model's one capability record. Each fact comes from the first
// that states it of the config, the listing, the catalog and the embedded table.
func (r *Roster) record(s source, l listing, name string) model.Model {
	own := s.config.Models[name]
	listed, _ := l.find(name)
	if s.runsItself(listed) {
		listed.Price = &model.Price{}
	}
	if s.api == model.Ollama && !inOllamaCloud(listed) {
		listed.Context = r.ollamaWindow(s, listed.Context)
	}
	facts := provider.Listed{Context: own.Context, Tools: own.Tools, Images: own.Images}
	for _, layer := range append([]provider.Listed{listed}, r.catalog.facts(s, name)...) {
		facts = fill(facts, layer)
	}
	if own.Reasoning != "" {
		facts.Reasoning, facts.Levels = own.Reasoning, own.Levels
		if facts.Dialect == model.Budget {
			facts.Dialect = ""
		}
	}
	m := model.Model{
		ID: s.id + "/" + name, Provider: s.id, Name: name, Label: cmp.Or(facts.Label, name),
		Tools: facts.Tools == nil || *facts.Tools, Images: facts.Images != nil && *facts.Images,
		Context: cmp.Or(facts.Context, s.cautiousWindow()), MaxOutput: facts.MaxOutput,
		Reasoning: cmp.Or(facts.Reasoning, model.NoReasoning), Levels: model.Offer(facts.Levels),
		Dialect: cmp.Or(facts.Dialect, s.dialect), Price: facts.Price,
	}
	if m.Reasoning == model.Adjustable && len(m.Levels) == 1 {
		m.Reasoning = model.AlwaysReasoning
	}
	return m.WithNearest(cmp.Or(own.Level, model.Auto))
}

// runsItself reports whether a model runs on the user's own hardware. A nearby
// address may be a proxy, so the listing must show what the server is.
func (s source) runsItself(listed provider.Listed) bool {
	switch {
	case !s.selfHosted() || listed.Price != nil:
		return false
	case s.api == model.Ollama:
		return listed.Name != "" && !inOllamaCloud(listed)
	case s.id == lmStudioID:
		return listed.Tools != nil
	}
	return listed.Dialect == model.Template
}

// fill completes facts from a layer of less authority.
func fill(facts, layer provider.Listed) provider.Listed {
	facts.Label = cmp.Or(facts.Label, layer.Label)
	facts.Tools = cmp.Or(facts.Tools, layer.Tools)
	facts.Images = cmp.Or(facts.Images, layer.Images)
	facts.Context = cmp.Or(facts.Context, max(0, layer.Context))
	facts.MaxOutput = cmp.Or(facts.MaxOutput, max(0, layer.MaxOutput))
	facts.Price = cmp.Or(facts.Price, layer.Price)
	facts.Reasoning = cmp.Or(facts.Reasoning, layer.Reasoning)
	if len(facts.Levels) == 0 {
		// Levels and the way to send them belong together.
		facts.Dialect = cmp.Or(facts.Dialect, layer.Dialect)
		if facts.Reasoning == model.Adjustable {
			facts.Levels = layer.Levels
		}
	}
	return facts
}

// find also knows that Ollama's tag defaults to latest, and that llama.cpp serves its one model under any name.
func (l listing) find(name string) (provider.Listed, bool) {
	for _, spelling := range []string{name, name + ":latest"} {
		if i := slices.IndexFunc(l.Models, func(m provider.Listed) bool { return m.Name == spelling }); i >= 0 {
			return l.Models[i], true
		}
	}
	if len(l.Models) == 1 && l.Models[0].Dialect == model.Template {
		return l.Models[0], true
	}
	return provider.Listed{}, false
}

func (s source) cautiousWindow() int {
	switch {
	case s.hosted:
		return vendorWindow
	case s.selfHosted():
		return selfHostedWindow
	}
	return remoteWindow
}
