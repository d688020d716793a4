package app

import (
	"context"
	"encoding/json"
	"os"

	"github.com/wailsapp/wails/v2/pkg/runtime"

	"kosmo/backend/remote"
)

//go:generate go run ./typegen ../frontend/src/api/generated.ts

// invoker is a way to the engine, in this process or over the socket.
type invoker func(ctx context.Context, method string, args []byte) remote.Reply

// Bridge carries every call of the page.
type Bridge struct {
	window *window
	own    remote.Methods
}

// Call calls a method of the Window, the Desktop or the service, and gives a remote.Reply as JSON.
func (b *Bridge) Call(method, args string) (string, error) {
	invoke := b.window.engine
	if _, own := b.own[method]; own {
		invoke = b.own.Invoke
	}
	reply, err := json.Marshal(invoke(b.window.ctx, method, []byte(args)))
	return string(reply), err
}

// Window is what a page can ask of its own window.
type Window struct{ window *window }

// Signal waits for the signal after a version, which is 0 for a page that has had none.
func (w *Window) Signal(ctx context.Context, since int) (Signal, error) {
	return w.window.signals.after(ctx, since), nil
}

// PickFolder asks the user for a folder, and gives "" if they cancel.
func (w *Window) PickFolder(_ context.Context, title string) (string, error) {
	// With no folder GTK starts on "Recent", where a typed path cannot be opened.
	home, _ := os.UserHomeDir() // with none, the system chooses
	return runtime.OpenDirectoryDialog(w.window.runtime(), runtime.OpenDialogOptions{Title: title, DefaultDirectory: home})
}

// Copy puts text on the clipboard.
func (w *Window) Copy(_ context.Context, text string) error {
	return runtime.ClipboardSetText(w.window.runtime(), text)
}

// SetZoom scales the page, to between half and three times its size.
func (w *Window) SetZoom(_ context.Context, factor float64) error {
	w.window.frame.zoom(min(max(factor, 0.5), 3))
	return nil
}
