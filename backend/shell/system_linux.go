package shell

import (
	"bytes"
	"os"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// now counts hundredths of a second since boot, as /proc does.
func now() moment {
	var t unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_BOOTTIME, &t) // every kernel that Go runs on has this clock
	return moment(t.Nano() / 1e7)
}

func processes() (all []proc) {
	entries, _ := os.ReadDir("/proc") // what was listed before an error is still of use
	for _, entry := range entries {
		if pid, err := strconv.Atoi(entry.Name()); err == nil {
			if p, ok := inspect(pid); ok {
				all = append(all, p)
			}
		}
	}
	return all
}

// inspect describes a process, unless it is dead.
func inspect(pid int) (proc, bool) {
	const state, parent, session, threads, started = 0, 1, 3, 17, 19 // fields after the name: see proc_pid_stat(5)
	stat := procFile(pid, "stat")
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= started {
		return proc{}, false
	}
	number := func(field int) int {
		n, _ := strconv.Atoi(fields[field])
		return n
	}
	dead := strings.ContainsAny(fields[state], "ZX") && number(threads) <= 1
	return proc{identity{pid, moment(number(started))}, number(parent), number(session)}, !dead
}

func environment(pid int) []byte { return procFile(pid, "environ") }

// procFile is empty for a process that is gone, or that keeps the file from us.
func procFile(pid int, name string) []byte {
	data, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/" + name)
	return data
}

// openProgram returns the path by which the guardian runs this program, and its
// descriptor 3. They hold even if the program's file is removed or replaced.
func openProgram() (string, *os.File, error) {
	file, err := os.Open("/proc/self/exe")
	return "/proc/self/fd/3", file, err
}
