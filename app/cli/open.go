package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"kosmo/backend/remote"
	"kosmo/backend/service"
	"kosmo/backend/settings"
)

type openCommand struct {
	Dir string `arg:"" optional:"" type:"existingdir" help:"Start a new conversation in this project."`
}

// Run starts the app apart from the terminal, and waits only to see that it opens.
// An app that is running already is raised by the new one, which then exits.
func (c *openCommand) Run() error {
	dirs, err := settings.Locate()
	if err != nil {
		return fail(exitUsage, err)
	}
	app, log, err := c.start(dirs)
	if err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- app.Wait() }()
	for patience := time.After(5 * time.Second); ; {
		select {
		case err := <-exited:
			if err != nil {
				return fmt.Errorf("the app did not open (%w): %s", err, lastWords(log))
			}
			return nil
		case <-patience:
			return nil
		case <-time.After(50 * time.Millisecond):
			if windowOwner(dirs) == app.Process.Pid {
				return nil
			}
		}
	}
}

func (c *openCommand) start(dirs settings.Dirs) (app *exec.Cmd, logPath string, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, "", err
	}
	if err := os.MkdirAll(dirs.Data, 0o700); err != nil {
		return nil, "", err
	}
	log, err := os.OpenFile(filepath.Join(dirs.Data, "desktop.log"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC|os.O_APPEND, 0o600)
	if err != nil {
		return nil, "", err
	}
	defer func() { _ = log.Close() }()
	app = exec.Command(filepath.Join(filepath.Dir(self), "kosmo-desktop"))
	if c.Dir != "" {
		app.Args = append(app.Args, c.Dir)
	}
	app.Stdout, app.Stderr, app.SysProcAttr = log, log, detached()
	return app, log.Name(), app.Start()
}

// windowOwner is the id of the process whose window is open, or 0.
func windowOwner(dirs settings.Dirs) (pid int) {
	client, err := remote.Dial(dirs.Data, service.Version)
	if err != nil {
		return 0
	}
	defer func() { _ = client.Close() }()
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = client.Call(ctx, &pid, "opened") // a terminal in charge has no such method
	return pid
}

// lastWords gives the start of the app's log, where the reason for an early exit is.
func lastWords(logPath string) string {
	data, _ := os.ReadFile(logPath) // with no log there is only the exit status to tell
	first, _, _ := strings.Cut(strings.TrimSpace(string(data)), "\n")
	return first
}
