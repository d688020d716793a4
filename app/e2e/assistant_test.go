//go:build e2e

package e2e

import (
	"image"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"kosmo/app/e2e/rig"
	"kosmo/backend/model"
	"kosmo/backend/scripted"
)

// busyAssistant has a turn running in the assistant, begun with the real keyboard.
// Finish checks that the turn is still running in a window, and lets it end well.
func busyAssistant(t *testing.T) (d *desk, w, assistant *window, finish func(*window)) {
	t.Helper()
	release := make(chan struct{})
	d = newDesk(t, scripted.Replies(scripted.Reply{Text: "Working on it.", Hold: release}))
	w = d.open(d.project)
	assistant = w.summon()
	d.xdo("type", "Take your time")
	d.xdo("key", "Return")
	assistant.transcript().shows("Working on it.")
	return d, w, assistant, func(in *window) {
		t.Helper()
		in.find("button", "Stop").exists()
		close(release)
		in.idle()
		in.lacks("Interrupted")
	}
}

func TestTheAssistantFloatsAboveAndSharesTheLevel(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Thought through.")))
	d.configure(d.model.Config(model.OpenAIChat) + `reasoning = ["off", "low", "high"]` + "\n")
	w := d.open(d.project)
	w.find("button", "Floating assistant").click()
	assistant := d.attach()
	contains(t, "its title", d.xdo("getwindowname", assistant.xid), "Kosmo Assistant")

	assistant.find("button", "Reasoning: Auto").click()
	assistant.find("menuitemradio", "High").click()
	assistant.find("button", "Reasoning: High").exists()

	d.run(d.kosmo())
	w.inFront()
	d.displays(w, assistant)
	w.find("button", "Reasoning: High").exists()
	w.find("button", "Settings").click()
	levels := w.find("radiogroup", "Reasoning of m")
	levels.find("radio", "High").satisfies("it.checked")
	w.find("button", "Dashboard").click()
	w.find("heading", "Dashboard").exists()
	w.find("button", "Reasoning: High").click()
	w.find("menuitemradio", "Low").click()

	assistant.find("button", "Reasoning: Low").exists()
	assistant.say("Think")
	if level := d.request(1).Level; level != model.Low {
		t.Errorf("the level on the wire was %s, want low", level)
	}
}

func TestAConversationIsLiveInBothWindows(t *testing.T) {
	release := make(chan struct{})
	d := newDesk(t, scripted.Replies(
		says("Hello."), runs("touch made.txt"), scripted.Reply{Text: "It is made.", Hold: release},
	))
	w := d.open(d.project)
	assistant := w.summon()
	assistant.find("button", "Project: No project").click()
	assistant.find("menuitem", "invoice").click()
	assistant.find("button", "Project: invoice").exists()
	assistant.say("Good morning")
	assistant.transcript().shows("Hello.")

	w.sidebar().find("button", "Good morning").click()
	w.transcript().shows("Hello.")
	w.say("Make a file")
	here, there := w.find("region", "Run this command?"), assistant.find("region", "Run this command?")
	here.shows("touch made.txt")
	there.find("button", "Allow once").click()
	here.gone()
	there.gone()
	for _, each := range []*window{w, assistant} {
		each.transcript().shows("Make a file", "touch made.txt", "It is made.")
		each.find("button", "Stop").exists()
	}
	close(release)
	w.idle()
	assistant.idle()
}

func TestEveryWayTogglesTheAssistant(t *testing.T) {
	d, w, assistant, finish := busyAssistant(t)

	ways := []func(){
		func() { d.xdo("key", defaultHotkey) },
		func() { d.run(d.kosmo("assistant")) },
		func() { d.xdo("key", "Caps_Lock", "Num_Lock", defaultHotkey, "Caps_Lock", "Num_Lock") },
	}
	for _, hide := range append(ways, assistant.close, func() { d.xdo("key", "Escape") }) {
		hide()
		d.displays(w)
		w.inFront()
		ways = append(ways[1:], ways[0])
		ways[0]()
		assistant.inFront()
		assistant.composer().focused()
	}
	d.run(d.kosmo())
	w.inFront()
	d.displays(w, assistant) // it is still above

	finish(assistant)
}

