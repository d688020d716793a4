package app

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"kosmo/app/engine"
	"kosmo/backend/problem"
	"kosmo/backend/remote"
	"kosmo/backend/service"
	"kosmo/backend/settings"
)

// shell is the app's main process: its window, the engine, and the assistant as its child.
type shell struct {
	dirs     settings.Dirs
	window   *window
	presence presence
	shortcut shortcut
	notifier func() (*notifier, error)

	launched   chan struct{} // closed once in charge, with the first launch carried out
	background sync.WaitGroup

	mu      sync.Mutex
	engine  *engine.Engine
	failure error // why there is no engine
}

func runShell(dirs settings.Dirs, wish engine.Launch) error {
	s := &shell{dirs: dirs, launched: make(chan struct{}), failure: remote.Disconnected}
	s.window = newWindow(dirs, mainShape(), s.invoke)
	s.shortcut.pressed = func() { s.report(s.toggleAssistant()) }
	s.notifier = sync.OnceValues(func() (*notifier, error) { return connectNotifier(s.window, s.showConversation) })
	if handed, err := s.claim(wish); handed {
		return err
	}
	s.background.Go(func() { s.open(wish) })
	err := s.window.run(s.closeMain, remote.MethodsOf(&Window{s.window}, &Desktop{s}))
	return errors.Join(err, s.close())
}

// claim takes charge, hands the launch to the app that is in charge, or keeps the reason why it can do neither.
func (s *shell) claim(wish engine.Launch) (handed bool, err error) {
	held, client, err := engine.Reach(service.Options{Dirs: s.dirs, Desktop: true}, &Launcher{s}, &Desktop{s})
	if client != nil {
		if err = wish.Hand(s.window.ctx, client); !errors.Is(err, engine.TerminalInCharge) && !errors.Is(err, remote.Disconnected) {
			return true, err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.engine, s.failure = held, err
	return false, nil
}

// open carries out the first launch. Until the app is in charge, its window says why not.
func (s *shell) open(wish engine.Launch) {
	held, err := s.currentEngine()
	if err != nil {
		s.window.show()
	}
	for ; err != nil; held, err = s.currentEngine() {
		select {
		case <-s.window.ctx.Done():
			return
		case <-time.After(250 * time.Millisecond):
		}
		if handed, _ := s.claim(wish); handed {
			s.window.end()
			return
		}
	}
	s.shortcut.restore(s.window.ctx, held.Service)
	s.report(s.launch(wish))
	close(s.launched)
}

// awaitLaunch holds a later launch back until the first is done. An app that is quitting takes none.
func (s *shell) awaitLaunch(ctx context.Context) error {
	select {
	case <-s.launched:
	case <-ctx.Done():
	}
	if ctx.Err() != nil || s.window.ending.Load() {
		return remote.Disconnected
	}
	return nil
}

func (s *shell) launch(wish engine.Launch) error {
	var conversation string
	if wish.Project != "" {
		held, _ := s.currentEngine() // there is one before any launch
		project, err := held.Service.OpenProject(s.window.ctx, wish.Project)
		if err != nil {
			return err
		}
		summary, err := held.Service.NewConversation(s.window.ctx, project.Path)
		if err != nil {
			return err
		}
		conversation = summary.ID
	}
	if conversation != "" || !wish.Assistant {
		s.showConversation(conversation)
	}
	if wish.Assistant {
		return s.toggleAssistant()
	}
	return nil
}

func (s *shell) currentEngine() (*engine.Engine, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.engine, s.failure
}

func (s *shell) invoke(ctx context.Context, method string, args []byte) remote.Reply {
	held, err := s.currentEngine()
	if err != nil {
		return remote.Reply{Problem: problem.From(err)}
	}
	return held.Invoke(ctx, method, args)
}

func (s *shell) busy() bool {
	held, err := s.currentEngine()
	return err == nil && held.Service.Busy()
}

// showConversation raises the main window, on a conversation unless its id is empty.
func (s *shell) showConversation(id string) {
	if id != "" {
		s.window.signals.send(Signal{Kind: OpenConversation, Conversation: id})
	}
	s.window.show()
}

// report shows in the main window an error that has no caller to go back to.
func (s *shell) report(err error) {
	if err != nil {
		slog.Error("shown in the window", "error", err)
		s.window.signals.send(Signal{Kind: ShowProblem, Problem: problem.From(err)})
		s.window.show()
	}
}

func (s *shell) notify(ctx context.Context, title, body, conversation string) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	notifier, err := s.notifier()
	if err == nil {
		err = notifier.Show(ctx, title, body, conversation)
	}
	if err != nil {
		slog.Debug("cannot notify", "error", err)
	}
}

// close runs once the window is gone. The hotkey is free before another Kosmo can take charge.
func (s *shell) close() error {
	s.stopAssistant()
	s.background.Wait()
	s.shortcut.close()
	if held, err := s.currentEngine(); err == nil {
		return held.Close()
	}
	return nil
}
