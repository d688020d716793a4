package roster

import (
	"cmp"
	"slices"

	"kosmo/backend/model"
	"kosmo/backend/problem"
)

// Overview returns at once, with what is known and the config as it is now.
func (r *Roster) Overview() Overview {
	config, err := r.file.Load()
	o := Overview{
		Default:  config.Model,
		Chosen:   config.Model != "",
		Language: config.Language,
		Config:   r.options.Dirs.ConfigFile(),
		Problem:  problem.From(err),
	}
	local := r.ollamaModel()
	r.mu.Lock()
	o.Searching = !r.refreshed
	o.Ollama = Ollama{Installed: r.hasOllama, Suggested: local.name, Bytes: local.bytes, Pull: r.pull}
	r.mu.Unlock()

	var candidates []model.Model
	for _, s := range r.sources(config) {
		if err == nil {
			r.adopt(s)
		}
		p := r.view(s)
		o.Providers = append(o.Providers, p)
		o.Searching = o.Searching || p.State == Checking && err == nil
		o.Ollama.Running = o.Ollama.Running || p.ID == ollamaID && p.State == Connected
		if p.State != Failing || s.declaresModel() {
			candidates = append(candidates, r.candidate(s, p.Models)...)
		}
	}
	o.Default = cmp.Or(o.Default, suggest(candidates).ID)
	return o
}

func (r *Roster) view(s source) Provider {
	st := r.known(s)
	p := Provider{
		ID: s.id, Label: s.label, API: s.api, BaseURL: st.endpoint(s, key{}).BaseURL, Local: s.address().Loopback(),
		Key: st.key, NeedsKey: s.needsKey(), KeyPage: s.keyPage,
		Removable: s.added() || r.keys.Has(s.id, s.address()),
		State:     st.state, Problem: st.problem, Models: []model.Model{},
	}
	if s.needsKey() {
		p.KeyEnv = cmp.Or(st.variable, s.variables[0])
	}
	if p.State == "" {
		p.State = Absent
		if p.Removable || s.expected() || st.Address != "" {
			p.State = Checking
		}
	}
	if p.State != Absent {
		p.Models = r.models(s, st.listing)
	}
	return p
}

// candidate returns the model that a provider would put forward as the default, if it has any.
func (r *Roster) candidate(s source, models []model.Model) []model.Model {
	if len(models) == 0 {
		return nil
	}
	favourites := s.favourites
	if s.api == model.Ollama {
		favourites = []string{r.ollamaModel().name}
	}
	rank := func(m model.Model) int {
		favourite := slices.Index(favourites, m.Name)
		switch {
		case !m.Tools:
			return len(favourites) + 2
		case declared(s.config.Models[m.Name]):
			return -1
		case favourite >= 0:
			return favourite
		case m.Price != nil: // a model that someone has priced is a real one, and its cost can be shown
			return len(favourites)
		}
		return len(favourites) + 1
	}
	return []model.Model{slices.MinFunc(models, func(a, b model.Model) int { return rank(a) - rank(b) })}
}

// suggest returns the first candidate with tools, else the first, else the zero Model.
func suggest(candidates []model.Model) model.Model {
	if len(candidates) == 0 {
		return model.Model{}
	}
	return candidates[max(0, slices.IndexFunc(candidates, func(m model.Model) bool { return m.Tools }))]
}
