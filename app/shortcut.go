package app

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	"mvdan.cc/sh/v3/syntax"

	"kosmo/app/hotkey"
	"kosmo/backend/problem"
	"kosmo/backend/service"
)

// Hotkey is how the assistant is called up from any program.
type Hotkey struct {
	Keys    string           `json:"keys"`              // empty when turned off
	Global  bool             `json:"global"`            // whether this desktop lets Kosmo have a key
	Command string           `json:"command"`           // for the user to bind where it does not
	Problem *problem.Problem `json:"problem,omitempty"` // why the keys do not work
}

const (
	hotkeyPreference = "hotkey"
	defaultKeys      = "Ctrl+Shift+Space"
	noKeys           = "off" // an empty preference is one that was never set
)

// shortcut holds the user's global key.
type shortcut struct {
	pressed func()

	mu      sync.Mutex
	keys    string
	release func() // nil unless the keys are held
	failure error
}

// restore takes the stored keys, or keeps the reason why it cannot.
func (s *shortcut) restore(ctx context.Context, preferences *service.Service) {
	stored, _ := preferences.Preference(ctx, hotkeyPreference) // the default serves
	if stored == noKeys {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keys = cmp.Or(stored, defaultKeys)
	if keys, err := hotkey.Parse(s.keys); err != nil {
		s.failure = err
	} else if hotkey.Available() {
		s.release, s.failure = hotkey.Grab(keys, s.pressed)
	}
}

// change lets go of the old keys only once the new ones are held and stored.
func (s *shortcut) change(ctx context.Context, preferences *service.Service, text string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	var release func()
	if text != "" {
		keys, err := hotkey.Parse(text)
		if text = keys.String(); err != nil || text == s.keys && s.release != nil {
			return err
		}
		if release, err = hotkey.Grab(keys, s.pressed); err != nil {
			return err
		}
	}
	err := preferences.SetPreference(ctx, hotkeyPreference, cmp.Or(text, noKeys))
	if err == nil {
		s.keys, s.failure = text, nil
		s.release, release = release, s.release
	}
	if release != nil {
		release()
	}
	return err
}

func (s *shortcut) held() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.release != nil
}

func (s *shortcut) close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.release != nil {
		s.release()
		s.release = nil
	}
}

func (s *shortcut) state() Hotkey {
	s.mu.Lock()
	defer s.mu.Unlock()
	return Hotkey{Keys: s.keys, Global: hotkey.Available(), Command: kosmoCommand() + " assistant", Problem: problem.From(s.failure)}
}

// kosmoCommand is the command's name or, if it is not on the PATH, its place beside this program.
func kosmoCommand() string {
	self, err := os.Executable()
	if _, missing := exec.LookPath("kosmo"); missing == nil || err != nil {
		return "kosmo"
	}
	path := filepath.ToSlash(filepath.Join(filepath.Dir(self), "kosmo"))
	quoted, _ := syntax.Quote(path, syntax.LangPOSIX) // a path that cannot be quoted is left out
	return cmp.Or(quoted, "kosmo")
}
