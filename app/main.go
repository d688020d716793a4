// Package app is the Wails shell: the window, and the bridge from its page to
// the engine. It is the only package that imports Wails.
package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"
	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/logger"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/options/linux"

	"kosmo/backend/service"
	"kosmo/backend/settings"
	"kosmo/build"
	"kosmo/frontend"
)

type arguments struct {
	Dir     string           `arg:"" optional:"" type:"existingdir" help:"Start a new conversation in this project."`
	Version kong.VersionFlag `help:"Print the version."`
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
	if err := run(given.Dir); err != nil {
		fmt.Fprintln(os.Stderr, "kosmo-desktop:", err)
		return 1
	}
	return 0
}

func run(dir string) error {
	dirs, err := settings.Locate()
	if err != nil {
		return err
	}
	if dir != "" {
		if dir, err = filepath.Abs(dir); err != nil {
			return err
		}
	}
	s := newShell(dirs, dir)
	if s.claim() == anotherWindow {
		return nil
	}
	place := loadPlacement(dirs)
	err = wails.Run(&options.App{
		Title: "Kosmo", Width: place.Width, Height: place.Height, MinWidth: minWidth, MinHeight: minHeight,
		WindowStartState: place.startState(),
		AssetServer:      &assetserver.Options{Assets: frontend.Assets},
		Bind:             []any{&Bridge{s}},
		LogLevel:         logger.ERROR,
		// Acceleration costs 76 MiB, and a page of text does not need it.
		Linux: &linux.Options{ProgramName: "kosmo", Icon: build.Icon, WebviewGpuPolicy: linux.WebviewGpuPolicyNever},
		OnStartup: func(ctx context.Context) {
			place.restore(ctx)
			s.start(ctx)
		},
		OnBeforeClose: s.beforeClose,
	})
	return errors.Join(err, s.close())
}
