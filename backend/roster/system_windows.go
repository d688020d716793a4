package roster

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

func totalMemory() uint64 {
	var kilobytes uint64 // 0 picks the smallest model
	installed := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetPhysicallyInstalledSystemMemory")
	_, _, _ = installed.Call(uintptr(unsafe.Pointer(&kilobytes)))
	return kilobytes << 10
}

// windowless keeps a console from opening beside the app.
func windowless() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
