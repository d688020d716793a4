package app

import (
	"encoding/json"
	"image"
	"log/slog"
	"os"

	"kosmo/backend/settings"
)

// placement is where a window was. It has a file of its own, because the
// window opens even while another process holds the store.
type placement struct {
	Bounds    image.Rectangle // when not maximised; empty if never placed
	Maximised bool
}

func loadPlacement(file string) placement {
	var p placement
	if data, err := os.ReadFile(file); err != nil || json.Unmarshal(data, &p) != nil {
		return placement{}
	}
	return p
}

func (p placement) save(file string) {
	old := loadPlacement(file)
	if p.Maximised || p.Bounds.Empty() {
		p.Bounds = old.Bounds
	}
	if p == old {
		return
	}
	data, err := json.Marshal(p)
	if err == nil {
		err = settings.WriteFile(file, data)
	}
	if err != nil {
		slog.Warn("cannot save the window's place", "error", err)
	}
}

// fit brings a window wholly onto a screen, as after unplugging a monitor. One never
// placed is centred or, if it floats, put in the corner where it covers least.
func (s shape) fit(bounds, screen image.Rectangle) image.Rectangle {
	if bounds.Empty() {
		const margin = 32
		corner := centre(screen).Sub(s.usual.Div(2))
		if s.floating {
			corner = screen.Max.Sub(s.usual).Sub(image.Pt(margin, margin))
		}
		bounds = image.Rectangle{corner, corner.Add(s.usual)}
	}
	width := max(min(bounds.Dx(), screen.Dx()), s.smallest.X)
	height := max(min(bounds.Dy(), screen.Dy()), s.smallest.Y)
	x := max(min(bounds.Min.X, screen.Max.X-width), screen.Min.X)
	y := max(min(bounds.Min.Y, screen.Max.Y-height), screen.Min.Y)
	return image.Rect(x, y, x+width, y+height)
}

func centre(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }
