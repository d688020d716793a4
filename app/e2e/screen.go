//go:build e2e

package e2e

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"kosmo/app/e2e/rig"
)

// failures is where a failed test leaves a picture of its screen.
const failures = "../../build/failures"

// startScreen starts an X server with a window manager.
func (d *desk) startScreen() {
	d.t.Helper()
	server := rig.Start(d.t, d.command("Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp", "-noreset"))
	rig.Until(d.t, func() error {
		return rig.Expect(strings.HasSuffix(server.Stdout.String(), "\n"), "Xvfb has not named its display")
	})
	d.env = append(d.env, "DISPLAY=:"+strings.TrimSpace(server.Stdout.String()))

	manager := rig.Start(d.t, d.command("openbox", "--sm-disable", "--startup", "echo ready"))
	rig.Until(d.t, func() error {
		return rig.Expect(strings.Contains(manager.Stdout.String(), "ready"), "openbox has not started")
	})
}

// photograph saves an X window, or the whole screen as "root". WebDriver's own screenshot hangs without a GPU.
func (d *desk) photograph(xid, file string) {
	d.t.Helper()
	file, err := filepath.Abs(file)
	rig.Must(d.t, err)
	rig.Must(d.t, os.MkdirAll(filepath.Dir(file), 0o755))
	rig.Must(d.t, d.command("import", "-silent", "-window", xid, "-strip", file).Run())
}

// photographFailure runs while the window is still open. The first window to be cleaned up takes the picture.
func (d *desk) photographFailure() {
	if !d.t.Failed() || d.photographed {
		return
	}
	d.photographed = true
	file := filepath.Join(failures, strings.ReplaceAll(d.t.Name(), "/", "-")+".png")
	d.photograph("root", file)
	d.t.Logf("the screen is in %s", strings.TrimPrefix(file, "../../"))
}

// search waits for the one X window that xdotool's search terms describe.
func (d *desk) search(terms ...string) (xid string) {
	d.t.Helper()
	rig.Until(d.t, func() error {
		found, err := d.command("xdotool", append([]string{"search", "--all", "--onlyvisible"}, terms...)...).Output()
		xid = strings.TrimSpace(string(found))
		return rig.Expect(err == nil, "no window on the screen has %q", terms)
	})
	return xid
}

// inFront waits for the window to have the keyboard.
func (w *window) inFront() {
	w.t.Helper()
	rig.Until(w.t, func() error {
		active, _ := w.desk.command("xdotool", "getactivewindow").Output() // it fails when there is none
		return rig.Expect(strings.TrimSpace(string(active)) == w.xid, "the window is not in front")
	})
}

func (w *window) minimise() { w.desk.run(w.desk.command("xdotool", "windowminimize", "--sync", w.xid)) }

// The wheel's directions, as X numbers its buttons.
const wheelUp, wheelDown = "4", "5"

// wheel turns the real mouse wheel over the transcript.
func (w *window) wheel(direction string, notches int) {
	w.desk.run(w.desk.command("xdotool", "mousemove", "--window", w.xid, "700", "300",
		"click", "--repeat", strconv.Itoa(notches), "--delay", "10", direction))
}

// lastKeys presses keys that close the window, by their X names. WebDriver would wait for a page that is gone.
func (w *window) lastKeys(names ...string) {
	w.desk.run(w.desk.command("xdotool", append([]string{"key"}, names...)...))
}

// close does what the close button in the title bar does.
func (w *window) close() { w.desk.run(w.desk.command("wmctrl", "-i", "-c", w.xid)) }
