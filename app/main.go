// Package app is the Wails shell: the main window, which holds the engine, and
// the floating assistant, which is this program again as a client of the socket.
// It is the only package that imports Wails.
package app

import (
	"fmt"
	"os"

	"github.com/alecthomas/kong"

	"kosmo/app/engine"
	"kosmo/backend/service"
	"kosmo/backend/settings"
	"kosmo/backend/workspace"
)

type arguments struct {
	Dir             string           `arg:"" optional:"" type:"existingdir" help:"Start a new conversation in this project."`
	Assistant       bool             `help:"Show or hide the floating assistant, instead of the main window."`
	AssistantWindow bool             `hidden:""`
	Version         kong.VersionFlag `help:"Print the version."`
}

// Main runs the desktop app, or raises the one that is running, and returns the exit status.
func Main(args []string) int {
	var given arguments
	parser := kong.Must(&given, kong.Name("kosmo-desktop"), kong.Description("Open Kosmo's window."),
		kong.Vars{"version": "kosmo " + service.Version})
	if _, err := parser.Parse(args); err != nil {
		fmt.Fprintln(os.Stderr, "kosmo-desktop:", err)
		return 2
	}
	if err := run(given); err != nil {
		fmt.Fprintln(os.Stderr, "kosmo-desktop:", err)
		return 1
	}
	return 0
}

func run(given arguments) error {
	dirs, err := settings.Locate()
	if err != nil {
		return err
	}
	if given.AssistantWindow {
		return runAssistant(dirs)
	}
	wish := engine.Launch{Assistant: given.Assistant}
	if given.Dir != "" {
		folder, err := workspace.Open(given.Dir)
		if err != nil {
			return err
		}
		wish.Project = folder.Root()
	}
	return runShell(dirs, wish)
}
