//go:build unix

package shell

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// brood starts children in every way that hides one, each of which adds its id to the file pids.
const (
	brood = `child='echo $$ >> pids; exec sleep 600'
		detach() { perl -MPOSIX -e 'setsid; exec @ARGV' "$@"; }
		sh -c "trap '' TERM; $child" &
		(sh -c "$child" &)
		(env -i PATH="$PATH" sh -c "$child" &)
		(set -m; env -i PATH="$PATH" sh -c "$child" &)
		(detach sh -c "$child" >/dev/null 2>&1 &)
		(detach env -i PATH="$PATH" sh -c "$child"; true) &
		`
	broodSize = 6
)

// born waits for the brood, and returns a count of those that live.
func born(t *testing.T, dir string) (living func() int) {
	t.Helper()
	var pids []string
	eventually(t, "the children have started", func() bool {
		data, _ := os.ReadFile(filepath.Join(dir, "pids"))
		pids = strings.Fields(string(data))
		return len(pids) == broodSize
	})
	return func() (n int) {
		for _, text := range pids {
			pid, _ := strconv.Atoi(text)
			if _, alive := inspect(pid); alive {
				n++
			}
		}
		return n
	}
}

func TestStopEndsOneWholeTree(t *testing.T) {
	t.Parallel()
	r, dir := runner(t), t.TempDir()
	p := start(t, r, dir, brood+"sleep 600; touch carried-on")
	bystander := start(t, r, dir, "sleep 600")
	living := born(t, dir)
	p.Stop()
	finish(t, p)
	eventually(t, "the tree is gone", func() bool { return living() == 0 })
	if _, err := os.Stat(filepath.Join(dir, "carried-on")); err == nil || bystander.Exit() != -1 {
		t.Errorf("carried on: %v; the other command's status: %d", err == nil, bystander.Exit())
	}
}

func TestStopLetsACommandCleanUp(t *testing.T) {
	t.Parallel()
	p := start(t, runner(t), t.TempDir(), "trap 'sleep 0.1 && echo clean; exit 7' TERM; sleep 600 & echo ready; wait")
	eventually(t, "it is ready", func() bool { return p.Tail() != "" })
	p.Stop()
	if got := finish(t, p); got != "ready\nclean\n" || p.Exit() != 7 {
		t.Errorf("got %q and %d", got, p.Exit())
	}
}

func TestCloseEndsWhatOutlivedItsCommand(t *testing.T) {
	t.Parallel()
	r, dir := runner(t), t.TempDir()
	finish(t, start(t, r, dir, brood))
	living := born(t, dir)
	if n := living(); n != broodSize {
		t.Errorf("only %d children outlived the command", n)
	}
	r.Close()
	if n := living(); n != 0 {
		t.Errorf("%d survived", n)
	}
}

func TestAReusedIDIsLeftAlone(t *testing.T) {
	t.Parallel()
	p := start(t, runner(t), t.TempDir(), "sleep 600")
	stranger, _ := inspect(p.tree.session)
	earlier := &tree{session: stranger.pid}
	earlier.exited.Store(int64(stranger.started) - 1)
	if members := (family{trees: []*tree{earlier}}).members(nil); len(members) > 0 {
		t.Errorf("an ended command claims %v", members)
	}
	stranger.started--
	stranger.signal(os.Kill)
	p.Stop()
	if finish(t, p); p.Exit() != 143 {
		t.Errorf("status %d: the signal for an older process reached it", p.Exit())
	}
}

const victimVariable = "KOSMO_TEST_VICTIM"

// beVictim plays a Kosmo that is killed the moment that it has started a command.
func beVictim(command string) {
	r := NewRunner()
	for _, spec := range []Spec{{Command: brood, Env: os.Environ()}, {Command: command, Env: os.Environ()}} {
		p, err := r.Start(spec)
		if err != nil {
			panic(err)
		}
		if spec.Command == brood {
			<-p.Done()
			_, _ = fmt.Scanln() // until the test has seen the brood
			if os.Getenv("LOSE_GUARDIAN") == "true" {
				_ = r.keeper.guardian.process.Kill()
				<-r.keeper.guardian.done
			}
			continue
		}
		fmt.Println(p.tree.session)
	}
	self, _ := os.FindProcess(os.Getpid())
	_ = self.Kill()
	select {}
}

func TestNothingOutlivesAKilledKosmo(t *testing.T) {
	for _, loseGuardian := range []string{"false", "true"} {
		t.Run("guardian lost: "+loseGuardian, func(t *testing.T) {
			t.Parallel()
			program, err := os.Executable()
			must(t, err)
			var out strings.Builder
			victim := exec.CommandContext(t.Context(), program)
			victim.Dir, victim.Stdout = t.TempDir(), &out
			victim.Env = append(os.Environ(), victimVariable+"=exec env -i /bin/sleep 600", "LOSE_GUARDIAN="+loseGuardian)
			input, err := victim.StdinPipe()
			must(t, err)
			must(t, victim.Start())
			living := born(t, victim.Dir)
			must(t, input.Close())
			if err := victim.Wait(); exitStatus(victim.ProcessState) != 137 {
				t.Fatalf("the victim ended with %v", err)
			}
			pid, err := strconv.Atoi(strings.TrimSpace(out.String()))
			must(t, err)
			eventually(t, "every command is gone", func() bool {
				_, alive := inspect(pid)
				return !alive && living() == 0
			})
		})
	}
}
