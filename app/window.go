package app

import (
	"context"
	"image"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/wailsapp/wails/v2"
	"github.com/wailsapp/wails/v2/pkg/options"
	"github.com/wailsapp/wails/v2/pkg/options/assetserver"
	"github.com/wailsapp/wails/v2/pkg/runtime"

	"kosmo/backend/remote"
	"kosmo/backend/settings"
	"kosmo/frontend"
)

// shape is what sets the two windows apart.
type shape struct {
	title           string
	placementFile   string
	usual, smallest image.Point
	floating        bool
}

func mainShape() shape {
	return shape{title: "Kosmo", placementFile: "window.json", usual: image.Pt(1200, 780), smallest: image.Pt(720, 480)}
}

func assistantShape() shape {
	return shape{
		title: "Kosmo Assistant", placementFile: "assistant.json",
		usual: image.Pt(460, 520), smallest: image.Pt(360, 320), floating: true,
	}
}

// window is the process's one window. It starts hidden, and comes back where it was.
type window struct {
	shape
	frame   *frame
	engine  invoker
	signals signals

	ctx      context.Context // ends when the window is gone
	cancel   context.CancelFunc
	started  chan struct{}
	wails    context.Context // set once started is closed
	ending   atomic.Bool
	mayClose atomic.Bool // once: Wails also tries to close on a signal, at a moment of its own

	mu    sync.Mutex
	shown bool
}

func newWindow(dirs settings.Dirs, shape shape, engine invoker) *window {
	shape.placementFile = filepath.Join(dirs.Data, shape.placementFile)
	w := &window{shape: shape, engine: engine, started: make(chan struct{})}
	w.ctx, w.cancel = context.WithCancel(context.Background())
	w.frame = newFrame(w)
	return w
}

// run returns after end, which a signal to stop also calls. The close button only calls closing.
// The page's calls go to the engine, but for those in own.
func (w *window) run(closing func(), own remote.Methods, bind ...any) error {
	defer w.cancel()
	// Under nohup, SIGHUP stays ignored.
	stopped, stop := signal.NotifyContext(context.Background(),
		slices.DeleteFunc([]os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}, signal.Ignored)...)
	defer stop()
	defer context.AfterFunc(stopped, w.end)()

	app := &options.App{
		Title: w.title, Width: w.usual.X, Height: w.usual.Y, MinWidth: w.smallest.X, MinHeight: w.smallest.Y,
		Frameless: w.floating, AlwaysOnTop: w.floating,
		AssetServer: &assetserver.Options{Assets: frontend.Assets, Middleware: w.themeIndex},
		Bind:        append(bind, &Bridge{w, own}),
		OnStartup: func(ctx context.Context) {
			w.wails = ctx
			close(w.started)
		},
		OnBeforeClose: func(context.Context) (keepOpen bool) {
			if w.mayClose.Swap(false) {
				return false
			}
			go closing() // this may be the thread that draws the window
			return true
		},
	}
	w.frame.configure(app)
	return wails.Run(app)
}

// runtime waits for the window to exist, and gives the context that Wails' runtime needs.
func (w *window) runtime() context.Context {
	<-w.started
	return w.wails
}

// show brings the window to the front, with the keyboard.
func (w *window) show() {
	select {
	case <-w.started:
	case <-w.ctx.Done():
		return
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.ending.Load() {
		return
	}
	if !w.shown {
		place := loadPlacement(w.placementFile)
		place.Bounds = w.fit(place.Bounds, w.frame.workArea(centre(place.Bounds)))
		w.frame.prepare(place)
		w.paintBackground()
	}
	w.frame.present()
	w.shown = true
}

func (w *window) hide() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.shown {
		return
	}
	place := w.frame.placement()
	w.frame.hide()
	w.shown = false
	place.save(w.placementFile)
}

func (w *window) visible() bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.shown
}

// end closes the window for good.
func (w *window) end() {
	if w.ending.Swap(true) {
		return
	}
	w.hide()
	w.frame.hide() // even if it was never shown: this waits for the event loop, which cannot end before it has begun
	w.mayClose.Store(true)
	runtime.Quit(w.runtime())
}
