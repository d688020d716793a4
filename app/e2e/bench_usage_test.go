//go:build e2e && bench

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"kosmo/app/e2e/rig"
)

// processes lists the folders in /proc of the window's process and all that descend from it.
func (w *window) processes() []string {
	pid, err := w.desk.command("xdotool", "getwindowpid", w.xid).Output()
	rig.Must(w.t, err)
	found := []string{"/proc/" + strings.TrimSpace(string(pid))}
	for i := 0; i < len(found); i++ {
		for child := range strings.FieldsSeq(strings.Join(ofThreads(found[i], "children"), " ")) {
			found = append(found, "/proc/"+child)
		}
	}
	return found
}

// ofThreads reads a file of each of a process's threads.
func ofThreads(process, name string) (contents []string) {
	files, _ := filepath.Glob(filepath.Join(process, "task", "*", name)) // the pattern is sound
	for _, file := range files {
		if data, err := os.ReadFile(file); err == nil { // or the thread has ended
			contents = append(contents, string(data))
		}
	}
	return contents
}

// memory is the PSS of the app's processes, in MiB.
func (w *window) memory() (total float64) {
	for _, process := range w.processes() {
		rollup, err := os.ReadFile(process + "/smaps_rollup")
		rig.Must(w.t, err)
		_, rest, _ := strings.Cut(string(rollup), "\nPss:")
		var kib float64
		_, err = fmt.Sscan(rest, &kib)
		rig.Must(w.t, err)
		w.t.Logf("%s: %.0f MiB", strings.TrimSpace(ofThreads(process, "comm")[0]), kib/1024)
		total += kib / 1024
	}
	return total
}

// cpu is the percentage of one core that the app's processes use over a period.
func (w *window) cpu(period time.Duration) float64 {
	const tick = 10 * time.Millisecond
	processes := w.processes()
	used := func() (total time.Duration) {
		for _, process := range processes {
			stat, err := os.ReadFile(process + "/stat")
			rig.Must(w.t, err)
			afterName := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
			for _, field := range afterName[11:13] { // user and system
				ticks, err := strconv.Atoi(field)
				rig.Must(w.t, err)
				total += time.Duration(ticks) * tick
			}
		}
		return total
	}
	before := used()
	time.Sleep(period)
	return 100 * float64(used()-before) / float64(period)
}

// settle waits for the app to finish what it does in the background, such as indexing.
func (w *window) settle() {
	rig.Until(w.t, func() error { return rig.Expect(w.cpu(time.Second) < 5, "the app is still busy") })
}
