package app

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"kosmo/backend/settings"
)

const minWidth, minHeight = 720, 480

// placement is where the window was. It has a file of its own, because the
// window opens even while another process holds the store.
type placement struct {
	Width, Height int
	X, Y          int
	Placed        bool
	Maximised     bool
}

func placementFile(dirs settings.Dirs) string { return filepath.Join(dirs.Data, "window.json") }

func loadPlacement(dirs settings.Dirs) placement {
	var p placement
	data, err := os.ReadFile(placementFile(dirs))
	if err != nil || json.Unmarshal(data, &p) != nil || p.Width < minWidth || p.Height < minHeight {
		return placement{Width: 1200, Height: 780}
	}
	return p
}

func savePlacement(window context.Context, dirs settings.Dirs) {
	p := loadPlacement(dirs)
	if p.Maximised = runtime.WindowIsMaximised(window); !p.Maximised {
		p.Width, p.Height = runtime.WindowGetSize(window)
		p.X, p.Y = runtime.WindowGetPosition(window)
		p.Placed = true
	}
	data, err := json.Marshal(p)
	if err == nil {
		err = settings.WriteFile(placementFile(dirs), data)
	}
	if err != nil {
		slog.Warn("cannot save the window's place", "error", err)
	}
}

func (p placement) startState() options.WindowStartState {
	if p.Maximised {
		return options.Maximised
	}
	return options.Normal
}

// restore leaves the window centred if its corner would be off the screen, as after unplugging a monitor.
func (p placement) restore(window context.Context) {
	if !p.Placed || p.Maximised {
		return
	}
	screens, _ := runtime.ScreenGetAll(window) // with an error there are none
	for _, screen := range screens {
		if screen.IsCurrent && p.X >= 0 && p.Y >= 0 && p.X+minWidth/2 < screen.Size.Width && p.Y+minHeight/2 < screen.Size.Height {
			runtime.WindowSetPosition(window, p.X, p.Y)
		}
	}
}
