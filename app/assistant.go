package app

import (
	"bufio"
	"log/slog"
	"os"
	"time"

	"kosmo/backend/remote"
	"kosmo/backend/service"
	"kosmo/backend/settings"
)

// The app gives the assistant its orders on standard input, a line each. The
// system closes that however the app ends, so the assistant cannot outlive it.
const (
	showOrder = "show"
	hideOrder = "hide"

	assistantGrace = 2 * time.Second // for the window to close by itself
)

// Assistant is bound only in the assistant's process, so that its page can tell where it is without a call.
type Assistant struct{}

// Here exists because Wails binds no struct without a method.
func (*Assistant) Here() {}

// runAssistant is the assistant's process. It keeps nothing: all but its window's own methods are forwarded.
func runAssistant(dirs settings.Dirs) error {
	app, err := remote.Dial(dirs.Data, service.Version)
	if err != nil {
		return err
	}
	defer app.Close()
	w := newWindow(dirs, assistantShape(), app.Invoke)
	go obey(w)
	return w.run(func() {
		if err := app.Call(w.ctx, nil, "hideAssistant"); err != nil {
			slog.Warn("cannot hide the assistant", "error", err)
		}
	}, remote.MethodsOf(&Window{w}), &Assistant{})
}

func obey(w *window) {
	for orders := bufio.NewScanner(os.Stdin); orders.Scan(); {
		switch orders.Text() {
		case showOrder:
			w.show()
			w.signals.send(Signal{Kind: Focus})
		case hideOrder:
			w.hide()
		}
	}
	time.AfterFunc(assistantGrace, func() { os.Exit(1) })
	w.end()
}
