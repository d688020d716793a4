package roster

import (
	"syscall"

	"golang.org/x/sys/unix"
)

func totalMemory() uint64 {
	bytes, _ := unix.SysctlUint64("hw.memsize") // 0 picks the smallest model
	return bytes
}

func windowless() *syscall.SysProcAttr { return nil }
