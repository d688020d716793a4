package git

import (
	"syscall"

	"golang.org/x/sys/windows"
)

func windowless() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
