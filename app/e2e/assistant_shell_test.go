//go:build e2e

package e2e

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"kosmo/app/e2e/rig"
	"kosmo/backend/model"
	"kosmo/backend/remote"
	"kosmo/backend/scripted"
)

func TestASignalDuringATurnEndsTheAppInOrder(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT} {
		t.Run(signal.String(), func(t *testing.T) {
			d := newDesk(t, scripted.Replies(stalls("Still going")))
			w := d.open(d.project)
			w.say("Take your time")
			w.transcript().shows("Still going")
			w.signal(signal)
			w.exits()
			d.open().transcript().shows("Still going", "Interrupted")
		})
	}
}

func TestThePageCannotBeReplacedAndAReloadReplaysNothing(t *testing.T) {
	d := newDesk(t, scripted.Replies(stalls("Still going")))
	w := d.open(d.project)
	w.say("Take your time")
	w.transcript().shows("Still going")
	for _, address := range []string{d.model.URL, "/elsewhere", "about:blank"} {
		w.satisfies(`(location.href = "` + address + `", true)`)
		w.close()
		w.find("alertdialog", "Quit while Kosmo is working?").find("button", "Cancel").click()
	}

	w.satisfies("(window.old = true, setTimeout(() => location.reload()), true)")
	w.satisfies("!window.old")
	w.transcript().shows("Still going")
	w.lacks("Quit while")
}

func TestTheBrowserNeitherBlocksNorGetsAKey(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	d.configure(strings.Replace(d.model.Config(model.OpenAIChat), "api =", "key_env = \"MY_KEY\"\napi =", 1))
	d.env = append(d.env, "MY_KEY=secret", "OPENAI_API_KEY=secret")
	d.write("bin/xdg-open", "#!/bin/sh\nenv > ~/env\necho \"$1\" > ~/opened\nwhile [ -e ~/opened ]; do sleep 0.1; done\n")
	w := d.open(d.project)
	contains(t, "a file's link", w.ask("openURL", `["file:///etc"]`), "app.badLink")
	contains(t, "a web link", w.ask("openURL", `["https://example.com/a"]`), "{}")
	rig.Until(t, func() error {
		return rig.Expect(d.read("opened") == "https://example.com/a\n", "no browser has the link")
	})
	if env := d.read("env"); strings.Contains(env, "secret") || !strings.Contains(env, "DISPLAY=") {
		t.Errorf("the browser's environment is:\n%s", env)
	}
}

func TestZoomIsTheWebViewsOwn(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	w := d.open(d.project)
	w.satisfies("innerWidth === 1200")
	w.ask("setZoom", "[1.5]")
	w.satisfies("innerWidth === 800")
}

func TestTheAppWaitsForATerminalThatIsInCharge(t *testing.T) {
	release := make(chan struct{})
	d := newDesk(t, scripted.Replies(scripted.Reply{Text: "Done.", Hold: release}))
	terminal := rig.Start(t, d.kosmo("run", "From the terminal"))
	d.request(1)
	w := d.open(d.project)
	w.shows("A kosmo command in a terminal is using your data")

	close(release)
	if status := terminal.Wait(t); status != 0 {
		t.Errorf("kosmo run exited with %d", status)
	}
	w.shows("What shall we do in invoice?")
	w.sidebar().shows("From the terminal")
}

func TestALaunchThatCannotWorkSaysWhy(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	fails := func(want string, args ...string) {
		t.Helper()
		launch := rig.Start(t, d.kosmo(args...))
		if launch.Wait(t) == 0 {
			t.Errorf("kosmo %s succeeded", args)
		}
		contains(t, "what it said", launch.Stderr.String(), want)
	}
	rig.Must(t, os.Symlink("loop", d.path("loop")))
	fails("loop", d.path("loop"))

	older, err := remote.Serve(d.path("kosmo"), "0.0.1", nil)
	rig.Must(t, err)
	defer older.Close()
	fails("Kosmo 0.0.1 is running")
	fails("Kosmo 0.0.1 is running", "assistant")
}

func TestAnOpenFolderDialogDoesNotKeepTheAppAlive(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	w := d.open(d.project)
	w.satisfies(`(window.go.app.Bridge.Call("pickFolder", '["Which one"]'), true)`)
	d.search("--name", "Which one")
	w.signal(syscall.SIGTERM)
	w.exits()
}

func TestAMaximisedWindowComesBackSo(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	w := d.open(d.project)
	ordinary := w.moveTo(70, 90, 900, 600)
	w.quit()

	w = d.open()
	d.output("wmctrl", "-i", "-r", w.xid, "-b", "add,maximized_vert,maximized_horz")
	w.satisfies("innerWidth === screen.width")
	w.quit()

	w = d.open()
	w.satisfies("innerWidth === screen.width")
	d.output("wmctrl", "-i", "-r", w.xid, "-b", "remove,maximized_vert,maximized_horz")
	w.isAt(ordinary)
}

func TestThePageArrivesInTheChosenTheme(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	w := d.open(d.project)
	w.ask("setPreference", `["theme", "dark"]`)
	for _, each := range []*window{w, w.summon()} {
		contains(t, "the page", measure[string](each.element, `fetch("/").then((page) => page.text())`), `<html data-theme="dark"`)
	}
}

func TestUnderWaylandThereIsACommandToBind(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	d.env = append(d.env, "XDG_SESSION_TYPE=wayland")
	w := d.open(d.project)
	contains(t, "the hotkey", w.ask("hotkey", "[]"), `"global":false`)
	contains(t, "setting one", w.ask("setHotkey", `["F9"]`), "app.hotkeyUnavailable")
	d.output("sh", "-c", measure[string](w.element, `window.go.app.Bridge.Call("hotkey", "[]").then((json) => JSON.parse(json).result.command)`))
	d.attach().composer().focused()
}
