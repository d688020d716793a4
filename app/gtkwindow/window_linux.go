// Package gtkwindow does for Wails' GTK window what Wails does not: it keeps it
// off the screen until it is placed, gives it the keyboard, zooms its page, and
// keeps that page from being replaced.
package gtkwindow

// #cgo pkg-config: gtk+-3.0 webkit2gtk-4.1
// #include "window.h"
import "C"

import (
	"image"
	"net/url"
	"runtime/cgo"
)

// Window is the process's one window. Its methods wait for it to exist, and do nothing once it is gone.
type Window struct {
	view  *C.WebKitWebView // set once found is closed
	found chan struct{}
	gone  <-chan struct{}
}

// Watch must be called before the window is made, and gone closed once GTK's loop has ended.
func Watch(gone <-chan struct{}) *Window {
	w := &Window{found: make(chan struct{}), gone: gone}
	C.kosmo_watch_for_view(C.uintptr_t(cgo.NewHandle(w)))
	return w
}

//export kosmoFound
func kosmoFound(owner C.uintptr_t, view *C.WebKitWebView) {
	w := cgo.Handle(owner).Value().(*Window)
	w.view = view
	close(w.found)
}

//export kosmoRun
func kosmoRun(function C.uintptr_t) { cgo.Handle(function).Value().(func())() }

//export kosmoIsApp
func kosmoIsApp(address *C.char) bool {
	parsed, err := url.Parse(C.GoString(address))
	return err == nil && parsed.Scheme == "wails" && parsed.Path == "/"
}

// do runs a function on GTK's thread, and waits for it.
func (w *Window) do(function func(*C.GtkWindow)) {
	select {
	case <-w.found:
	case <-w.gone:
		return
	}
	done := make(chan struct{})
	handle := cgo.NewHandle(func() {
		defer close(done)
		function(C.kosmo_window_of(w.view))
	})
	defer handle.Delete()
	C.kosmo_post(C.uintptr_t(handle))
	select {
	case <-done:
	case <-w.gone:
	}
}

// Float puts the window above the others on every workspace, and out of the task bar.
// A window manager forgets that whenever the window is hidden.
func (w *Window) Float() {
	w.do(func(window *C.GtkWindow) {
		C.gtk_window_set_keep_above(window, C.TRUE)
		C.gtk_window_stick(window)
		C.gtk_window_set_skip_taskbar_hint(window, C.TRUE)
	})
}

// WorkArea gives the usable part of the monitor nearest to a point.
func (w *Window) WorkArea(near image.Point) image.Rectangle {
	var area C.GdkRectangle
	w.do(func(*C.GtkWindow) {
		C.gdk_monitor_get_workarea(C.gdk_display_get_monitor_at_point(C.gdk_display_get_default(), C.int(near.X), C.int(near.Y)), &area)
	})
	return rectangle(area.x, area.y, area.width, area.height)
}

// Place says where a hidden window will appear, and how small the user can make it.
func (w *Window) Place(bounds image.Rectangle, smallest image.Point, maximised bool) {
	w.do(func(window *C.GtkWindow) {
		limits := C.GdkGeometry{min_width: C.int(smallest.X), min_height: C.int(smallest.Y)}
		C.gtk_window_set_geometry_hints(window, nil, &limits, C.GDK_HINT_MIN_SIZE|C.GDK_HINT_USER_POS)
		C.gtk_window_resize(window, C.int(bounds.Dx()), C.int(bounds.Dy()))
		C.gtk_window_move(window, C.int(bounds.Min.X), C.int(bounds.Min.Y))
		if maximised {
			C.gtk_window_maximize(window)
		}
	})
}

// Bounds gives what Place takes to put the window where it is now.
func (w *Window) Bounds() (bounds image.Rectangle, maximised bool) {
	var x, y, width, height C.int
	w.do(func(window *C.GtkWindow) {
		C.gtk_window_get_position(window, &x, &y)
		C.gtk_window_get_size(window, &width, &height)
		maximised = C.gtk_window_is_maximized(window) != 0
	})
	return rectangle(x, y, width, height), maximised
}

func rectangle(x, y, width, height C.int) image.Rectangle {
	return image.Rect(int(x), int(y), int(x+width), int(y+height))
}

// Present shows the window in front, with the keyboard.
func (w *Window) Present() { w.do(func(*C.GtkWindow) { C.kosmo_present(w.view) }) }

// Hide hides the window, and cancels its dialogs.
func (w *Window) Hide() { w.do(func(window *C.GtkWindow) { C.kosmo_hide(window) }) }

// Zoom scales the page.
func (w *Window) Zoom(factor float64) {
	w.do(func(*C.GtkWindow) { C.webkit_web_view_set_zoom_level(w.view, C.gdouble(factor)) })
}

// Dark reports whether the page will be in its dark theme.
func (w *Window) Dark() (dark bool) {
	w.do(func(*C.GtkWindow) { dark = C.kosmo_is_dark() != 0 })
	return dark
}
