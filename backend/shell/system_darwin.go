package shell

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

func now() moment { return moment(time.Now().UnixMicro()) }

func processes() (all []proc) {
	infos, _ := unix.SysctlKinfoProcSlice("kern.proc.all") // with no listing there is nothing to act on
	for i := range infos {
		if p, ok := describe(&infos[i]); ok {
			all = append(all, p)
		}
	}
	return all
}

// inspect describes a process, unless it is dead.
func inspect(pid int) (proc, bool) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return proc{}, false
	}
	return describe(info)
}

func describe(info *unix.KinfoProc) (proc, bool) {
	const zombie = 5 // SZOMB in sys/proc.h
	pid := int(info.Proc.P_pid)
	session, err := unix.Getsid(pid)
	started := moment(info.Proc.P_starttime.Nano() / 1e3)
	return proc{identity{pid, started}, int(info.Eproc.Ppid), session}, err == nil && info.Proc.P_stat != zombie
}

// environment also holds the arguments, and is empty for a process that keeps it from us.
func environment(pid int) []byte {
	data, _ := unix.SysctlRaw("kern.procargs2", pid)
	return data
}

// openProgram returns the path by which the guardian runs this program, and its descriptor 3.
func openProgram() (string, *os.File, error) {
	path, err := os.Executable()
	if err != nil {
		return "", nil, err
	}
	file, err := os.Open(path)
	return path, file, err
}
