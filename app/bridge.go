package app

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"

	"github.com/pkg/browser"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"kosmo/backend/problem"
	"kosmo/backend/remote"
)

//go:generate go run ./typegen ../frontend/src/api/generated.ts

// BadLink is a link that could start a program other than the browser or the mail client.
const BadLink problem.Code = "app.badLink"

// Bridge is all that Wails binds.
type Bridge struct{ shell *shell }

// Call calls a method of the Window or of the service, and gives a remote.Reply as JSON.
func (b *Bridge) Call(method, args string) (string, error) {
	reply, err := json.Marshal(b.invoke(method, []byte(args)))
	return string(reply), err
}

func (b *Bridge) invoke(method string, args []byte) remote.Reply {
	methods := b.shell.own
	if _, own := methods[method]; !own {
		held, err := b.shell.currentEngine()
		if err != nil {
			return remote.Reply{Problem: problem.From(err)}
		}
		methods = held.Methods
	}
	return methods.Invoke(b.shell.ctx, method, args)
}

// Window is what a page can ask of its own window.
type Window struct{ shell *shell }

// Signal is the latest thing that the window wants of its page.
type Signal struct {
	Version      int              `json:"version"`
	Kind         SignalKind       `json:"kind"`
	Conversation string           `json:"conversation,omitempty"`
	Problem      *problem.Problem `json:"problem,omitempty"`
}

// SignalKind is what a signal asks for.
type SignalKind string

// The signals.
const (
	NoSignal         SignalKind = ""
	OpenConversation SignalKind = "open"
	ConfirmQuit      SignalKind = "confirmQuit"
	Focus            SignalKind = "focus"
	ShowProblem      SignalKind = "problem"
)

// Signal waits for the next signal.
func (w *Window) Signal(ctx context.Context, since int) (Signal, error) {
	version := w.shell.signals.Poll(ctx, since)
	w.shell.mu.Lock()
	defer w.shell.mu.Unlock()
	signal := w.shell.signal
	signal.Version = version
	return signal, nil
}

// PickFolder asks the user for a folder, and gives "" if they cancel.
func (w *Window) PickFolder(_ context.Context, title string) (string, error) {
	return runtime.OpenDirectoryDialog(w.shell.window(), runtime.OpenDialogOptions{Title: title})
}

// OpenURL opens a link outside Kosmo.
func (w *Window) OpenURL(_ context.Context, link string) error {
	parsed, err := url.Parse(link)
	if err != nil || !slices.Contains([]string{"http", "https", "mailto"}, parsed.Scheme) {
		return BadLink.With("url", link)
	}
	return browser.OpenURL(parsed.String())
}

// Copy puts text on the clipboard.
func (w *Window) Copy(_ context.Context, text string) error {
	return runtime.ClipboardSetText(w.shell.window(), text)
}

// Quit stops the running turns and closes the app.
func (w *Window) Quit(context.Context) error {
	w.shell.quit()
	return nil
}

// Launcher is what a second launch can ask of the first, over the socket.
type Launcher struct{ shell *shell }

// Raise brings the window to the front, on a new conversation if a project is given.
func (l *Launcher) Raise(_ context.Context, project string) error {
	window := l.shell.window()
	runtime.WindowUnminimise(window)
	runtime.WindowShow(window)
	return l.shell.open(project)
}

// Opened waits for the window to exist, and gives the id of its process.
func (l *Launcher) Opened(context.Context) (int, error) {
	l.shell.window()
	return os.Getpid(), nil
}

// Hotkey is the key that shows and hides the assistant from any program.
type Hotkey struct {
	Keys    string           `json:"keys"`
	Global  bool             `json:"global"`
	Command string           `json:"command"`
	Problem *problem.Problem `json:"problem,omitempty"`
}

// ToggleAssistant shows or hides the floating assistant.
func (w *Window) ToggleAssistant(context.Context) error { return errors.ErrUnsupported }

// HideAssistant hides the floating assistant.
func (w *Window) HideAssistant(context.Context) error { return errors.ErrUnsupported }

// ShowInMain raises the main window on a conversation.
func (w *Window) ShowInMain(_ context.Context, conversationID string) error {
	w.shell.send(Signal{Kind: OpenConversation, Conversation: conversationID})
	return nil
}

// Hotkey tells of the global key.
func (w *Window) Hotkey(context.Context) (Hotkey, error) {
	return Hotkey{Command: "kosmo assistant"}, nil
}

// SetHotkey changes the global key.
func (w *Window) SetHotkey(_ context.Context, keys string) (Hotkey, error) {
	return Hotkey{}, errors.ErrUnsupported
}

// Notify shows a desktop notification.
func (w *Window) Notify(_ context.Context, title, body, conversationID string) error { return nil }

// SetZoom scales the page.
func (w *Window) SetZoom(_ context.Context, factor float64) error {
	runtime.WindowExecJS(w.shell.window(), fmt.Sprintf("document.documentElement.style.zoom = %g", factor))
	return nil
}
