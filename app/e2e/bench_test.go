//go:build e2e && bench

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"kosmo/app/e2e/rig"
	"kosmo/backend/model"
	"kosmo/backend/scripted"
)

// The benchmarks are test functions because a desk needs a testing.T. A missed limit is printed, and fails nothing.
// They never find by role and name: that makes WebKit keep up an accessibility tree, as it does only for a screen reader.

// report prints a figure beside its limit, if it has one.
func report(what string, figure float64, unit string, limit float64) {
	verdict := ""
	if limit > 0 {
		verdict = fmt.Sprintf("at most %g", limit)
		if figure > limit {
			verdict += "  MISSED"
		}
	}
	load, _ := os.ReadFile("/proc/loadavg") // it only qualifies the figure
	fmt.Printf("load %.4s  %-54s %7.2f %-5s  %s\n", load, what, figure, unit, verdict)
}

func percentile(samples []float64, p int) float64 {
	return slices.Sorted(slices.Values(samples))[len(samples)*p/100]
}

func median(samples []float64) float64 { return percentile(samples, 50) }

func build(t *testing.T, program string, args ...string) {
	t.Helper()
	if said, err := exec.Command(program, args...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
}

func TestBenchLaunch(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	d.storeHistory()
	stopwatch, empty := d.path("stopwatch.so"), d.path("empty")
	build(t, "sh", "-c", `cc -shared -fPIC -o "$0" testdata/stopwatch.c $(pkg-config --cflags webkit2gtk-4.1)`, stopwatch)
	build(t, "go", "build", "-trimpath", "-tags", "desktop,production,webkit2_41", "-ldflags", "-s -w", "-o", empty, "./testdata/empty")

	launch := func(program string) float64 {
		cmd := d.command(program)
		cmd.Env = append([]string{"LD_PRELOAD=" + stopwatch}, cmd.Env...)
		start := time.Now()
		process := rig.Start(t, cmd)
		var usable int64
		rig.Until(t, func() error {
			_, said, _ := strings.Cut(process.Stdout.String(), "usable")
			_, err := fmt.Sscan(said, &usable)
			return err
		})
		rig.Must(t, cmd.Process.Signal(os.Interrupt))
		process.Wait(t)
		return float64(usable - start.UnixMilli())
	}
	var ours, theirs []float64
	for range 9 {
		ours, theirs = append(ours, launch(rig.Built(t, "kosmo-desktop"))), append(theirs, launch(empty))
	}
	t.Log(ours, theirs)
	report("Launch of an empty Wails window", median(theirs), "ms", 0)
	report("Launch to a usable composer, 1,000 conversations", median(ours), "ms", 0)
	report("Launch, against the empty window", median(ours)/median(theirs), "times", 1.25)
}

// openProbed starts the app on the short conversation, with testdata/probe.js in its page, and lets it settle.
func (d *desk) openProbed() *window {
	probe, err := os.ReadFile("testdata/probe.js")
	rig.Must(d.t, err)
	w := d.open()
	w.satisfies("document.querySelector('[role=log]') !== null")
	rig.Must(d.t, w.session.post("/execute/sync", object{"script": string(probe), "args": []any{}}, nil))
	w.settle()
	return w
}

// switchTo gives how many milliseconds a conversation took to open.
func (w *window) switchTo(title string) float64 {
	return measure[float64](w.element, fmt.Sprintf("probe.open(%q)", title))
}

func TestBenchOpen(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	d.storeHistory()
	var times []float64
	for range 5 {
		w := d.openProbed()
		times = append(times, w.switchTo(long))
		w.switchTo(short) // for the next launch
		w.settle()
		w.quit()
	}
	t.Log(times)
	report("Opening 10,000 messages, first time since launch", median(times), "ms", 150)
}

func TestBenchRest(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	d.storeHistory()
	w := d.openProbed()
	w.switchTo(long)
	w.settle()
	report("Memory with 10,000 messages open", w.memory(), "MiB", 280)
	var times []float64
	for round := range 2 {
		for range 25 {
			w.switchTo(short)
			times = append(times, w.switchTo(long))
		}
		time.Sleep(10 * time.Second) // for the garbage collectors
		report(fmt.Sprintf("Memory after %d switches", 50*(round+1)), w.memory(), "MiB", 280)
	}
	report("Opening 10,000 messages again", median(times), "ms", 150)
	report("CPU when idle", w.cpu(10*time.Second), "%", 0.5)
}

func TestBenchStream(t *testing.T) {
	const tokenBytes, lastWords = 4, "That is all."
	var text string
	for n := range 40 {
		text += answer(n)
	}
	// The server sends a thousand chunks, and each wait runs a little over.
	reply := scripted.Reply{Text: text + lastWords, Pace: time.Duration(len(text)/tokenBytes) * time.Microsecond * 9 / 10}
	d := newDesk(t, func(scripted.Request) scripted.Reply { return reply })
	d.configure(d.model.Config(model.OpenAIChat) + "context = 10000000\n")
	d.storeHistory()
	w := d.openProbed()
	w.switchTo(long)
	ask := func() {
		w.satisfies("it.querySelector('button[aria-label=Stop]') === null")
		w.chord("a")
		w.keys("Go on" + enter)
		w.satisfies("[...it.querySelectorAll('[data-kind=text]')].at(-1).querySelector(':scope > div > button') === null")
	}

	ask()
	w.satisfies(fmt.Sprintf("Boolean(window.streamed = probe.stream(%q))", lastWords))
	start := time.Now()
	d.run(d.command("xdotool", "type", "--delay", "130", strings.Repeat("and the next thing ", 5)))
	seen := measure[struct{ Frames, Keys []float64 }](w.element, "streamed")
	t.Log(len(seen.Frames), "frames and", len(seen.Keys), "keys; medians", median(seen.Frames), median(seen.Keys))
	report("Streaming, tokens a second", float64(len(text)/tokenBytes)/time.Since(start).Seconds(), "", 0)
	report("Frame time at p95", percentile(seen.Frames, 95), "ms", 20)
	report("Key to paint at p95", percentile(seen.Keys, 95), "ms", 20)

	var stops []float64
	for range 5 {
		ask()
		w.satisfies("Boolean(window.stopped = probe.stop())")
		d.run(d.command("xdotool", "key", "Escape"))
		stops = append(stops, measure[float64](w.element, "stopped"))
	}
	report("Stop to the turn shown as ended", median(stops), "ms", 0)
}

func TestBenchGrep(t *testing.T) {
	if _, err := exec.LookPath("rg"); err != nil {
		fmt.Println("grep was not measured, since ripgrep is not installed.")
		return
	}
	goroot, err := exec.Command("go", "env", "GOROOT").Output()
	rig.Must(t, err)
	root := strings.TrimSpace(string(goroot))
	search := filepath.Join(t.TempDir(), "search")
	build(t, "go", "test", "-c", "-o", search, "kosmo/backend/workspace")
	t.Setenv("GOROOT", root)

	cpu := func(program string, args ...string) float64 {
		cmd := exec.Command(program, args...)
		cmd.Stdout = new(rig.Output) // ripgrep stops at the first match if it writes to /dev/null
		rig.Must(t, cmd.Run())
		return (cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds() * 1000
	}
	for _, c := range []struct {
		pattern, benchmark string // the benchmark is the case of BenchmarkSearch that has this pattern
		limit              float64
	}{{"Deadline", "^Deadline", 1.5}, {`func \(\w+ \*\w+\) Close\(`, "^func", 3}, {"TODO|FIXME|XXX", "^TODO", 3}} {
		var ours, theirs []float64
		for range 7 {
			ours = append(ours, cpu(search, "-test.run", "^$", "-test.bench", "Search/"+c.benchmark, "-test.benchtime", "1x"))
			theirs = append(theirs, cpu("rg", "-n", "--hidden", c.pattern, filepath.Join(root, "src")))
		}
		what := fmt.Sprintf("grep %s, %.0f ms to %.0f", c.pattern, median(ours), median(theirs))
		report(what, median(ours)/median(theirs), "times", c.limit)
	}
}
