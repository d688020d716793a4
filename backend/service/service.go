// Package service wires the backend together, and is the API that every face
// calls. A method that takes a context is part of that API: the window and the
// socket reach it by name, and its TypeScript type is generated.
//
// Nothing is pushed. A method with a since argument waits until its version
// differs from that one, so a face that asks again can never miss a change.
package service

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"time"

	"kosmo/backend/agent"
	"kosmo/backend/attachment"
	"kosmo/backend/beacon"
	"kosmo/backend/conversation"
	"kosmo/backend/history"
	"kosmo/backend/mcp"
	"kosmo/backend/problem"
	"kosmo/backend/roster"
	"kosmo/backend/settings"
	"kosmo/backend/shell"
	"kosmo/backend/store"
	"kosmo/backend/undo"
)

// Version is Kosmo's version. A client and the engine must have the same.
const Version = "0.1.0"

// Options say how to open a Service.
type Options struct {
	Dirs settings.Dirs
	// NoHistory keeps everything in memory, beside any other Kosmo.
	NoHistory bool
	// Desktop is for a program that was not started from a terminal, and stays
	// open: it asks the login shell for the environment, and looks for models.
	Desktop bool
}

// Service is safe for concurrent use.
type Service struct {
	host        *agent.Host
	sessions    sessions
	quickFolder string
	index       *history.Index

	ctx        context.Context // ends at Close
	cancel     context.CancelFunc
	background sync.WaitGroup

	sidebar, dashboard, models, servers beacon.Beacon

	mu         sync.Mutex // a leaf: nothing is called with it held
	activity   map[string]conversation.Activity
	folders    map[string]*folder
	terminals  map[string]*terminal
	notice     *problem.Problem
	cancelPull context.CancelFunc
}

// Open opens the store, and fails with store.Locked if another process has it. It waits on no network.
func Open(options Options) (*Service, error) {
	open := func() (*store.Store, error) { return store.Open(options.Dirs.Data) }
	if options.NoHistory {
		open = store.InMemory
	}
	db, err := open()
	if err != nil {
		return nil, err
	}
	s := &Service{
		activity:   map[string]conversation.Activity{},
		folders:    map[string]*folder{},
		terminals:  map[string]*terminal{},
		cancelPull: func() {},
	}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.host = &agent.Host{
		Dirs: options.Dirs, Shelf: attachment.NewShelf(""),
		Store: db, Shell: shell.NewRunner(), Workspace: s.workspace, Patience: 2 * time.Minute, OnSummary: s.onSummary,
		OnProgress:  s.dashboard.Raise,
		Environment: func(context.Context) []string { return os.Environ() },
	}
	s.host.Roster = roster.New(roster.Options{Dirs: options.Dirs, Getenv: s.host.Getenv, OnChange: s.models.Raise})
	s.host.Servers = mcp.NewHub(mcp.Options{Dirs: options.Dirs, Environment: s.host.CommandEnvironment, OnChange: s.servers.Raise, Version: Version})
	s.sessions.host, s.index = s.host, history.Open(filepath.Join(options.Dirs.Data, "search"))
	if !options.NoHistory {
		s.host.Vault = undo.NewVault(filepath.Join(options.Dirs.Data, "undo"))
		s.host.Vault.Keys = s.keys
		s.host.Shelf = attachment.NewShelf(filepath.Join(options.Dirs.Data, "attachments"))
	}
	if data, err := filepath.EvalSymlinks(options.Dirs.Data); err == nil { // a project is known by its real path
		s.quickFolder = filepath.Join(data, "no-project")
	}
	if options.Desktop {
		s.host.Environment = s.askLoginShell()
		s.background.Go(func() { s.host.Roster.Refresh(s.ctx) })
		s.background.Go(s.watchOpenPlans)
		s.background.Go(s.keepIndexed)
		s.background.Go(s.noticeOutsideChanges())
		s.host.Servers.Start(s.ctx)
	}
	return s, nil
}

// Close stops every turn and command, stores what they had done, and releases the store.
func (s *Service) Close() error {
	s.cancel()
	s.sessions.closeAll()
	s.host.Shell.Close()
	s.host.Watcher.Close()
	s.host.Servers.Close()
	if s.host.Vault != nil {
		s.host.Vault.Close()
	}
	s.background.Wait()
	s.host.Roster.Close()
	return s.host.Store.Close()
}

// keys gives the providers' keys that are in the user's environment.
func (s *Service) keys() (keys []string) {
	for _, name := range s.host.Roster.KeyVariables() {
		if key := s.host.Getenv(s.ctx, name); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// Busy reports whether any turn is running.
func (s *Service) Busy() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.activity) > 0
}

// askLoginShell asks once, in the background, and returns a function that waits for the answer.
func (s *Service) askLoginShell() func(context.Context) []string {
	var env []string
	answered := make(chan struct{})
	s.background.Go(func() {
		defer close(answered)
		var err error
		if env, err = shell.LoginEnvironment(s.ctx); err != nil {
			s.mu.Lock()
			s.notice = problem.From(err)
			s.mu.Unlock()
			s.sidebar.Raise()
		}
	})
	return func(ctx context.Context) []string {
		select {
		case <-answered:
			return env
		case <-ctx.Done():
			return nil
		}
	}
}

func (s *Service) onSummary(summary conversation.Summary) {
	s.mu.Lock()
	if s.activity[summary.ID] = summary.Activity; summary.Activity == conversation.Idle {
		delete(s.activity, summary.ID)
	}
	s.mu.Unlock()
	s.listsChanged()
}

func (s *Service) listsChanged() {
	s.sidebar.Raise()
	s.dashboard.Raise()
}
