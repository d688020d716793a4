package hotkey

import (
	"cmp"
	"log/slog"
	"os"
	"slices"
	"sync"
	"unicode"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// Available reports whether this desktop has global keys. Under Wayland, an X11
// grab would work only while an X11 window had the keyboard.
func Available() bool {
	return os.Getenv("DISPLAY") != "" && os.Getenv("WAYLAND_DISPLAY") == "" && os.Getenv("XDG_SESSION_TYPE") != "wayland"
}

// Grab calls pressed for each press of the keys, until release is called.
func Grab(keys Keys, pressed func()) (release func(), err error) {
	if !Available() {
		return nil, Unavailable
	}
	conn, err := xgb.NewConn()
	if err != nil {
		return nil, Unavailable
	}
	g := &grab{conn: conn, keys: keys}
	if err := g.take(); err != nil {
		g.release()
		return nil, err
	}
	go g.listen(pressed)
	return g.release, nil
}

type grab struct {
	conn *xgb.Conn
	keys Keys

	mu       sync.Mutex
	code     xproto.Keycode // the key that is grabbed, or 0
	released bool
}

func (g *grab) root() xproto.Window { return xproto.Setup(g.conn).DefaultScreen(g.conn).Root }

// take grabs the keys in every state of Caps Lock and Num Lock, which X counts as modifiers.
func (g *grab) take() error {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.released {
		return nil
	}
	code, err := g.keycode()
	if err != nil || code == g.code {
		return err
	}
	g.drop()
	g.code = code
	const capsLock, numLock = xproto.ModMaskLock, xproto.ModMask2
	mask := g.keys.modifiers.mask([...]uint16{xproto.ModMaskControl, xproto.ModMask1, xproto.ModMaskShift, xproto.ModMask4})
	for _, locks := range []uint16{0, capsLock, numLock, capsLock | numLock} {
		if xproto.GrabKeyChecked(g.conn, false, g.root(), mask|locks, code, xproto.GrabModeAsync, xproto.GrabModeAsync).Check() != nil {
			return Taken.With("keys", g.keys)
		}
	}
	return nil
}

// drop fails only if the display has gone, and the grab with it.
func (g *grab) drop() {
	_ = xproto.UngrabKeyChecked(g.conn, xproto.GrabAny, g.root(), xproto.ModMaskAny).Check()
}

// release returns once the keys are free.
func (g *grab) release() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.released = true
	g.drop()
	g.conn.Close()
}

// keycode finds the physical key, preferring the first layout and the unshifted level.
func (g *grab) keycode() (xproto.Keycode, error) {
	setup := xproto.Setup(g.conn)
	layout, err := xproto.GetKeyboardMapping(g.conn, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if err != nil || layout == nil {
		return 0, Unavailable
	}
	symbols := slices.Collect(slices.Chunk(layout.Keysyms, int(layout.KeysymsPerKeycode)))
	for level := range layout.KeysymsPerKeycode {
		if i := slices.IndexFunc(symbols, func(key []xproto.Keysym) bool { return key[level] == g.keys.keysym() }); i >= 0 {
			return setup.MinKeycode + xproto.Keycode(i), nil
		}
	}
	return 0, NoSuchKey.With("keys", g.keys)
}

func (k Keys) keysym() xproto.Keysym {
	const f1 = 0xffbe
	return xproto.Keysym(cmp.Or(int(unicode.ToLower(rune(k.character))), f1+k.function-1))
}

// listen ignores the repeats of a key that is held, which X sends as a release and a press at one instant.
func (g *grab) listen(pressed func()) {
	var released xproto.Timestamp
	for {
		event, err := g.conn.WaitForEvent()
		switch event := event.(type) {
		case xproto.KeyPressEvent:
			if event.Time != released {
				pressed()
			}
		case xproto.KeyReleaseEvent:
			released = event.Time
		case xproto.MappingNotifyEvent: // another layout may have the key elsewhere
			if err := g.take(); err != nil {
				slog.Warn("cannot keep the hotkey", "error", err)
			}
		case nil:
			if err == nil {
				return
			}
		}
	}
}
