// Kosmo is the command line: it opens the app, and runs and shows conversations
// in a terminal. It is pure Go, so that it starts without loading a web view.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/alecthomas/kong"

	"kosmo/app/engine"
	"kosmo/backend/remote"
	"kosmo/backend/service"
	"kosmo/backend/settings"
)

type commandLine struct {
	Open      openCommand      `cmd:"" default:"withargs" help:"Open the app, or raise it. This is the default."`
	Assistant assistantCommand `cmd:"" help:"Show or hide the floating assistant."`
	Run       runCommand       `cmd:"" help:"Run a conversation in the terminal."`
	Show      showCommand      `cmd:"" help:"Print a stored conversation."`
	Undo      undoCommand      `cmd:"" help:"Take back the edits of a conversation's last turn."`
	Models    modelsCommand    `cmd:"" help:"List the models that Kosmo can use."`
	Version   kong.VersionFlag `help:"Print the version."`
}

// exitStatus is an error that has been reported already, and only sets how the program exits.
type exitStatus int

const (
	exitFailed      exitStatus = 1
	exitUsage       exitStatus = 2 // wrong usage or config
	exitInterrupted exitStatus = 130
)

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	parser := kong.Must(&commandLine{}, kong.Name("kosmo"), kong.Description("An AI assistant that works on your project."),
		kong.Vars{"version": "kosmo " + service.Version})
	command, err := parser.Parse(os.Args[1:])
	if err != nil {
		err = fail(exitUsage, fmt.Errorf("%w (see kosmo --help)", err))
	} else {
		err = command.Run()
	}
	if status, ok := errors.AsType[exitStatus](fail(exitFailed, err)); ok {
		os.Exit(int(status))
	}
}

// fail reports an error, unless that has been done, and gives the status to exit with.
func fail(status exitStatus, err error) error {
	if _, reported := errors.AsType[exitStatus](err); err == nil || reported {
		return err
	}
	fmt.Fprintln(os.Stderr, "kosmo:", printable(err.Error()))
	return status
}

// withEngine calls use with the Kosmo that is in charge. If that has to be this
// process, it stays afterwards for as long as others are using it.
func withEngine(noHistory bool, use func(context.Context, remote.Caller) error) error {
	dirs, err := settings.Locate()
	if err != nil {
		return fail(exitUsage, err)
	}
	own, client, err := engine.Reach(service.Options{Dirs: dirs, NoHistory: noHistory})
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if client != nil {
		return errors.Join(fail(exitFailed, use(ctx, client)), client.Close())
	}
	err = fail(exitFailed, use(ctx, own))
	cancel()
	lingering, stop := signal.NotifyContext(context.Background(), stopSignals()...)
	defer stop()
	_ = os.Stdout.Close() // its reader need not wait for the others
	notice := time.AfterFunc(time.Second, func() {
		fmt.Fprintln(os.Stderr, "kosmo: done, but other runs are using the data through this one. Ctrl-C ends them too.")
	})
	own.Drain(lingering)
	notice.Stop()
	return errors.Join(err, fail(exitFailed, own.Close()))
}
