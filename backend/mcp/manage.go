package mcp

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"

	"kosmo/backend/settings"
)

// Add saves the servers in pasted JSON, a command line or a URL, all or none,
// and starts them. Their keys go to the keyring. Pasting a server again renews its keys.
func (h *Hub) Add(ctx context.Context, pasted string) (names []string, err error) {
	h.editing.Lock()
	defer h.editing.Unlock()
	tables, err := parsePaste(pasted)
	if err != nil {
		return nil, err
	} else if len(tables) == 0 {
		return nil, NoServers
	}
	existing, err := h.config.Load()
	if err != nil {
		return nil, err
	}
	if table, nameless := tables[""]; nameless {
		delete(tables, "")
		tables[freeName(table, tables, existing)] = table
	}
	names = slices.Sorted(maps.Keys(tables))
	fresh, keys := map[string]settings.Server{}, map[string]secrets{}
	for _, name := range names {
		switch old, taken := existing[name]; {
		case tables[name].Mistake != nil:
			return nil, tables[name].Mistake
		case taken && !isSaved(name, tables[name], old):
			return nil, NameTaken.With("name", name)
		case taken:
			_, keys[name] = conceal(name, tables[name])
		default:
			fresh[name], keys[name] = conceal(name, tables[name])
		}
	}
	if err := h.config.Add(fresh); err != nil {
		return nil, err
	}
	for _, name := range names {
		saved, _ := conceal(name, tables[name])
		for variable, secret := range keys[name] {
			h.keys.Put(ctx, keyName(name, variable), keyAddress(saved), secret)
		}
		h.stop(func(s *server) bool { return s.name == name && s.source == Config })
	}
	h.refresh("")
	return names, nil
}

// isSaved reports whether a pasted server is a saved one, but for its keys.
func isSaved(name string, pasted, saved settings.Server) bool {
	pasted, _ = conceal(name, pasted)
	return define(name, Config, "", pasted).identity == define(name, Config, "", saved).identity
}

func freeName(table settings.Server, pasted, existing map[string]settings.Server) string {
	concealed, _ := conceal("", table)
	base := nameFor(concealed)
	for name, n := base, 2; ; name, n = fmt.Sprintf("%s-%d", base, n), n+1 {
		_, alsoPasted := pasted[name]
		if old, taken := existing[name]; !alsoPasted && (!taken || isSaved(name, table, old)) {
			return name
		}
	}
}

// Remove ends one of the user's servers, and forgets it, its keys and its tools.
func (h *Hub) Remove(name string) error {
	h.editing.Lock()
	defer h.editing.Unlock()
	existing, err := h.config.Load()
	if err != nil {
		return err
	}
	table, ok := existing[name]
	if !ok {
		return Unknown.With("name", name)
	}
	if err := h.config.Remove(name); err != nil {
		return err
	}
	h.refresh("")
	_ = os.Remove(h.cacheFile(define(name, Config, "", table))) // it may never have listed any
	for _, variable := range variables(table) {
		if h.keys.Forget(context.Background(), keyName(name, variable), keyAddress(table)) != nil {
			err = KeyStays.With("name", name)
		}
	}
	return err
}

// SetEnabled switches a server on or off. For a project's own server it is the
// user's consent, to the definition in the latest Status and for that project alone.
func (h *Hub) SetEnabled(project, name string, on bool) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	defer h.begin(project)
	servers, _ := h.survey(project)
	at := slices.IndexFunc(servers, func(s *server) bool { return s.name == name })
	if at < 0 {
		return Unknown.With("name", name)
	}
	h.changed()
	if servers[at].source == Project {
		return h.record(servers[at].definition, on)
	}
	return h.config.SetEnabled(name, on)
}

// Restart ends a server and starts it again at once, however often it has failed.
func (h *Hub) Restart(project, name string) {
	h.stop(func(s *server) bool { return s.name == name && (s.project == project || !s.perProject) })
	h.refresh(project)
}

func (h *Hub) stop(matches func(*server) bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, s := range h.servers {
		if matches(s) {
			s.stop()
		}
	}
}
