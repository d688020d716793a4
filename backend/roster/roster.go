package roster

import (
	"context"
	"slices"
	"strings"
	"sync"

	"kosmo/backend/problem"
	"kosmo/backend/settings"
)

// Problems with the choice of a model or a provider.
const (
	NoModel         problem.Code = "roster.noModel"
	BadModelID      problem.Code = "roster.badModelId"
	UnknownProvider problem.Code = "roster.unknownProvider"
	MissingKey      problem.Code = "roster.missingKey"
	KeyringSilent   problem.Code = "roster.keyringSilent"
	NoAnswer        problem.Code = "roster.noAnswer"
)

// Options is what a Roster needs from its program.
type Options struct {
	Dirs settings.Dirs
	// Getenv reads the user's environment, and may block. Its answers are never kept.
	Getenv func(ctx context.Context, name string) string
	// OnChange, if set, is told that Overview would differ now. It may call the
	// Roster, and may be called from several goroutines at once.
	OnChange func()
}

// world is all that a Roster reaches beyond its Options.
type world struct {
	entries    []entry
	catalogURL string
	keyring    settings.Keyring
	memory     func() uint64 // this computer's, in bytes
}

// Roster is safe for concurrent use.
type Roster struct {
	options Options
	world   world
	file    *settings.File
	keys    *settings.Keys
	catalog *catalog

	life context.Context
	end  context.CancelFunc
	work sync.WaitGroup

	starting sync.Mutex // held while Ollama is being started

	mu        sync.Mutex
	statuses  map[identity]*status
	refreshed bool // a Refresh has ended
	hasOllama bool
	pull      *Pull
}

// New touches neither the disk nor the network.
func New(o Options) *Roster {
	return newRoster(o, world{readyMade(), "https://models.dev/api.json", settings.SystemKeyring{}, totalMemory})
}

func newRoster(o Options, w world) *Roster {
	var ids []string
	for _, e := range w.entries {
		ids = append(ids, e.id)
	}
	r := &Roster{
		options:  o,
		world:    w,
		file:     settings.NewFile(o.Dirs.ConfigFile(), ids),
		keys:     settings.NewKeys(o.Dirs, w.keyring),
		catalog:  newCatalog(o.Dirs.Data, w.catalogURL),
		statuses: map[identity]*status{},
	}
	r.life, r.end = context.WithCancel(context.Background())
	return r
}

// Close cancels and waits for background work, and stops an Ollama that StartOllama started.
func (r *Roster) Close() {
	r.mu.Lock()
	r.end()
	r.mu.Unlock()
	r.work.Wait()
}

// background runs work that Close waits for, and reports false if it is too late for that.
func (r *Roster) background(work func()) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.life.Err() != nil {
		return false
	}
	r.work.Go(work)
	return true
}

// bound returns a context that Close also cancels.
func (r *Roster) bound(ctx context.Context) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(r.life, cancel)
	return ctx, func() {
		stop()
		cancel()
	}
}

// update changes what the Roster knows, and announces it once the lock is free.
func (r *Roster) update(change func()) {
	r.mu.Lock()
	change()
	r.mu.Unlock()
	r.announce()
}

func (r *Roster) announce() {
	if r.options.OnChange != nil {
		r.options.OnChange()
	}
}

// KeyVariables returns every variable that may hold a provider's key.
func (r *Roster) KeyVariables() []string {
	var names []string
	for _, e := range r.world.entries {
		names = append(names, e.variables...)
	}
	config, _ := r.file.Load() // the last good config serves
	for _, p := range config.Providers {
		if p.KeyEnv != "" {
			names = append(names, p.KeyEnv)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// find returns a provider as the config has it now.
func (r *Roster) find(id string) (source, error) {
	config, err := r.file.Load()
	if err != nil {
		return source{}, err
	}
	s := r.source(config, id)
	if s.exists() {
		return s, nil
	}
	var known []string
	for _, s := range r.sources(config) {
		known = append(known, s.id)
	}
	return source{}, UnknownProvider.With("provider", id, "known", strings.Join(known, ", "), "file", r.options.Dirs.ConfigFile())
}

// findModel returns a model's provider and its name there.
func (r *Roster) findModel(id string) (source, string, error) {
	owner, name, ok := settings.SplitModel(id)
	if !ok {
		return source{}, "", BadModelID.With("model", id)
	}
	s, err := r.find(owner)
	return s, name, err
}
