package app

import (
	"sync"

	"kosmo/backend/problem"
)

// AssistantFailed means that the assistant's process would not start, or ended from a fault.
const AssistantFailed problem.Code = "app.assistantFailed"

// presence is the state behind one rule: the app runs only while the user can
// reach it, through a window or through the hotkey of an assistant that they have used.
type presence struct {
	mu             sync.Mutex // held across each change to what is on the screen
	assistant      *assistantProcess
	assistantShown bool
}

func (s *shell) reachableWithoutMain() bool {
	return hasDock || s.presence.assistantShown || s.presence.assistant != nil && s.shortcut.held()
}

func (s *shell) toggleAssistant() error {
	if _, err := s.currentEngine(); err != nil {
		return err
	}
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	if s.presence.assistantShown {
		s.putAssistantAway()
		return nil
	}
	if !s.presence.assistant.order(showOrder) && !s.window.ending.Load() {
		started, err := startAssistant(s.dirs)
		if err != nil {
			return AssistantFailed.With("cause", err)
		}
		s.presence.assistant = started
		s.background.Go(func() { s.mourn(started) })
		started.order(showOrder)
	}
	s.presence.assistantShown = true
	return nil
}

func (s *shell) hideAssistant() {
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	s.putAssistantAway()
}

// putAssistantAway never stops a turn: if there is one and no other way to it, the main window comes back.
func (s *shell) putAssistantAway() {
	s.presence.assistant.order(hideOrder)
	s.presence.assistantShown = false
	switch {
	case s.window.visible() || s.reachableWithoutMain():
	case s.busy():
		s.window.show()
	default:
		s.window.end()
	}
}

// mourn waits for an assistant to exit. The next toggle starts another.
func (s *shell) mourn(assistant *assistantProcess) {
	<-assistant.exited
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	if s.presence.assistant != assistant {
		return
	}
	s.presence.assistantShown = false
	if assistant.failed() {
		s.report(AssistantFailed.With("cause", assistant.cmd.ProcessState))
	} else if !s.window.visible() && !s.reachableWithoutMain() {
		s.window.show()
	}
}

// closeMain is the main window's close button or, where there is a dock, Quit in the menu.
func (s *shell) closeMain() {
	s.presence.mu.Lock()
	defer s.presence.mu.Unlock()
	switch {
	case !hasDock && s.reachableWithoutMain():
		s.window.hide()
	case s.busy():
		s.window.show()
		s.window.signals.send(Signal{Kind: ConfirmQuit})
	default:
		s.window.end()
	}
}

func (s *shell) stopAssistant() {
	s.presence.mu.Lock()
	assistant := s.presence.assistant
	s.presence.assistant = nil
	s.presence.mu.Unlock()
	assistant.stop()
}
