package app

import (
	"context"
	"os"

	"kosmo/app/engine"
)

// Desktop is what either page can ask of the app as a whole. The assistant reaches it over the socket.
type Desktop struct{ shell *shell }

// ToggleAssistant shows or hides the floating assistant.
func (d *Desktop) ToggleAssistant(context.Context) error { return d.shell.toggleAssistant() }

// HideAssistant hides the floating assistant.
func (d *Desktop) HideAssistant(context.Context) error {
	d.shell.hideAssistant()
	return nil
}

// ShowInMain raises the main window, on a conversation unless its id is empty.
func (d *Desktop) ShowInMain(_ context.Context, conversationID string) error {
	d.shell.showConversation(conversationID)
	return nil
}

// Hotkey tells how the assistant is called up.
func (d *Desktop) Hotkey(context.Context) (Hotkey, error) { return d.shell.shortcut.state(), nil }

// SetHotkey changes the global key, or turns it off with "". After a problem the old one is still in force.
func (d *Desktop) SetHotkey(ctx context.Context, keys string) (Hotkey, error) {
	held, err := d.shell.currentEngine()
	if err == nil {
		err = d.shell.shortcut.change(ctx, held.Service, keys)
	}
	return d.shell.shortcut.state(), err
}

// Notify shows a desktop notification, where there are any. A click on it opens the conversation.
func (d *Desktop) Notify(ctx context.Context, title, body, conversationID string) error {
	d.shell.notify(ctx, title, body, conversationID)
	return nil
}

// OpenURL opens a link outside Kosmo.
func (d *Desktop) OpenURL(_ context.Context, link string) error { return openLink(d.shell.dirs, link) }

// Quit stops the running turns and closes the app.
func (d *Desktop) Quit(context.Context) error {
	d.shell.window.end()
	return nil
}

// Launcher is what a later launch can ask of the first, over the socket.
type Launcher struct{ shell *shell }

// Launch does what starting the app would have done.
func (l *Launcher) Launch(ctx context.Context, wish engine.Launch) error {
	if err := l.shell.awaitLaunch(ctx); err != nil {
		return err
	}
	return l.shell.launch(wish)
}

// Opened waits for the app to have opened, and gives the id of its process.
func (l *Launcher) Opened(ctx context.Context) (int, error) {
	return os.Getpid(), l.shell.awaitLaunch(ctx)
}
