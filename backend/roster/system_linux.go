package roster

import "syscall"

func totalMemory() uint64 {
	var info syscall.Sysinfo_t
	_ = syscall.Sysinfo(&info)                       // 0 picks the smallest model
	return uint64(info.Totalram) * uint64(info.Unit) //nolint:unconvert // Totalram has 32 bits on some processors
}

func windowless() *syscall.SysProcAttr { return nil }
