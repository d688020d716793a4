//go:build e2e

// Package e2e tests the production binary in a real window, as a person uses it. Only the model is scripted.
// A desk is one person's computer, a window is Kosmo on its screen, and an element is a control in that.
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"kosmo/app/e2e/rig"
	"kosmo/backend/model"
	"kosmo/backend/remote"
	"kosmo/backend/scripted"
	"kosmo/backend/service"
)

// desk has a screen, a home folder, a project and a model server of its own.
// Its programs see none of the real environment, so no key and no keyring.
type desk struct {
	t       *testing.T
	home    string
	project string // a copy of testdata/invoice, whose test fails
	model   *scripted.Server
	env     []string

	windows      int // how many have been attached
	photographed bool
}

// newDesk sets up a desk whose default model follows the script. Tests on desks run in parallel.
func newDesk(t *testing.T, script scripted.Script) *desk {
	t.Helper()
	t.Parallel()
	d := &desk{t: t, home: t.TempDir(), model: scripted.Start(t, script)}
	d.project = d.addProject("invoice")
	d.configure(d.model.Config(model.OpenAIChat) + "context = 1000000\n")

	path := d.path("bin") + ":" + os.Getenv("PATH")
	d.env = []string{
		"HOME=" + d.home, "KOSMO_HOME=" + d.path("kosmo"), "PATH=" + path, "SHELL=/bin/sh", "LANG=C.UTF-8",
		"DBUS_SESSION_BUS_ADDRESS=unix:path=" + d.path("no-bus"), "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory",
		"GOCACHE=" + goCache, "GOTOOLCHAIN=local", "GOPROXY=off",
	}
	d.write(".profile", fmt.Sprintf("export PATH=%q\n", path))
	d.write(".config/go/telemetry/mode", "off") // or go leaves a child writing here
	d.write("bin/xdg-open", "#!/bin/sh\necho \"$@\" >> \"$HOME/opened\"\n")
	rig.Must(t, os.Chmod(d.path("bin/xdg-open"), 0o755))
	d.startScreen()
	return d
}

func (d *desk) path(name string) string { return filepath.Join(d.home, name) }

// write makes a file in the home folder.
func (d *desk) write(name, content string) {
	d.t.Helper()
	rig.Must(d.t, os.MkdirAll(filepath.Dir(d.path(name)), 0o700))
	rig.Must(d.t, os.WriteFile(d.path(name), []byte(content), 0o600))
}

// read gives a file in the home folder, or "" if there is none.
func (d *desk) read(name string) string {
	d.t.Helper()
	data, err := os.ReadFile(d.path(name))
	if !os.IsNotExist(err) {
		rig.Must(d.t, err)
	}
	return string(data)
}

func (d *desk) remove(name string) { rig.Must(d.t, os.RemoveAll(d.path(name))) }

func (d *desk) configure(config string) { d.write("kosmo/config.toml", config) }

func (d *desk) addProject(name string) string {
	d.t.Helper()
	rig.Must(d.t, os.CopyFS(d.path(name), os.DirFS("testdata/invoice")))
	return d.path(name)
}

// command prepares a program to run on this desk, in its project.
func (d *desk) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = d.project, d.env
	return cmd
}

// run runs a command that must succeed.
func (d *desk) run(cmd *exec.Cmd) {
	d.t.Helper()
	if status := rig.Start(d.t, cmd).Wait(d.t); status != 0 {
		d.t.Fatalf("%s exited with %d", cmd, status)
	}
}

// kosmo prepares the kosmo command.
func (d *desk) kosmo(args ...string) *exec.Cmd { return d.command(rig.Built(d.t, "kosmo"), args...) }

// desktop prepares kosmo-desktop, open to being driven.
func (d *desk) desktop(args ...string) *exec.Cmd {
	cmd := d.command(rig.Built(d.t, "kosmo-desktop"), args...)
	cmd.Env = append([]string{"LD_PRELOAD=" + automation, "KOSMO_E2E_WINDOWS=" + d.path("windows")}, cmd.Env...)
	return cmd
}

// open starts the app, with a project's folder or without, and waits for its window.
func (d *desk) open(args ...string) *window {
	d.t.Helper()
	process := rig.Start(d.t, d.desktop(args...))
	w := d.attach()
	w.process = process
	return w
}

// request waits for the model's nth request, counting from 1.
func (d *desk) request(n int) scripted.Request {
	d.t.Helper()
	rig.Until(d.t, func() error {
		asked := len(d.model.Requests())
		return rig.Expect(asked >= n, "the model has had %d requests, want %d", asked, n)
	})
	return d.model.Requests()[n-1]
}

// call asks the running app over its socket, for what a window cannot show, such as whether a thing is stored yet.
func (d *desk) call(result any, method string, args ...any) {
	d.t.Helper()
	client, err := remote.Dial(d.path("kosmo"), service.Version)
	rig.Must(d.t, err)
	defer client.Close()
	rig.Must(d.t, client.Call(d.t.Context(), result, method, args...))
}
