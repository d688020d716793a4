package agent_test

import (
	"fmt"
	"strings"
	"testing"

	"kosmo/backend/agent"
	"kosmo/backend/compact"
	. "kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/plan"
	"kosmo/backend/provider"
	"kosmo/backend/scripted"
	"kosmo/backend/settings"
)

// prose is about so many tokens long.
func prose(tag string, tokens int) string { return tag + strings.Repeat(" abc", tokens) }

func summarises(summary string, rest scripted.Script) scripted.Script {
	return func(request scripted.Request) scripted.Reply {
		if len(request.Tools) == 0 {
			return says(summary)
		}
		return rest(request)
	}
}

func done(scripted.Request) scripted.Reply { return says("Done.") }

func (r *rig) talks(turns, tokens int) {
	for i := range turns {
		r.will(says(prose(fmt.Sprint("answer-", i), tokens)))
		r.send(fmt.Sprint("question-", i))
		r.ends(Done)
	}
}

func (r *rig) compacts() Compacted {
	r.t.Helper()
	r.must(r.Compact(r.t.Context(), r.terms))
	return next[Compacted](r)
}

func (r *rig) nothingOver(window int) {
	r.t.Helper()
	for i, request := range r.server.Requests() {
		if request.Tokens() > window {
			r.t.Fatalf("request %d has %d tokens", i, request.Tokens())
		}
	}
}

func TestCompactSummarisesTheEarlyPartAndKeepsTheRest(t *testing.T) {
	r := newRig(t, "context = 40000", `reasoning = ["low"]`)
	r.talks(8, 1000)
	before := r.view()
	r.will(says("The gist."))
	compacted := r.compacts()
	has(t, r.lastRequest().Last().Text, "answer-0")
	equal(t, compacted.After < compacted.Before/2, true)
	equal(t, next[Context](r).Used, compacted.After)

	r.restart()
	equal(t, describe(r.view().Items), append(describe(before.Items), "summary The gist."))
	equal(t, r.view().Status.Spent.Input > before.Status.Spent.Input, true)
	r.turn("Go on")
	has(t, r.heard(), "The gist.", "question-7", prose("answer-7", 1000))
	lacks(t, r.heard(), "answer-0")
}

func TestCompactNeedsATenthOfTheWindow(t *testing.T) {
	r := newRig(t)
	r.refuses(r.Compact(t.Context(), r.terms), agent.TooEmpty)
	r.talks(3, 1000)
	used := r.view().Status.Context.Used
	r.configure(r.server.Config(model.Anthropic) + fmt.Sprintln("context =", used*10+20))
	r.refuses(r.Compact(t.Context(), r.terms), agent.TooEmpty)
	r.configure(r.server.Config(model.Anthropic) + fmt.Sprintln("context =", used*10, "# exactly a tenth"))
	r.will(says("ok"))
	r.compacts()
}

func TestWithoutUsageTheGaugeIsAnEstimate(t *testing.T) {
	r := newRigOn(t, model.OpenAIChat, "context = 32000")
	r.will(scripted.Reply{Text: prose("", 10_700), NoUsage: true})
	r.send("Talk")
	r.ends(Done)
	gauge := r.view().Status.Context
	if percent := gauge.Used * 100 / gauge.Window; percent < 36 || percent > 40 || !gauge.Estimated || gauge.Parts.Messages < 10_000 {
		t.Errorf("the gauge reads %+v", gauge)
	}
}

func TestIfSummarisingFailsOrIsStoppedNothingChanges(t *testing.T) {
	r := newRig(t, "context = 40000")
	r.talks(4, 1500)
	r.will(scripted.Reply{Status: 401}, says(" "), stalls("Half"))
	for _, want := range list[error](provider.BadKey, compact.NoSummary) {
		r.must(r.Compact(t.Context(), r.terms))
		r.refuses(next[CompactFailed](r).Problem, want)
	}
	r.must(r.Compact(t.Context(), r.terms))
	eventually(t, "the summary was asked for", func() bool { return len(r.server.Requests()) == 7 })
	r.queue("waits")
	r.refuses(r.Compact(t.Context(), r.terms), agent.Busy)
	r.must(r.Stop())
	equal(t, next[CompactFailed](r).Problem, nil)
	equal(t, r.view().Status.Paused, true)

	r.turn("Go on")
	has(t, r.heard(), "answer-0", "answer-3")
}

func TestRulesModePlanAndRequestComeFromTheLogNotTheSummary(t *testing.T) {
	r := newRig(t, "context = 16000", `reasoning = ["low"]`)
	r.put("AGENTS.md", "prices are in cents")
	r.put("db.go", "var amount float64\n")
	r.proposes(list(grep("amount")), step("Migrate", list("db.go"), "E1"), step("Other", list("b")))
	r.approves(scripted.Reply{Reasoning: "Hm.", Calls: list(read("db.go"), mark(2, "done"))})
	r.ends(Done)
	r.otherwise(summarises("ok", done))
	for range 3 {
		r.talks(2, 1500)
		r.compacts()
		r.restart()
	}
	r.will(says(prose("long", 4000)))
	r.send("the latest request")
	r.ends(Done)
	r.compacts()
	r.turn("Go on", calls(write("db.go", "blind"), migrate))
	has(t, r.heard(), "prices are in cents", "the latest request", "now Agent", plan.Text(r.plan().Draft), "Step 2 is done")
	lacks(t, r.heard(), "long abc")
	equal(t, r.file("db.go"), "var amount int64\n")

	r.proposes(nil, step("Again", list("c"), "E1"))
	equal(t, r.statuses()["E1"], Fresh)
}

