package roster

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"kosmo/backend/model"
	"kosmo/backend/problem"
	"kosmo/backend/settings"
)

// Problems with adding or removing a provider.
const (
	BadConnection problem.Code = "roster.badConnection"
	AddressNeeded problem.Code = "roster.addressNeeded"
	KeyLeft       problem.Code = "roster.keyLeft"
)

// Connect tests a provider and, only if it answers, saves it and its key.
// With no key typed, it uses the one already held for that address.
func (r *Roster) Connect(ctx context.Context, c Connection) (Provider, error) {
	ctx, done := r.bound(ctx)
	defer done()
	secret, err := cleanKey(c.Key)
	if err != nil {
		return Provider{}, err
	}
	old, s, err := r.propose(c, secret != "")
	if err != nil {
		return Provider{}, err
	}
	k := key{secret: secret}
	if secret == "" {
		if k, err = r.keyOf(ctx, s); err != nil {
			return Provider{}, err
		}
	}
	l, err := fetch(ctx, s, k, listingPatience)
	if err != nil {
		return Provider{}, err
	}
	if !s.hosted && !s.at(s.config.BaseURL) { // so that it counts as added, and stays when it is not running
		config := s.config
		config.BaseURL = l.Address
		s = r.configure(s.id, config)
	}
	st := r.reset(s)
	if err := r.file.Save(changes(s.id, old.config, s.config)...); err != nil {
		r.update(func() { st.state = "" })
		return Provider{}, err
	}
	if old.exists() && !s.at(old.address()) {
		_ = r.keys.Forget(ctx, old.id, old.address()) // it is of no use here either way
	}
	if secret != "" {
		k = givenKey(r.keys.Put(ctx, s.id, s.address(), secret))
	}
	r.connected(s, st, k, l)
	r.renewCatalog([]source{s})
	return r.view(s), nil
}

// propose returns a provider as it is, and as a connection would make it.
func (r *Roster) propose(c Connection, withKey bool) (old, proposed source, err error) {
	config, err := r.file.Load()
	if err != nil {
		return old, proposed, err
	}
	var address settings.Address
	if strings.TrimSpace(c.BaseURL) != "" {
		if address, err = settings.ParseAddress(c.BaseURL); err != nil {
			return old, proposed, err
		}
	}
	id := strings.TrimSpace(c.ID)
	if id == "" && address != "" {
		id = r.idFor(config, address, c.API)
	}
	old = r.source(config, id)
	switch {
	case address == "" && !old.exists():
		return old, proposed, AddressNeeded
	case !settings.ValidID(id) || c.API != "" && !slices.Contains(settings.APIs(), c.API):
		return old, proposed, BadConnection
	}
	next := old.config
	if address != "" && !old.at(address) {
		next.BaseURL, next.KeyEnv = address, ""
	} else if address != "" && !old.hosted && next.BaseURL == "" {
		next.BaseURL = address
	}
	if api := cmp.Or(c.API, old.api); api != old.api || !old.exists() {
		next.API = api
	}
	if proposed = r.configure(id, next); withKey && !proposed.needsKey() {
		next.KeyEnv = variableFor(proposed.address())
	}
	return old, r.configure(id, next), nil
}

// idFor names the provider at an address: the one already there, or a new one after its host.
func (r *Roster) idFor(config settings.Config, address settings.Address, api model.API) string {
	for _, s := range r.sources(config) {
		// A ready-made entry knows a better API than the compatible one.
		speaks := api == "" || api == s.api || api == model.OpenAIChat && !s.custom
		// llama.cpp's usual port is also that of many other servers.
		if s.at(address) && speaks && (s.id != llamaCppID || s.added()) {
			return s.id
		}
	}
	stem := cmp.Or(strings.Join(words(strings.TrimPrefix(address.Host(), "api.")), "-"), "server")
	id := stem
	for n := 2; r.source(config, id).exists(); n++ {
		id = fmt.Sprint(stem, "-", n)
	}
	return id
}

// changes rewrites only what differs, so the rest keeps the user's spelling.
func changes(id string, old, next settings.Provider) []settings.Change {
	var all []settings.Change
	for _, setting := range [][3]string{
		{"api", string(old.API), string(next.API)},
		{"base_url", string(old.BaseURL), string(next.BaseURL)},
		{"key_env", old.KeyEnv, next.KeyEnv},
	} {
		if name, was, is := setting[0], setting[1], setting[2]; was != is {
			all = append(all, settings.Set(is, "providers", id, name))
		}
	}
	return all
}

// Disconnect removes a provider and the key given for it. A ready-made one
// keeps its models' settings, and is still found by its variable or usual port.
func (r *Roster) Disconnect(id string) error {
	s, err := r.find(id)
	if err != nil {
		return err
	}
	edits := changes(id, s.config, settings.Provider{})
	if len(s.config.Models) == 0 || s.custom {
		edits = []settings.Change{settings.Set("", "providers", id)}
	}
	if s.defaultModel != "" {
		edits = append(edits, settings.Set("", "model"))
	}
	if err := r.file.Save(edits...); err != nil {
		return err
	}
	err = r.keys.Forget(r.life, id, s.address())
	_ = os.Remove(r.listingFile(s)) // there may be none
	r.update(func() { delete(r.statuses, s.identity()) })
	if err != nil {
		return KeyLeft.With("provider", s.label)
	}
	return nil
}
