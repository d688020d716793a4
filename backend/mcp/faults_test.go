//go:build unix

package mcp

import (
	"context"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

func alive(pid string) bool {
	state, _ := exec.Command("ps", "-o", "stat=", "-p", pid).Output()
	return len(state) > 0 && !strings.Contains(string(state), "Z")
}

// awaited reports whether Tools would still wait for a server.
func (g *rig) awaited() bool {
	g.Status(g.project)
	g.mu.Lock()
	defer g.mu.Unlock()
	for _, s := range g.servers {
		if time.Until(s.awaited) > 0 {
			return true
		}
	}
	return false
}

func TestASlowServerIsWaitedForOnceAndThenOfferedFromTheCache(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	slow := g.stub("slow")
	g.configure(slow.table("slow"))
	equal(t, g.names(), nil)
	equal(t, g.awaited(), false)
	g.reopen()
	equal(t, g.awaited(), false)

	write(t, slow.dir+"/go", "")
	g.await("slow", Ready)
	before := g.Tools(t.Context(), g.project)
	equal(t, g.names(), []string{"slow__do"})

	must(t, os.Remove(slow.dir+"/go"))
	g.reopen()
	equal(t, g.Tools(t.Context(), g.project), before)
	g.await("slow", Starting)
	write(t, slow.dir+"/go", "")
	contains(t, g.call("slow__do", `{"_top": 12345678901234567890}`).Text, `{"$top":12345678901234567890}`)
	equal(t, g.Tools(t.Context(), g.project), before)
}

func TestAServerThatCannotStartSaysWhy(t *testing.T) {
	t.Parallel()
	g := newRig(t, "API_TOKEN="+token)
	g.configure(g.stub("dead").table("dead"), g.stub("modern").table("modern"), "[mcp.missing]\ncommand = ['./no such program']\n",
		g.stub().table("needy"), "env.A = '${UNSET}'\n", "[mcp.typo]\ncomand = []\n")
	dead := g.await("dead", Failed)
	equal(t, dead.Problem, Exited.With("status", 3))
	contains(t, dead.Log, "cannot sign in with ${API_TOKEN}\n")
	is(t, g.await("missing", Failed).Problem, NoProgram)
	equal(t, g.await("needy", Failed).Problem, NoVariable.With("variable", "UNSET"))
	contains(t, g.await("typo", Failed).Problem, "line 11")
	g.await("modern", Ready)
	equal(t, g.names(), []string{"modern__do"})
}

func TestACrashFailsItsCallAndTheNextRestartsTheServer(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	s := g.stub()
	g.configure(s.table("s"))
	g.await("s", Ready)
	for range 2 { // the second is after a backoff
		_, err := g.try("s__do", `{"what": " crash"}`)
		is(t, err, Exited)
	}
	contains(t, g.call("s__do", "{}").Text, "{} in")
	equal(t, len(s.starts()), 3)
	equal(t, []time.Duration{backoff(0), backoff(1), backoff(3), backoff(99)}, []time.Duration{0, time.Second, 4 * time.Second, time.Minute})
}

func TestCancellingTellsTheServerAndSparesOtherCalls(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	s := g.stub()
	g.configure(s.table("s"))
	g.await("s", Ready)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() {
		_, err := g.Call(ctx, g.project, "s__do", []byte(`{"what": " hang"}`))
		done <- err
	}()
	eventually(t, "the call arrives", func() bool { return s.heard("hang") })
	g.call("s__do", "{}")
	cancel()
	is(t, <-done, context.Canceled)
	eventually(t, "the server is told", func() bool { return s.heard("notifications/cancelled") })

	g.call("s__do", `{"what": " deaf"}`)
	for range 3 { // with its input full
		ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
		_, err := g.Call(ctx, g.project, "s__do", []byte(asJSON(object{"text": strings.Repeat("x", 200<<10)})))
		is(t, err, context.DeadlineExceeded)
		cancel()
	}
	equal(t, len(s.starts()), 1)
}

func TestANoisyServerStillWorks(t *testing.T) {
	g := newRig(t)
	noisy := g.stub("noisy")
	g.configure(noisy.table("noisy"), g.stub().table("quiet"))
	g.await("noisy", Ready)
	g.await("quiet", Ready)
	for range 5 {
		contains(t, g.call("noisy__do", "{}").Text, "{} in")
		contains(t, g.call("quiet__do", "{}").Text, "{} in")
	}
	if log := g.await("noisy", Ready).Log; len(log) > maxLog || len(noisy.starts()) != 1 || g.changes.Load() > 20 {
		t.Errorf("%d bytes of log, %d starts, %d changes", len(log), len(noisy.starts()), g.changes.Load())
	}
}

func TestHugeResultsAndListsAreBounded(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	s := g.stub("many")
	g.configure(s.table("s"))
	equal(t, g.await("s", Ready).Problem, TooManyTools.With("left", 201-maxTools, "limit", maxTools))
	equal(t, len(g.names()), maxTools)
	equal(t, g.call("s__do", asJSON(object{"what": " size", "bytes": maxText + 5})).Text[maxText:], "…\n[5 more bytes were left out]")
	_, err := g.try("s__do", asJSON(object{"what": " size", "bytes": maxMessage}))
	contains(t, err, "ask for less")
	g.call("s__do", "{}")
	equal(t, len(s.starts()), 1)
}

func TestEditsByHandAndNewToolsAreNoticed(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	first, second := g.stub(), g.stub()
	g.configure(first.table("s"))
	g.await("s", Ready)
	g.call("s__do", `{"what": " grow"}`)
	eventually(t, "the tool joins", func() bool { return len(g.names()) == 2 })
	grant := g.Tools(t.Context(), g.project)[0].Grant

	g.configure("# a comment\n", first.table("s"), "half a line")
	equal(t, len(g.names()), 2)
	equal(t, len(g.Status("").Problems), 1)
	equal(t, len(first.starts()), 1)

	g.configure(second.table("s"))
	g.await("s", Ready)
	if tools := g.Tools(t.Context(), g.project); len(tools) != 1 || tools[0].Grant == grant {
		t.Errorf("another program has %+v", tools)
	}
	eventually(t, "the first has ended", func() bool { return !alive(first.starts()[0]) })
	g.Restart(g.project, "s")
	eventually(t, "it starts again", func() bool { return len(second.starts()) == 2 })
}

func TestNoServerOutlivesCloseOrAKilledKosmo(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	s := g.stub("stubborn")
	g.configure(s.table("s"))
	program, _ := os.Executable()
	victim := exec.CommandContext(t.Context(), program, "victim", g.home)
	_, err := victim.StdinPipe()
	must(t, err)
	must(t, victim.Start())
	eventually(t, "it has started", func() bool { return s.heard("tools/list") })
	must(t, victim.Process.Kill())
	_ = victim.Wait()

	g.await("s", Ready)
	g.Close()
	equal(t, alive(s.starts()[1]), false)
	eventually(t, "the orphan has ended", func() bool { return !alive(s.starts()[0]) })
	g.names()
	equal(t, len(s.starts()), 2)
}

func TestAProjectFileThatIsAPipeIsNotRead(t *testing.T) {
	g := newRig(t)
	must(t, syscall.Mkfifo(g.project+"/.mcp.json", 0o600))
	is(t, g.Status(g.project).Problems[0], BadProjectFile)
}
