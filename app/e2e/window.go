//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"kosmo/app/e2e/rig"
)

// window is one of Kosmo's windows. As an element, it is the whole page.
type window struct {
	element
	desk    *desk
	process *rig.Process // nil if Kosmo started it
	xid     string
}

// attach waits for the next window to open, whoever starts it.
func (d *desk) attach() *window {
	d.t.Helper()
	d.t.Cleanup(d.photographFailure)
	var lines []string
	rig.Until(d.t, func() error {
		lines = strings.Split(d.read("windows"), "\n")
		return rig.Expect(len(lines) > d.windows+1, "no window has opened")
	})
	pid, inspector, _ := strings.Cut(lines[d.windows], " ")
	d.windows++
	w := &window{desk: d, element: element{t: d.t, session: d.startDriver(inspector)}}
	w.xid = d.search("--pid", pid, "--name", "^Kosmo")
	w.inFront()
	return w
}

// quit closes the window, and expects the app to end well.
func (w *window) quit() {
	w.t.Helper()
	w.close()
	w.exits()
}

func (w *window) exits() {
	w.t.Helper()
	if status := w.process.Wait(w.t); status != 0 {
		w.t.Fatalf("the app exited with %d", status)
	}
}

func (w *window) composer() element   { return w.find("textbox", "Message") }
func (w *window) transcript() element { return w.find("log", "Transcript") }
func (w *window) sidebar() element    { return w.find("navigation", "Projects and conversations") }

// say sends a message from the composer.
func (w *window) say(text string) {
	w.t.Helper()
	w.find("radiogroup", "Mode").exists() // the conversation has loaded
	w.composer().click()
	w.keys(text + enter)
	w.composer().holds("")
}

// idle waits for the turn to end. Call it once the turn is known to have begun.
func (w *window) idle() {
	w.t.Helper()
	w.find("button", "Stop").gone()
}

// WebDriver's codes for keys that are not text.
const (
	enter   = "\ue007"
	control = "\ue009"
	escape  = "\ue00c"
	home    = "\ue011"
)

// keys types into whatever has the focus.
func (w *window) keys(text string) {
	w.t.Helper()
	var strokes []object
	for _, key := range text {
		strokes = append(strokes, down(string(key)), up(string(key)))
	}
	perform(w.t, w.session, "key", strokes...)
}

// chord presses a key with Ctrl.
func (w *window) chord(key string) {
	w.t.Helper()
	perform(w.t, w.session, "key", down(control), down(key), up(key), up(control))
}

func down(key string) object { return object{"type": "keyDown", "value": key} }
func up(key string) object   { return object{"type": "keyUp", "value": key} }

func perform(t *testing.T, session endpoint, device string, actions ...object) {
	t.Helper()
	rig.Must(t, session.post("/actions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}}, nil))
}