func TestASmallerModelGetsALongHistoryInPieces(t *testing.T) {
	r := newRig(t)
	r.talks(4, 10_000)
	r.configure(r.server.Config(model.Anthropic) + "context = 16000\n")
	r.server.SetWindow(16_000)
	r.otherwise(summarises("So far.", done))
	r.send("Go on")
	r.ends(Done)

	requests := r.server.Requests()[4:]
	var retold string
	for _, request := range requests {
		equal(t, request.Tokens() <= 16_000, true)
		retold += request.Last().Text
	}
	equal(t, len(requests) > 4, true)
	has(t, retold, "answer-0", "answer-1", "answer-2", "answer-3")
}

func TestAnOverflowIsFollowedByOneCompactionAndOneRetry(t *testing.T) {
	r := newRig(t)
	r.talks(6, 2000)
	r.server.SetWindow(9000)
	r.otherwise(summarises("So far.", done))
	r.send("Go on")
	r.ends(Done)
	equal(t, len(seen[Compacted](r)), 1)

	r.send(prose("too much", 20_000))
	r.ends(Failed)
	equal(t, len(seen[Compacted](r)) <= 2, true)
}

func TestWhatCannotShrinkIsOneClearErrorAndTheConversationGoesOn(t *testing.T) {
	r := newRig(t, "context = 8000")
	r.send(prose("paste", 9000))
	r.fails(agent.TooLarge)
	equal(t, len(r.server.Requests()), 0)

	r.otherwise(summarises("A long paste.", done))
	r.send("Never mind")
	r.ends(Done)
	r.nothingOver(8000)
}

func TestAReadIsOnePageHoweverFullTheWindow(t *testing.T) {
	r := newRig(t, "context = 32000")
	r.put("big", strings.Repeat("a line of the file\n", 30_000))
	r.talks(3, 7000)
	r.otherwise(summarises("So far.", done))
	r.will(calls(read("big")))
	r.send("Read")
	r.ends(Done)
	has(t, r.lastRequest().Results()[0].Text, "offset")
	r.nothingOver(32_000)
}

func TestALongTurnNeverPassesASmallWindow(t *testing.T) {
	type size struct{ window, steps int }
	sizes := map[model.API]size{model.OpenAIChat: {16_000, 500}}
	for _, api := range settings.APIs() {
		t.Run(string(api), func(t *testing.T) {
			s, ok := sizes[api]
			if !ok {
				s = size{8000, 40}
			}
			r := newRigOn(t, api, fmt.Sprint("context = ", s.window), `reasoning = ["low"]`)
			r.server.SetWindow(s.window)
			r.put("small", "one \"line\"\n")
			r.put("big", strings.Repeat("\tif a < b && \"però\" {\n", 2000))
			taken := 0
			r.otherwise(summarises(prose("notes", 5000), func(request scripted.Request) scripted.Reply {
				if !strings.Contains(fmt.Sprint(request.Messages), "Work through it") {
					t.Error("the request was lost")
				}
				if taken++; taken > s.steps {
					return says("Done.")
				}
				batch := list(list(read("small")), list(read("big")), list(read("big"), grep("if"), read("big"), read("small")))[taken%7%3]
				return scripted.Reply{Reasoning: "Next.", Calls: batch}
			}))
			r.send("Work through it")
			r.ends(Done)
			r.nothingOver(s.window)
			equal(t, len(seen[Compacted](r)) > 2, true)
		})
	}
}

func TestWhatTheLatestRequestBroughtAndItsFoldersRulesOutlastCompaction(t *testing.T) {
	r := newRig(t, "context = 16000")
	r.put("api/AGENTS.md", "Version every route.")
	r.put("api/big", strings.Repeat("a line of the file\n", 2000))
	r.turn("Look", calls(read("api/big")))
	r.put("big", r.file("api/big"))
	r.otherwise(summarises("ok", func(request scripted.Request) scripted.Reply {
		has(t, fmt.Sprint(request.Messages), prose("paste", 3000), "Version every route.")
		if len(r.server.Requests()) > 15 {
			return says("Done.")
		}
		return calls(read("big"))
	}))
	r.must(r.Send("", false, r.terms, r.attaches("paste.txt", []byte(prose("paste", 3000)))))
	r.ends(Done)
	equal(t, len(seen[Compacted](r)) > 1, true)
}

func TestALargePlanInASmallWindowStillLetsTheModelSeeItsResults(t *testing.T) {
	r := newRig(t, "context = 8000")
	r.put("small", prose("content", 60))
	r.proposes(nil, PlanStep{Title: "One", Detail: prose("detail", 3700)})
	taken := 0
	r.otherwise(summarises("ok", func(request scripted.Request) scripted.Reply {
		if text := fmt.Sprint(request.Messages); taken > 0 && !strings.Contains(text, "content abc") || !strings.Contains(text, "detail abc") {
			t.Errorf("step %d lacks its result or the plan", taken)
		}
		if taken++; taken > 20 {
			return says("Done.")
		}
		return calls(read("small"))
	}))
	r.must(r.Approve(1, r.terms))
	r.ends(Done)
	equal(t, len(seen[Compacted](r)) < 8, true)
	r.nothingOver(8000)
}
