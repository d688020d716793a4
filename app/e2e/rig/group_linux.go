//go:build e2e || live

package rig

import "syscall"

// ownGroup also ends the program if the tests die without cleaning up, as on a time-out or Ctrl-C.
func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGTERM}
}
