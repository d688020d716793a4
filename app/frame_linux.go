package app

import (
	"image"

	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/linux"

	"kosmo/app/gtkwindow"
	"kosmo/build"
)

// frame is the part of a window that differs between systems.
type frame struct {
	window *window
	native *gtkwindow.Window
}

func newFrame(w *window) *frame { return &frame{w, gtkwindow.Watch(w.ctx.Done())} }

func (f *frame) configure(app *options.App) {
	// Acceleration costs 76 MiB, and a page of text does not need it.
	app.Linux = &linux.Options{ProgramName: "kosmo", WebviewGpuPolicy: linux.WebviewGpuPolicyNever}
	if !f.window.floating { // nothing shows the assistant's, and the window manager would scale it at every show
		app.Linux.Icon = build.Icon
	}
}

func (f *frame) prepare(p placement) {
	f.native.Place(p.Bounds, f.window.smallest, p.Maximised)
	if f.window.floating {
		f.native.Float()
	}
}

func (f *frame) placement() (p placement) {
	p.Bounds, p.Maximised = f.native.Bounds()
	return p
}

func (f *frame) workArea(near image.Point) image.Rectangle { return f.native.WorkArea(near) }
func (f *frame) present()                                  { f.native.Present() }
func (f *frame) hide()                                     { f.native.Hide() }
func (f *frame) zoom(factor float64)                       { f.native.Zoom(factor) }
func (f *frame) dark() bool                                { return f.native.Dark() }
