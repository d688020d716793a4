package hotkey

import (
	"runtime"
	"unsafe"

	"golang.org/x/sys/windows"
)

// From winuser.h.
const (
	modAlt, modControl, modShift, modWin, modNoRepeat = 0x1, 0x2, 0x4, 0x8, 0x4000

	vkF1             = 0x70
	wmQuit, wmHotkey = 0x12, 0x312
	anyProcess       = 0xFFFFFFFF
)

// message is MSG.
type message struct {
	_    windows.HWND
	kind uint32
	_    [2]uintptr
	_    [4]uint32
}

// Available reports whether this desktop has global keys.
func Available() bool { return true }

// Grab calls pressed for each press of the keys, until release is called.
func Grab(keys Keys, pressed func()) (release func(), err error) {
	user32 := windows.NewLazySystemDLL("user32.dll")
	registered, released := make(chan uint32), make(chan struct{})
	go func() {
		runtime.LockOSThread() // a hotkey belongs to its thread, which ends with this goroutine
		defer close(released)
		mask := keys.modifiers.mask([...]uint16{modControl, modAlt, modShift, modWin}) | modNoRepeat
		if ok, _, _ := user32.NewProc("RegisterHotKey").Call(0, 1, uintptr(mask), keys.virtualKey()); ok == 0 {
			return
		}
		defer func() { _, _, _ = user32.NewProc("UnregisterHotKey").Call(0, 1) }()
		registered <- windows.GetCurrentThreadId()
		for {
			var m message
			if more, _, _ := user32.NewProc("GetMessageW").Call(uintptr(unsafe.Pointer(&m)), 0, 0, 0); int32(more) <= 0 {
				return
			}
			if m.kind == wmHotkey {
				// The press lets this process take the keyboard, but the window to be shown is another's.
				_, _, _ = user32.NewProc("AllowSetForegroundWindow").Call(anyProcess)
				go pressed()
			}
		}
	}()
	select {
	case thread := <-registered:
		return func() {
			_, _, _ = user32.NewProc("PostThreadMessageW").Call(uintptr(thread), wmQuit, 0, 0)
			<-released
		}, nil
	case <-released:
		return nil, Taken.With("keys", keys)
	}
}

func (k Keys) virtualKey() uintptr {
	if k.function > 0 {
		return uintptr(vkF1 + k.function - 1)
	}
	return uintptr(k.character)
}
