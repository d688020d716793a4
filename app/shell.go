package app

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"kosmo/app/engine"
	"kosmo/backend/beacon"
	"kosmo/backend/problem"
	"kosmo/backend/remote"
	"kosmo/backend/service"
	"kosmo/backend/settings"
)

// TerminalInCharge is what the page is told while a kosmo command holds the store.
const TerminalInCharge problem.Code = "app.terminalInCharge"

// shell ties one window to the engine.
type shell struct {
	dirs    settings.Dirs
	project string // to open once the engine is ours
	own     remote.Methods

	ctx     context.Context // ends when the window has closed
	cancel  context.CancelFunc
	started chan struct{}
	wails   context.Context // set once started is closed
	waiting sync.WaitGroup
	signals beacon.Beacon

	mu       sync.Mutex
	engine   *engine.Engine
	failure  error // why there is no engine
	signal   Signal
	quitting bool
}

func newShell(dirs settings.Dirs, project string) *shell {
	ctx, cancel := context.WithCancel(context.Background())
	s := &shell{dirs: dirs, project: project, ctx: ctx, cancel: cancel, started: make(chan struct{})}
	s.own = remote.MethodsOf(&Window{s})
	return s
}

// charge is who holds the store.
type charge int

const (
	thisWindow charge = iota
	anotherWindow
	notAWindow // a terminal, or nobody, because it cannot be opened
)

// claim takes charge, or else raises the window that is in charge.
func (s *shell) claim() charge {
	held, client, err := engine.Reach(service.Options{Dirs: s.dirs, Desktop: true}, &Launcher{s})
	if client != nil {
		err = client.Call(s.ctx, nil, "raise", s.project)
		_ = client.Close()
		if err == nil {
			return anotherWindow
		}
		if errors.Is(err, remote.UnknownMethod) {
			err = TerminalInCharge
		}
	}
	s.mu.Lock()
	s.engine, s.failure = held, err
	s.mu.Unlock()
	if err != nil {
		return notAWindow
	}
	if err := s.open(s.project); err != nil {
		slog.Error("cannot open the project", "error", err)
	}
	return thisWindow
}

// start keeps trying to take charge, if the window opened without it.
func (s *shell) start(wails context.Context) {
	s.wails = wails
	close(s.started)
	if _, err := s.currentEngine(); err == nil {
		return
	}
	s.waiting.Go(func() {
		for holder := notAWindow; holder == notAWindow; {
			select {
			case <-s.ctx.Done():
				return
			case <-time.After(250 * time.Millisecond):
			}
			if holder = s.claim(); holder == anotherWindow {
				runtime.Quit(wails)
			}
		}
	})
}

// window waits for the window to exist, and gives the context that Wails' runtime needs.
func (s *shell) window() context.Context {
	<-s.started
	return s.wails
}

func (s *shell) currentEngine() (*engine.Engine, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.engine, s.failure
}

// open shows a new conversation in a project, unless that is empty.
func (s *shell) open(project string) error {
	held, err := s.currentEngine()
	if err != nil || project == "" {
		return err
	}
	if _, err := held.Service.OpenProject(s.ctx, project); err != nil {
		return err
	}
	summary, err := held.Service.NewConversation(s.ctx, project)
	if err == nil {
		s.send(Signal{Kind: OpenConversation, Conversation: summary.ID})
	}
	return err
}

func (s *shell) send(signal Signal) {
	s.mu.Lock()
	s.signal = signal
	s.mu.Unlock()
	s.signals.Raise()
}

// beforeClose keeps the window open, and has the page ask, while a turn is running.
func (s *shell) beforeClose(wails context.Context) (keepOpen bool) {
	s.mu.Lock()
	ask := !s.quitting && s.engine != nil && s.engine.Service.Busy()
	s.mu.Unlock()
	if ask {
		s.send(Signal{Kind: ConfirmQuit})
	} else {
		savePlacement(wails, s.dirs)
	}
	return ask
}

func (s *shell) quit() {
	s.mu.Lock()
	s.quitting = true
	s.mu.Unlock()
	runtime.Quit(s.window())
}

func (s *shell) close() error {
	s.cancel()
	s.waiting.Wait()
	if held, err := s.currentEngine(); err == nil {
		return held.Close()
	}
	return nil
}
