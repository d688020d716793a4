//go:build !linux

package app

import (
	"fmt"
	"image"

	"github.com/wailsapp/wails/v2/pkg/menu"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/runtime"
)

// frame is the part of a window that differs between systems.
type frame struct{ window *window }

func newFrame(w *window) *frame { return &frame{w} }

func (f *frame) configure(app *options.App) {
	app.StartHidden = true
	if hasDock {
		app.HideWindowOnClose = !f.window.floating
		app.Menu = menu.NewMenuFromItems(menu.AppMenu(), menu.EditMenu()) // without Edit, Cmd-C and Cmd-V do nothing
		if !f.window.floating {
			app.Menu.Append(menu.WindowMenu())
		}
	}
}

// workArea is the screen that the window is on, since Wails does not tell where the others are.
func (f *frame) workArea(image.Point) image.Rectangle {
	screens, _ := runtime.ScreenGetAll(f.window.runtime()) // with an error there are none
	for _, screen := range screens {
		if screen.IsCurrent {
			return image.Rect(0, 0, screen.PhysicalSize.Width, screen.PhysicalSize.Height)
		}
	}
	return image.Rectangle{Max: f.window.usual}
}

func (f *frame) prepare(p placement) {
	window, want := f.window.runtime(), p.Bounds.Min
	runtime.WindowSetSize(window, p.Bounds.Dx(), p.Bounds.Dy())
	runtime.WindowSetPosition(window, want.X, want.Y)
	// Windows sets a position within the work area, and reads one on the whole desktop.
	if drift := image.Pt(runtime.WindowGetPosition(window)).Sub(want); drift != (image.Point{}) {
		runtime.WindowSetPosition(window, want.X-drift.X, want.Y-drift.Y)
	}
	if p.Maximised {
		runtime.WindowMaximise(window)
	}
}

func (f *frame) placement() placement {
	window := f.window.runtime()
	if !runtime.WindowIsNormal(window) {
		return placement{Maximised: runtime.WindowIsMaximised(window)}
	}
	corner := image.Pt(runtime.WindowGetPosition(window))
	return placement{Bounds: image.Rectangle{corner, corner.Add(image.Pt(runtime.WindowGetSize(window)))}}
}

func (f *frame) present() {
	window := f.window.runtime()
	if runtime.WindowIsMinimised(window) {
		runtime.WindowUnminimise(window)
	}
	runtime.Show(window)
	runtime.WindowShow(window)
}

func (f *frame) zoom(factor float64) {
	runtime.WindowExecJS(f.window.runtime(), fmt.Sprintf("document.documentElement.style.zoom = %g", factor))
}

func (f *frame) hide() { runtime.WindowHide(f.window.runtime()) }