func TestTheHotkeyCanBeChangedAndATakenOneIsReported(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	w := d.open(d.project)
	contains(t, "a bare letter", w.ask("setHotkey", `["K"]`), "app.hotkeyInvalid")
	contains(t, "the window manager's keys", w.ask("setHotkey", `["Alt+F4"]`), "app.hotkeyTaken")
	assistant := w.summon()

	contains(t, "the new keys", assistant.ask("setHotkey", `["alt+ctrl+k"]`), `"keys":"Ctrl+Alt+K"`)
	d.xdo("key", defaultHotkey, "ctrl+alt+k") // if both worked, it would be back
	d.displays(w)
	w.signal(syscall.SIGTERM)
	w.exits()

	d.open().sidebar().exists()
	d.xdo("key", "ctrl+alt+k")
	d.attach()
}

func TestTheAssistantWorksWithTheMainWindowClosed(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Still here.")))
	w := d.open(d.project)
	assistant := w.summon()
	w.close()
	d.displays(assistant)
	assistant.say("Anyone there?")
	assistant.transcript().shows("Still here.")

	d.xdo("key", "Escape")
	d.displays()
	d.xdo("key", defaultHotkey)
	assistant.inFront()
	assistant.find("button", "Move to the main window").click()
	d.displays(w)
	w.transcript().shows("Anyone there?", "Still here.")

	w.close()
	d.displays()
	d.run(d.kosmo())
	w.inFront()
	d.xdo("key", defaultHotkey)
	assistant.inFront()
	pid := assistant.pid()
	assistant.satisfies(`(onkeyup = () => window.go.app.Bridge.Call("quit", "[]"), true)`)
	d.xdo("key", "q") // WebDriver would wait for a page that is gone
	w.exits()
	d.ended(pid)
}

func TestWithNoHotkeyTheAppIsNeverOutOfReach(t *testing.T) {
	d, w, assistant, finish := busyAssistant(t)
	w.ask("setHotkey", `[""]`)

	w.close()
	d.displays(assistant)
	assistant.close()
	d.displays(w) // since a turn is running

	d.run(d.kosmo("assistant"))
	finish(assistant)
	w.close()
	d.displays(assistant)
	assistant.close()
	w.exits()
}

func TestKosmoAssistantStartsTheAppWithoutItsMainWindow(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("At your service.")))
	command := d.kosmo("assistant")
	command.Env = d.desktop().Env
	d.run(command)
	var app int
	d.call(&app, "opened")
	t.Cleanup(func() {
		rig.Must(t, syscall.Kill(app, syscall.SIGTERM))
		d.ended(app)
	})

	rig.Until(t, func() error { // either page may be the first to load
		d.windows = slices.IndexFunc(strings.Split(d.read("windows"), "\n"), func(line string) bool {
			return line != "" && !strings.HasPrefix(line, strconv.Itoa(app)+" ")
		})
		return rig.Expect(d.windows >= 0, "the assistant has not opened")
	})
	assistant := d.attach()
	assistant.say("Hello")
	assistant.transcript().shows("At your service.")
	d.displays(assistant)
}

func TestTheAssistantsCrashHarmsNothing(t *testing.T) {
	d, w, assistant, finish := busyAssistant(t)
	assistant.signal(syscall.SIGKILL)
	d.displays(w)

	assistant = w.summon()
	assistant.transcript().shows("Take your time", "Working on it.")
	finish(assistant)
}

func TestTheAssistantNeverOutlivesTheApp(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	w := d.open(d.project)
	pid := w.summon().pid()
	w.signal(syscall.SIGKILL)
	d.ended(pid)
	d.displays()
	d.open().summon() // the stale socket is no obstacle, and the hotkey is free
}

func TestBothWindowsComeBackWhereTheyWere(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	var places []image.Rectangle
	for range 3 {
		w := d.open(d.project)
		assistant := w.summon()
		if places == nil {
			places = []image.Rectangle{w.moveTo(70, 90, 900, 600), assistant.moveTo(800, 50, 400, 450)}
		}
		d.xdo("key", defaultHotkey)
		d.displays(w)
		d.xdo("key", defaultHotkey)
		assistant.inFront()
		w.isAt(places[0])
		assistant.isAt(places[1])
		w.signal(syscall.SIGTERM)
		w.exits()
	}
}
