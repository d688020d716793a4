package agent_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	. "kosmo/backend/conversation"
	"kosmo/backend/scripted"
	"kosmo/backend/settings"
)

func forSeeds(t *testing.T, seeds int, test func(t *testing.T, seed int, random *rand.Rand)) {
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { test(t, seed, rand.New(rand.NewPCG(uint64(seed), 0))) })
	}
}

func pick[T any](random *rand.Rand, items ...T) T { return items[random.IntN(len(items))] }

// The scripted server fails the test for any request that it must refuse, and TestMain for any goroutine that is left.
func TestNoInterleavingLosesOrDoublesAMessage(t *testing.T) {
	forSeeds(t, 25, func(t *testing.T, seed int, random *rand.Rand) {
		r := newRigOn(t, settings.APIs()[seed%5], `reasoning = ["low"]`)
		var lock sync.Mutex
		whim := rand.New(rand.NewPCG(uint64(seed), 1))
		r.otherwise(func(scripted.Request) scripted.Reply {
			lock.Lock()
			defer lock.Unlock()
			reply := pick(whim, says("Done."), says("Done."), stalls("Slow"), calls(run("true"), grep("x")), calls(grep("y"), grep("z")),
				scripted.Reply{Status: 429, RetryAfter: "0.002"}, scripted.Reply{Status: 401})
			reply.Reasoning, reply.Pace = "Hm, let me see.", time.Duration(whim.IntN(200))*time.Microsecond
			return reply
		})

		var sent []string
		for range 60 {
			time.Sleep(time.Duration(random.IntN(1500)) * time.Microsecond) // varies where the next command lands
			status := r.view().Status
			switch action := random.IntN(20); { // a command may rightly be refused, as the turn has moved on
			case action < 6:
				sent = append(sent, fmt.Sprintf("message-%d.", len(sent)))
				r.must(r.Send(sent[len(sent)-1], action < 2, r.terms))
			case action < 9 && len(status.Queue) > 0:
				_ = r.Steer(pick(random, status.Queue...).ID)
			case action < 14 && status.Question != nil:
				_ = r.Answer(status.Question.ID, pick(random, Once, Deny), "")
			case action < 15:
				r.must(r.Resume(r.terms))
			case action < 19:
				r.must(r.Stop())
			default:
				pick(random, r.restart, r.crash)()
			}
		}
		r.restart()
		r.otherwise(done)
		r.must(r.Resume(r.terms))
		r.send("The end")
		eventually(t, "the queue ran dry", func() bool { status := r.view().Status; return status.Turn == nil && len(status.Queue) == 0 })

		messages := func(text string) []string {
			return slices.Sorted(slices.Values(regexp.MustCompile(`message-\d+\.`).FindAllString(text, -1)))
		}
		var shown []Item
		r.Read(func(s *State) { shown = s.Items(0, 1<<30) })
		equal(t, messages(r.heard()), messages(strings.Join(sent, "")))
		equal(t, messages(fmt.Sprint(describe(shown))), messages(strings.Join(sent, "")))
	})
}

// ground is an independent account of what a plan takes for granted.
type ground struct {
	*rig
	random  *rand.Rand
	steps   []PlanStep
	done    map[int]bool
	search  string            // the label of a search for "needle"
	files   map[string]string // each file's accepted content
	needles map[string]string // the accepted line that the search finds in each
}

var groundFiles = list("a", "b", "c", "d")

func (g *ground) content() string {
	return pick(g.random, "hay\n", "straw\n", "") + pick(g.random, "", "needle 1\n", "needle 2\n") + "end\n"
}

func needle(content string) string { return regexp.MustCompile("needle.*").FindString(content) }

func (g *ground) disk(of func(string) string) map[string]string {
	found := map[string]string{}
	for _, name := range groundFiles {
		found[name] = of(g.file(name))
	}
	return found
}

func (g *ground) moved(ref string) bool {
	if ref == g.search {
		return !maps.Equal(g.needles, g.disk(needle))
	}
	return g.files[ref] != g.file(ref)
}

func (g *ground) revise() {
	g.must(g.SetMode(Planning))
	g.turn("Look", calls(grep("needle")), calls(read("a"), read("b"), read("c"), read("d")))
	results := seen[ToolFinished](g.rig)
	g.search, g.steps, g.done = results[len(results)-5].Label, nil, map[int]bool{}
	for _, name := range groundFiles {
		g.steps = append(g.steps, step(fmt.Sprint(name, len(results)), list(name), pick(g.random, append(groundFiles, g.search)...)))
	}
	g.proposes(nil, g.steps...)
	g.files, g.needles = g.disk(func(s string) string { return s }), g.disk(needle)
	if g.random.IntN(2) == 0 {
		g.meddle()
	}
	g.approves()
	g.ends(Done)
}

func (g *ground) meddle() {
	name := pick(g.random, groundFiles...)
	switch g.random.IntN(4) {
	case 0:
		g.put(name, g.files[name])
	case 1:
		g.put(name+"~", g.file(name))
		g.must(os.Rename(filepath.Join(g.project, name+"~"), filepath.Join(g.project, name)))
	default:
		g.put(name, g.content())
	}
}

// work has the agent rewrite a step's file, and checks that it is held exactly if the step's ground has moved.
func (g *ground) work(number int) {
	name, content := g.steps[number-1].Files[0], g.content()
	before, mustHold := g.file(name), slices.ContainsFunc(g.steps[number-1].Important(), g.moved)
	g.will(calls(read(name)), calls(write(name, content)), says("Done."))
	g.send("Work")
	if !mustHold {
		g.ends(Done)
		equal(g.t, g.file(name), content)
		if g.files[name] = content; g.needles[name] == needle(before) {
			g.needles[name] = needle(content)
		}
		return
	}
	question := g.asks(AskEvidence)
	var moved []string
	for i, step := range g.steps {
		if !g.done[i+1] {
			moved = append(moved, slices.DeleteFunc(step.Important(), func(ref string) bool { return !g.moved(ref) })...)
		}
	}
	equal(g.t, slices.Sorted(slices.Values(refs(question))), slices.Compact(slices.Sorted(slices.Values(moved))))
	choice := pick(g.random, Continue, Continue, Skip)
	g.choose(question, choice)
	g.ends(Done)
	equal(g.t, g.file(name), before)
	if g.done[number] = choice == Skip; choice == Skip {
		return
	}
	for _, ref := range moved {
		if ref == g.search {
			g.needles = g.disk(needle)
		} else {
			g.files[ref] = g.file(ref)
		}
	}
}

func TestAStepIsHeldExactlyWhenItsEvidenceHasChanged(t *testing.T) {
	forSeeds(t, 15, func(t *testing.T, _ int, random *rand.Rand) {
		g := &ground{rig: newRig(t), random: random}
		for _, name := range groundFiles {
			g.put(name, g.content())
		}
		g.revise()
		for range 40 {
			switch action, number := random.IntN(16), 1+random.IntN(len(g.steps)); {
			case action == 0 || g.done[number]:
				g.revise()
			case action < 3:
				pick(random, g.restart, g.crash)()
			case action < 8:
				g.meddle()
			default:
				g.work(number)
			}
		}
	})
}
