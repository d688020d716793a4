package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"kosmo/app/engine"
	"kosmo/backend/remote"
	"kosmo/backend/service"
	"kosmo/backend/settings"
)

type openCommand struct {
	Dir string `arg:"" optional:"" type:"existingdir" help:"Start a new conversation in this project."`
}

// Run opens the app, or raises it.
func (c *openCommand) Run() error { return launch(engine.Launch{Project: c.Dir}) }

// launch hands a launch to the app that is running, or else starts one.
func launch(wish engine.Launch) error {
	dirs, err := settings.Locate()
	if err != nil {
		return fail(exitUsage, err)
	}
	client, err := remote.Dial(dirs.Data, service.Version)
	if err == nil {
		err = wish.Hand(context.Background(), client)
	}
	switch {
	case errors.Is(err, engine.TerminalInCharge):
		fmt.Fprintln(os.Stderr, "kosmo:", err)
		return openApp(dirs, wish, time.Second) // long enough to see it fail
	case errors.Is(err, remote.ErrNoServer), errors.Is(err, remote.Disconnected):
		return openApp(dirs, wish, 5*time.Second)
	}
	return err
}

// openApp starts the app apart from the terminal, and waits only to see that it opens.
func openApp(dirs settings.Dirs, wish engine.Launch, wait time.Duration) error {
	app, log, err := startApp(dirs, wish)
	if err != nil {
		return err
	}
	exited := make(chan error, 1)
	go func() { exited <- app.Wait() }()
	for patience := time.After(wait); ; {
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

func startApp(dirs settings.Dirs, wish engine.Launch) (app *exec.Cmd, logPath string, err error) {
	program, err := desktopProgram()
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
	app = exec.Command(program)
	if wish.Assistant {
		app.Args = append(app.Args, "--assistant")
	}
	if wish.Project != "" {
		app.Args = append(app.Args, wish.Project)
	}
	app.Stdout, app.Stderr, app.SysProcAttr = log, log, detached()
	return app, log.Name(), app.Start()
}

// desktopProgram finds the app beside this program's real file, wherever a link to that may be.
func desktopProgram() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if self, err = filepath.EvalSymlinks(self); err != nil {
		return "", err
	}
	program, err := exec.LookPath(filepath.Join(filepath.Dir(self), "kosmo-desktop")) // adds .exe on Windows
	if err != nil {
		return "", fmt.Errorf("the window needs kosmo-desktop in the same folder as %s: %w", self, err)
	}
	return program, nil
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

// lastWords gives the reason for an early exit: the app's own or, failing that, the start of its log.
func lastWords(logPath string) string {
	data, _ := os.ReadFile(logPath) // with no log there is only the exit status to tell
	log := strings.TrimSpace(string(data))
	if _, own, found := strings.Cut(log, "kosmo-desktop: "); found {
		log = own
	}
	first, _, _ := strings.Cut(log, "\n")
	return first
}
