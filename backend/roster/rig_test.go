package roster

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"kosmo/backend/model"
	"kosmo/backend/problem"
	"kosmo/backend/settings"
)

// server lists models in every API's way, or plays dead.
type server struct {
	url string

	mu      sync.Mutex
	models  []string // nil drops each connection, as if nothing were running
	key     string   // the one it accepts, if it wants one
	handler http.HandlerFunc
	keys    []string // what each request carried
}

func newServer(t testing.TB, models ...string) *server {
	s := &server{models: models}
	listener := httptest.NewServer(s)
	t.Cleanup(listener.Close)
	s.url = listener.URL
	return s
}

func (s *server) set(change func(s *server)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change(s)
}

func (s *server) serve(key string, models ...string) {
	s.set(func(s *server) { s.key, s.models = key, append([]string{}, models...) })
}

func (s *server) handle(h http.HandlerFunc) { s.set(func(s *server) { s.handler = h }) }

// seen returns the keys of the requests since it was last called.
func (s *server) seen() (keys []string) {
	s.set(func(s *server) { keys, s.keys = s.keys, nil })
	return keys
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ") + r.Header.Get("X-Api-Key") + r.Header.Get("X-Goog-Api-Key")
	s.mu.Lock()
	s.keys = append(s.keys, key)
	handler := s.handler
	s.mu.Unlock()
	if handler == nil {
		handler = s.list
	}
	r.Header.Set("Key", key)
	handler(w, r)
}

func (s *server) list(w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	type object = map[string]any
	list := []object{}
	for _, name := range s.models {
		list = append(list, object{"id": name, "name": name})
	}
	var reply object
	switch key := r.Header.Get("Key"); {
	case s.models == nil:
		panic(http.ErrAbortHandler)
	case s.key != "" && key != s.key:
		w.WriteHeader(http.StatusUnauthorized)
		reply = object{"error": object{"message": "wrong key " + key}}
	case r.URL.Path == "/v1/models":
		reply = object{"data": list}
	case r.URL.Path == "/api/tags":
		reply = object{"models": list}
	case r.URL.Path == "/api/show":
		reply = object{
			"capabilities": []string{"completion", "tools"},
			"model_info":   object{"general.architecture": "x", "x.context_length": 262144},
		}
	default:
		w.WriteHeader(http.StatusNotFound)
	}
	_ = json.NewEncoder(w).Encode(reply)
}

// ring is a keyring; with nil secrets, it is one that is not there.
type ring struct {
	secrets map[string]string
	calls   int
}

func (r *ring) use(do func()) error {
	if r.calls++; r.secrets == nil {
		return errors.New("no keyring")
	}
	do()
	return nil
}

func (r *ring) Get(account string) (secret string, err error) {
	err = r.use(func() { secret = r.secrets[account] })
	return secret, err
}

func (r *ring) Set(account, secret string) error {
	return r.use(func() { r.secrets[account] = secret })
}

func (r *ring) Delete(account string) error { return r.use(func() { delete(r.secrets, account) }) }

// rig is a computer on which every ready-made address, and the catalog's, is a server of the test's own.
type rig struct {
	testing.TB
	dirs    settings.Dirs
	env     sync.Map
	ring    *ring
	memory  uint64
	at      map[string]*server // by provider
	catalog *server
	world   world
	changed chan struct{}
}

func newRig(t testing.TB) *rig {
	g := &rig{
		TB: t, dirs: settings.Dirs{Config: t.TempDir(), Data: t.TempDir()}, ring: &ring{secrets: map[string]string{}},
		memory: 16 << 30, at: map[string]*server{}, catalog: newServer(t), changed: make(chan struct{}, 1),
	}
	g.world = world{readyMade(), g.catalog.url, g.ring, func() uint64 { return g.memory }}
	for _, e := range g.world.entries {
		for i := range e.addresses {
			g.at[e.id] = newServer(t)
			e.addresses[i] = settings.Address(g.at[e.id].url)
		}
	}
	return g
}

// start is one run of Kosmo.
func (g *rig) start() *Roster {
	var r *Roster
	r = newRoster(Options{
		Dirs: g.dirs,
		Getenv: func(_ context.Context, name string) string {
			value, _ := g.env.Load(name)
			text, _ := value.(string)
			return text
		},
		OnChange: func() {
			r.Overview() // would deadlock if a lock were held
			select {
			case g.changed <- struct{}{}:
			default:
			}
		},
	}, g.world)
	g.Cleanup(r.Close)
	return r
}

func (g *rig) must(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

// fails also holds that the problem is fully worded in each language.
func (g *rig) fails(err error, code problem.Code, mention string) {
	g.Helper()
	if !errors.Is(err, code) {
		g.Fatalf("got %v, want %s", err, string(code))
	}
	for _, language := range settings.Languages() {
		if said := problem.From(err).In(language); said == string(code) || strings.Contains(said, "{{") || !strings.Contains(said, mention) {
			g.Errorf("%q should mention %q", said, mention)
		}
	}
}

func (g *rig) configure(text string) {
	g.must(settings.WriteFile(g.dirs.ConfigFile(), []byte(text)))
}

func (g *rig) config() string {
	data, _ := os.ReadFile(g.dirs.ConfigFile())
	return string(data)
}

func (g *rig) resolve(r *Roster, id string) model.Model {
	g.Helper()
	target, err := r.Resolve(g.Context(), id)
	g.must(err)
	return target.Model
}

func (g *rig) await(r *Roster, holds func(Overview) bool) {
	for !holds(r.Overview()) {
		<-g.changed
	}
}

func (g *rig) nowhere(r *Roster, secret string) {
	g.Helper()
	shown, err := json.Marshal(r.Overview())
	g.must(err)
	r.Close()
	for _, dir := range []string{g.dirs.Config, g.dirs.Data} {
		g.must(filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			data, _ := os.ReadFile(path)
			shown = append(shown, data...)
			return err
		}))
	}
	if strings.Contains(string(shown), secret) {
		g.Errorf("the key is in %s", shown)
	}
}

func (o Overview) provider(id string) Provider {
	if i := slices.IndexFunc(o.Providers, func(p Provider) bool { return p.ID == id }); i >= 0 {
		return o.Providers[i]
	}
	return Provider{}
}

func serverTable(id string, s *server) string {
	return "[providers." + id + "]\nbase_url = '" + s.url + "'\n"
}
