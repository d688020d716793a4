// Package mcp owns the user's MCP servers: where they are defined, consent to a
// project's own, their processes and connections, and their tools as a model
// sees them. It holds no policy on calls: the gate decides.
package mcp

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"kosmo/backend/problem"
	"kosmo/backend/settings"
	"kosmo/backend/shell"
)

// Options are what a Hub works with. Only Dirs is required.
type Options struct {
	Dirs settings.Dirs
	// Environment gives the user's variables, without the providers' keys. It may block.
	Environment func(ctx context.Context) []string
	// OnChange is called, on a goroutine of its own, when a Status may have changed.
	OnChange func()
	Keyring  settings.Keyring // the system's by default
	Version  string           // Kosmo's, which servers are told
}

// Hub is every MCP server. It is safe for concurrent use, and never waits for
// a server or the keyring while it holds its lock.
type Hub struct {
	options Options
	config  *settings.ServerFile
	keys    *settings.Keys
	runner  *shell.Runner
	links   sync.WaitGroup
	editing sync.Mutex // held through Add and Remove

	mu        sync.Mutex
	servers   map[place]*server
	projects  map[string]*projectFile
	notifying bool
	closed    bool
}

// place tells servers apart. Its project is empty for one that all projects share.
type place struct{ name, project string }

// NewHub touches neither the disk nor the network.
func NewHub(options Options) *Hub {
	if options.Keyring == nil {
		options.Keyring = settings.SystemKeyring{}
	}
	if options.Environment == nil {
		options.Environment = func(context.Context) []string { return os.Environ() }
	}
	return &Hub{
		options: options, runner: shell.NewRunner(),
		config: settings.NewServerFile(options.Dirs.ConfigFile()), keys: settings.NewKeys(options.Dirs, options.Keyring),
		servers: map[place]*server{}, projects: map[string]*projectFile{},
	}
}

// Start returns at once, and connects the servers that all projects share. They last until Close.
func (h *Hub) Start(ctx context.Context) {
	go func() {
		if ctx.Err() == nil {
			h.refresh("")
		}
	}()
}

// Close ends every server and waits for them. None starts afterwards.
func (h *Hub) Close() {
	h.mu.Lock()
	h.closed = true
	for _, s := range h.servers {
		s.stop()
	}
	h.mu.Unlock()
	h.links.Wait()
	h.runner.Close()
}

func (h *Hub) refresh(project string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.begin(project)
}

// begin is survey, but starts the servers that have not been tried.
func (h *Hub) begin(project string) ([]*server, []*problem.Problem) {
	servers, problems := h.survey(project)
	for _, s := range servers {
		if s.link == nil {
			s.wake()
		}
	}
	return servers, problems
}

// survey brings the servers into line with the files as they are now, and
// returns a project's by name, with what is wrong with those files. It starts none.
func (h *Hub) survey(project string) (servers []*server, problems []*problem.Problem) {
	configured, err := h.config.Load()
	if err != nil {
		problems = append(problems, problem.From(err))
	}
	own, err := h.readProject(project)
	if err != nil {
		problems = append(problems, problem.From(err))
	}
	wanted := make(map[string]definition, len(configured)+len(own))
	maps.Copy(wanted, own)
	for name, table := range configured { // a project cannot take the place of the user's server
		wanted[name] = define(name, Config, project, table)
	}
	for at, s := range h.servers {
		now, ok := wanted[at.name]
		if table, still := configured[at.name]; at.project != project && s.source == Config {
			now, ok = define(at.name, Config, at.project, table), still
		} else if at.project != project {
			continue
		}
		if !ok || !now.same(s.definition) {
			s.stop()
			delete(h.servers, at)
			h.changed()
		}
	}
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		d := wanted[name]
		if h.servers[d.place] == nil {
			h.servers[d.place] = h.newServer(d)
			h.changed()
		}
		servers = append(servers, h.servers[d.place])
	}
	return servers, problems
}

// changed has OnChange called soon, once for any number of changes.
func (h *Hub) changed() {
	if h.notifying || h.closed || h.options.OnChange == nil {
		return
	}
	h.notifying = true
	go func() {
		h.mu.Lock()
		h.notifying = false
		h.mu.Unlock()
		h.options.OnChange()
	}()
}

func (h *Hub) dataFile(kind, name string) string {
	return filepath.Join(h.options.Dirs.Data, "mcp", kind, name)
}
