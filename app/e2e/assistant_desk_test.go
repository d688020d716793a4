//go:build e2e

package e2e

import (
	"fmt"
	"image"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"kosmo/app/e2e/rig"
)

const defaultHotkey = "ctrl+shift+space"

// output runs a tool that must succeed, and gives what it prints.
func (d *desk) output(tool string, args ...string) string {
	d.t.Helper()
	printed, err := d.command(tool, args...).Output()
	rig.Must(d.t, err)
	return strings.TrimSpace(string(printed))
}

// xdo runs xdotool, which acts as the real keyboard, mouse and window manager do.
func (d *desk) xdo(args ...string) string {
	d.t.Helper()
	return d.output("xdotool", args...)
}

// summon opens the assistant for the first time, with the hotkey, once the main window is ready.
func (w *window) summon() *window {
	w.t.Helper()
	w.sidebar().exists()
	w.desk.xdo("key", defaultHotkey)
	assistant := w.desk.attach()
	assistant.composer().focused()
	return assistant
}

// stacking lists the windows on the screen, from back to front.
func (d *desk) stacking() (xids []string) {
	d.t.Helper()
	for field := range strings.FieldsSeq(d.output("xprop", "-root", "_NET_CLIENT_LIST_STACKING")) {
		if xid, err := strconv.ParseInt(strings.TrimSuffix(field, ","), 0, 64); err == nil {
			xids = append(xids, strconv.FormatInt(xid, 10))
		}
	}
	return xids
}

// displays waits for just these windows to be on the screen, from back to front.
func (d *desk) displays(windows ...*window) {
	d.t.Helper()
	var want []string
	for _, w := range windows {
		want = append(want, w.xid)
	}
	rig.Until(d.t, func() error {
		got := d.stacking()
		return rig.Expect(slices.Equal(got, want), "the screen has the windows %v, want %v", got, want)
	})
}

func (w *window) bounds() image.Rectangle {
	w.t.Helper()
	_, info, _ := strings.Cut(w.desk.output("xwininfo", "-id", w.xid), "Absolute")
	var x, y, relative, width, height int
	_, err := fmt.Sscanf(oneLine(info), "upper-left X: %d Absolute upper-left Y: %d Relative upper-left X: %d Relative upper-left Y: %d Width: %d Height: %d",
		&x, &y, &relative, &relative, &width, &height)
	rig.Must(w.t, err)
	return image.Rect(x, y, x+width, y+height)
}

func (w *window) isAt(want image.Rectangle) {
	w.t.Helper()
	rig.Until(w.t, func() error {
		got := w.bounds()
		return rig.Expect(got == want, "the window is at %v, want %v", got, want)
	})
}

// moveTo puts the window's frame somewhere, and gives where its page then is.
func (w *window) moveTo(x, y, width, height int) image.Rectangle {
	w.t.Helper()
	w.desk.run(w.desk.command("wmctrl", "-i", "-r", w.xid, "-e", fmt.Sprintf("0,%d,%d,%d,%d", x, y, width, height)))
	w.satisfies(fmt.Sprintf("innerWidth === %d && innerHeight === %d", width, height))
	return w.bounds()
}

func (w *window) pid() int {
	w.t.Helper()
	pid, err := strconv.Atoi(w.desk.xdo("getwindowpid", w.xid))
	rig.Must(w.t, err)
	return pid
}

func (w *window) signal(signal syscall.Signal) {
	w.t.Helper()
	rig.Must(w.t, syscall.Kill(w.pid(), signal))
}

// ended waits for a process that is not the test's child, and that nobody may reap.
func (d *desk) ended(pid int) {
	d.t.Helper()
	rig.Until(d.t, func() error {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		return rig.Expect(err != nil || strings.Contains(string(stat), ") Z "), "process %d is still running", pid)
	})
}

// ask calls a method as the window's page does, and gives the reply as JSON.
func (w *window) ask(method, args string) string {
	w.t.Helper()
	return measure[string](w.element, fmt.Sprintf("window.go.app.Bridge.Call(%q, %q)", method, args))
}
