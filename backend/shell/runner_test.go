//go:build unix

package shell

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) {
	if command := os.Getenv(victimVariable); command != "" {
		beVictim(command)
	}
	goleak.VerifyTestMain(m)
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func runner(tb testing.TB) *Runner {
	r := NewRunner()
	tb.Cleanup(r.Close)
	return r
}

func start(tb testing.TB, r *Runner, dir, command string, env ...string) *Process {
	tb.Helper()
	p, err := r.Start(Spec{Command: command, Dir: dir, Env: append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir}, env...)})
	must(tb, err)
	return p
}

const hang = 30 * time.Second

func finish(tb testing.TB, p *Process) string {
	tb.Helper()
	select {
	case <-p.Done():
	case <-time.After(hang):
		tb.Fatalf("still running, after %q", p.Tail())
	}
	return p.Take(32 << 10)
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(hang); !condition(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func write(t *testing.T, dir, name, content string) string {
	t.Helper()
	path := filepath.Join(dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(content), 0o700))
	return path
}

func TestOutputAndStatus(t *testing.T) {
	r, dir := runner(t), t.TempDir()
	write(t, dir, "file", "here")
	for _, c := range []struct {
		command, output string
		exit            int
	}{
		{"echo a; echo b >&2; cat file; exit 3", "a\nb\nhere", 3},
		{"", "", 0},
		{"# nothing\necho $LINENO $# $0", "2 0 bash\n", 0},
		{"kill -TERM $$", "", 143},
		{"[ -e /dev/fd/3 ] || echo closed", "closed\n", 0},
		{"echo ${KOSMO_TEST_KEY-unset}", "unset\n", 0},
	} {
		t.Setenv("KOSMO_TEST_KEY", "secret")
		p := start(t, r, dir, c.command)
		if got := finish(t, p); got != c.output || p.Exit() != c.exit {
			t.Errorf("%q: got %q and %d, want %q and %d", c.command, got, p.Exit(), c.output, c.exit)
		}
	}
}

func TestBashRunsOnlyTheCommand(t *testing.T) {
	dir := t.TempDir()
	rc := write(t, dir, ".bashrc", "echo surprise")
	write(t, dir, "elsewhere/sub/x", "")
	p := start(t, runner(t), dir, "true; bash --norc -c true; cd sub 2>/dev/null || echo stayed",
		"BASH_ENV="+rc, "SSH_CLIENT=x", "BASH_FUNC_true%%=() { echo surprise; }", "SHELLOPTS=xtrace", "CDPATH=elsewhere")
	if got := finish(t, p); got != "stayed\n" {
		t.Errorf("got %q", got)
	}
}

func TestGitNeverWaitsForAPerson(t *testing.T) {
	r, dir := runner(t), t.TempDir()
	stuck := write(t, dir, "stuck", "#!/bin/sh\nexec sleep 600\n")
	setUp := start(t, r, dir, `git init -q && git config user.name a && git config user.email a@example.test &&
		git commit -q --allow-empty -m first &&
		for key in core.pager pager.log core.editor sequence.editor core.askPass; do git config $key `+stuck+`; done`)
	if out := finish(t, setUp); setUp.Exit() != 0 {
		t.Fatal(out)
	}
	for command, want := range map[string]string{
		"git -p log":               "first",
		"git commit --allow-empty": "empty commit message",
		"git rebase -i --root":     "Successfully rebased",
		"printf 'protocol=https\\nhost=example.test\\n' | git credential fill": "terminal prompts disabled",
	} {
		if got := finish(t, start(t, r, dir, command, "GIT_EDITOR="+stuck)); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

func TestThereIsNoInput(t *testing.T) {
	r := runner(t)
	for _, command := range []string{"read -r answer", "printf 'Name: '; read -r name", "read -r answer < /dev/tty"} {
		p := start(t, r, t.TempDir(), command)
		if got := finish(t, p); p.Exit() == 0 || !WantedInput(got) {
			t.Errorf("%s: got %q and %d", command, got, p.Exit())
		}
	}
}

func TestOutputStreamsWhileItRuns(t *testing.T) {
	pieces := make(chan string, 10)
	p, err := runner(t).Start(Spec{Command: "printf pronto; sleep 600", Env: os.Environ(), OnOutput: func(text string) { pieces <- text }})
	must(t, err)
	if streamed, taken := <-pieces, p.Take(100); streamed != "pronto" || taken != "pronto" || p.Exit() != -1 {
		t.Errorf("streamed %q, took %q, status %d", streamed, taken, p.Exit())
	}
	p.Stop()
	if got := finish(t, p); got != "" || p.Tail() != "pronto" || p.Exit() != 143 {
		t.Errorf("took %q, tail %q, status %d", got, p.Tail(), p.Exit())
	}
}

func TestHugeOutputTakesFixedMemory(t *testing.T) {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	got := finish(t, start(t, runner(t), t.TempDir(), "echo INIZIO; yes "+strings.Repeat("x", 999)+" | head -c 200000000; echo FINE"))
	runtime.ReadMemStats(&after)
	if !strings.HasPrefix(got, "INIZIO\n") || !strings.HasSuffix(got, "FINE\n") || !strings.Contains(got, "[... 19996") || len(got) > 32<<10 {
		t.Errorf("got %d bytes, from %.20q", len(got), got)
	}
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > 8<<20 {
		t.Errorf("allocated %d bytes", allocated)
	}
}

func TestAChildMayKeepWriting(t *testing.T) {
	dir := t.TempDir()
	p := start(t, runner(t), dir, "mkfifo go; (read -r _ < go; head -c 1000000 /dev/zero && touch wrote) & echo left")
	if got := finish(t, p); got != "left\n" {
		t.Errorf("got %q", got)
	}
	write(t, dir, "go", "\n")
	eventually(t, "the child has written it all", func() bool {
		_, err := os.Stat(filepath.Join(dir, "wrote"))
		return err == nil
	})
}

func TestRefusals(t *testing.T) {
	r := runner(t)
	if _, err := r.Start(Spec{Command: "true", Dir: filepath.Join(t.TempDir(), "gone")}); !errors.Is(err, NoFolder) {
		t.Errorf("a missing folder: %v", err)
	}
	for want, command := range map[string]string{"NUL": "echo \x00", "limit": strings.Repeat(" ", maxCommand+1)} {
		if _, err := r.Start(Spec{Command: command}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	finish(t, start(t, r, t.TempDir(), strings.Repeat(" ", maxCommand)))
	r.Close()
	if _, err := r.Start(Spec{Command: "true"}); !errors.Is(err, errClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func BenchmarkCommand(b *testing.B) {
	bash, err := findBash()
	must(b, err)
	b.Run("bare", func(b *testing.B) {
		for b.Loop() {
			_, err := (&exec.Cmd{Path: bash, Args: []string{"bash", "-c", "true"}, Env: os.Environ()}).Output()
			must(b, err)
		}
	})
	b.Run("runner", func(b *testing.B) {
		r := runner(b)
		for b.Loop() {
			p, err := r.Start(Spec{Command: "true", Env: os.Environ()})
			must(b, err)
			<-p.Done()
		}
	})
}
