package agent_test

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"kosmo/backend/agent"
	. "kosmo/backend/conversation"
	"kosmo/backend/scripted"
)

func (r *rig) queue(texts ...string) (ids []string) {
	for _, text := range texts {
		r.send(text)
		ids = append(ids, next[MessageQueued](r).ID)
	}
	return ids
}

func (r *rig) queued() (texts []string) {
	for _, message := range r.view().Status.Queue {
		texts = append(texts, message.Text)
	}
	return texts
}

// gone waits for the end of the process whose id is in a file.
func (r *rig) gone(pidFile string) {
	pid, err := strconv.Atoi(strings.TrimSpace(r.file(pidFile)))
	r.must(err)
	eventually(r.t, pidFile+" ended", func() bool {
		stat, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/stat")
		process, _ := os.FindProcess(pid)
		return process.Signal(syscall.Signal(0)) != nil || strings.Contains(string(stat), ") Z ")
	})
}

func TestQueuedMessagesRunInOrderAsTurnsOfTheirOwn(t *testing.T) {
	r := newRig(t)
	release := make(chan struct{})
	r.will(scripted.Reply{Text: "Busy", Hold: release}, says("1"), says("3"))
	r.send("zero")
	ids := r.queue("uno", "due", "tre")
	r.must(r.EditQueued(ids[0], "uno!"))
	r.must(r.RemoveQueued(ids[1]))
	close(release)
	for range 3 {
		r.ends(Done)
	}
	requests := r.server.Requests()
	equal(t, list(requests[1].Last().Text, requests[2].Last().Text), list("uno!", "tre"))
	r.refuses(r.EditQueued(ids[0], "late"), agent.NotQueued)
}

func TestNoChatTextAnswersAQuestion(t *testing.T) {
	r := newRig(t)
	r.will(calls(run("touch released")))
	r.send("Go")
	question := r.asks(AskCommand)
	r.queue("yes, and update the README", "once")
	equal(t, r.view().Status.Question.ID, question.ID)
	equal(t, r.file("released"), absent)
}

func TestStopPausesTheQueueAndANewMessageRunsAlone(t *testing.T) {
	r := newRig(t)
	r.will(stalls("Busy"))
	r.send("zero")
	r.shown("Busy")
	ids := r.queue("uno", "due")
	r.must(r.Steer(ids[1]))
	r.must(r.Stop())
	r.ends(Interrupted)
	equal(t, r.view().Status.Queue, list(Queued{ID: ids[1], Text: "due"}, Queued{ID: ids[0], Text: "uno"}))
	r.refuses(r.Steer(ids[0]), agent.NoTurn)

	r.turn("alone")
	equal(t, r.view().Status.Paused, true)
	lacks(t, r.heard(), "uno", "due")

	r.will(says("2"), says("1"))
	r.must(r.Resume(r.terms))
	r.ends(Done)
	r.ends(Done)
	equal(t, r.lastRequest().Last().Text, "uno")
}

func TestTheQueueSurvivesQuittingAndACrashPaused(t *testing.T) {
	for name, reopen := range map[string]func(*rig){"quit": (*rig).restart, "crash": (*rig).crash} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.will(stalls("Primo passo: apri"))
			r.send("zero")
			r.shown("apri")
			r.queue("uno", "due", "tre")
			reopen(r)

			equal(t, r.queued(), list("uno", "due", "tre"))
			equal(t, r.view().Status.Paused, true)
			equal(t, describe(r.view().Items), list("user zero", "text Primo passo: apri", "ending interrupted"))
			r.turn("one more")
			r.turn("and another")
			r.restart()
			r.turn("and so")
			has(t, r.heard(), "Primo passo: apri")
		})
	}
}

func TestStreamedTextIsStoredWhileTheStreamIsOpen(t *testing.T) {
	r := newRig(t)
	r.will(stalls("So far"))
	r.send("Go")
	eventually(t, "the text was stored", func() bool {
		return strings.Contains(strings.Join(describe(NewState("", r.stored(), 0).Items(0, 9)), ""), "So far")
	})
}

func TestASteerLetsTheRunningCallFinishAndSkipsTheRest(t *testing.T) {
	r := newRig(t)
	r.put("wait.sh", "until [ -e go ]; do sleep 0.01; done; echo finished")
	r.allow("./wait.sh")
	r.will(calls(run("./wait.sh"), write("a", "x")), says("Changed course."))
	r.send("Go")
	next[ToolStarted](r)
	r.must(r.Send("Use b", true, r.terms))
	r.put("go", "")
	r.ends(Done)

	equal(t, r.outcomes(), list(Succeeded, Skipped))
	equal(t, r.lastRequest().Last().Text, "Use b")
	equal(t, list(r.file("a"), strconv.Itoa(len(seen[TurnStarted](r)))), list(absent, "1"))
}

func TestASteerWithdrawsAQuestionWhoseAnswerThenSavesNothing(t *testing.T) {
	r := newRig(t)
	r.will(calls(run("echo hi")), says("Fine."))
	r.send("Go")
	question := r.asks(AskCommand)
	r.must(r.Steer(r.queue("Never mind")[0]))
	r.refuses(r.Answer(question.ID, Family, ""), agent.NoQuestion)
	r.ends(Done)
	equal(t, r.outcomes(), list(Skipped))
	grants, _ := r.host.Store.AllGrants()
	equal(t, len(grants), 0)
}

func TestASteerKeepsATurnGoingWhoseReplyHadNoCalls(t *testing.T) {
	r := newRig(t)
	release := make(chan struct{})
	r.will(scripted.Reply{Text: "First", Hold: release}, says("Second"))
	r.send("Go")
	r.shown("First")
	r.must(r.Send("More", true, r.terms))
	close(release)
	r.ends(Done)
	equal(t, describe(r.view().Items), list("user Go", "text First", "user More", "text Second", "ending done"))
}

func TestStopEndsATurnFromAnyState(t *testing.T) {
	late := stalls("Thinking aloud")
	late.Reasoning, late.Calls = "Hm.", list(write("a", "x"))
	for name, c := range map[string]struct {
		reply    scripted.Reply
		reach    func(*rig)
		outcomes []Outcome
		told     []string
	}{
		"streaming":            {late, func(r *rig) { r.shown("aloud") }, nil, list("Thinking aloud")},
		"retrying":             {scripted.Reply{Status: 429, RetryAfter: "120"}, func(r *rig) { next[Retrying](r) }, nil, nil},
		"retrying a cut reply": {scripted.Reply{Text: "Primo passo", Cut: true}, func(r *rig) { next[Retrying](r) }, nil, list("Primo passo")},
		"asking":               {calls(run("touch a"), write("a", "x")), func(r *rig) { r.asks(AskCommand) }, list(Skipped, Skipped), list("never ran")},
		"running": {
			calls(grep("x"), run("echo begun; sleep 300"), write("a", "x")), func(r *rig) { next[ToolOutput](r) },
			list(Succeeded, Cut, Skipped), list("begun", "stopped this command", "never ran"),
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, `reasoning = ["low"]`)
			r.allow("echo", "sleep")
			r.will(c.reply)
			r.otherwise(func(scripted.Request) scripted.Reply { return stalls("") })
			r.send("Go")
			c.reach(r)
			r.must(r.Stop())
			r.ends(Interrupted)
			equal(t, r.outcomes(), c.outcomes)
			equal(t, r.view().Status.Question, nil)

			r.turn("And now?")
			has(t, r.heard(), append(c.told, "The user stopped your last turn")...)
			equal(t, r.file("a"), absent)
		})
	}
}

func TestStopAndQuittingEndAGrandchildThatIgnoresTerm(t *testing.T) {
	for name, end := range map[string]func(*rig){"stop": func(r *rig) { r.must(r.Stop()) }, "quit": (*rig).restart} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.put("stubborn.sh", `echo $$ > child; bash -c 'trap "" TERM; echo $$ > grandchild; echo ready; exec sleep 300' & wait`)
			r.allow("./stubborn.sh")
			r.will(calls(run("./stubborn.sh")))
			r.send("Go")
			next[ToolOutput](r)
			end(r)
			r.gone("child")
			r.gone("grandchild")
		})
	}
}

func TestAfterACrashTheModelIsToldWhatIsUnknown(t *testing.T) {
	r := newRig(t)
	r.allow("sleep")
	r.will(calls(scripted.Tool("shell", "command", "sleep 200", "background", true), run("sleep 300"), write("a", "x")))
	r.send("Go")
	next[ToolFinished](r)
	next[ToolStarted](r)
	r.crash()
	equal(t, describe(r.view().Items)[2:], list("tool shell unknown", "tool write skipped", "ending interrupted"))
	equal(t, len(r.view().Status.Jobs), 0)
	r.Read(func(s *State) { equal(t, s.Snapshots(Scope{})[0].Uncovered[0].Path, "./") })
	r.turn("What happened?")
	has(t, r.heard(), "outcome is unknown", "never ran", "Job 1 (sleep 200) was ended")
}

func TestALongCommandBecomesAJobThatTheModelCanWaitOn(t *testing.T) {
	r := newRig(t)
	r.host.Patience = 300 * time.Millisecond
	r.put("serve.sh", "echo pronto; until [ -e go ]; do sleep 0.01; done; echo finito; exit 3")
	r.allow("./serve.sh")
	r.turn("Start", calls(run("./serve.sh")))
	has(t, r.lastResult(), "job 1")
	equal(t, r.view().Status.Jobs[0].Command, "./serve.sh")

	r.put("go", "")
	equal(t, *next[JobEnded](r).Exit, 3)
	facts := r.turn("And?", calls(scripted.Tool("job", "job", 1, "seconds", 5))).Facts
	has(t, r.heard(), "pronto", "finito", "Job 1 (./serve.sh) has ended")
	equal(t, *facts.LastRun.Exit, 3)
}

func TestAJobOutlivesStopButNotItsOwnEndOrQuitting(t *testing.T) {
	r := newRig(t)
	r.host.Patience = 50 * time.Millisecond
	r.put("serve.sh", `echo $$ > "$1"; echo pronto; exec sleep 300`)
	r.allow("./serve.sh")
	r.will(calls(run("./serve.sh one"), run("./serve.sh two"), run("./serve.sh three")), stalls("Busy"))
	r.send("Start")
	r.shown("Busy")
	r.queue("later")
	r.must(r.Stop())
	r.ends(Interrupted)
	equal(t, len(r.view().Status.Jobs), 3)
	for job := range 3 {
		eventually(t, "the job spoke", func() bool { output, _ := r.JobOutput(job + 1); return output == "pronto\n" })
	}

	r.must(r.StopJob(1))
	r.gone("one")
	r.turn("Stop the second", calls(scripted.Tool("job", "job", 2, "stop", true)))
	r.gone("two")
	r.restart()
	r.gone("three")
	r.refuses(r.StopJob(3), agent.NoJob)
}

func TestACommandsResultIsCappedAndSaysThatThereIsNoInput(t *testing.T) {
	r := newRig(t)
	r.put("flood.sh", "yes 'però, a line of output' | head -c 5000000; echo FINE")
	r.put("ask.sh", "read -r name")
	r.allow("./flood.sh", "./ask.sh")
	r.turn("Flood", calls(run("./flood.sh")))
	equal(t, len(r.lastResult()) <= 32_000, true)
	has(t, r.lastResult(), "FINE", "Exit status 0")
	r.turn("Ask", calls(run("./ask.sh")))
	has(t, r.lastResult(), "no interactive input")
}

func TestAMessageSentRightAfterStopRunsAlone(t *testing.T) {
	r := newRig(t)
	r.will(stalls("Busy"), says("Here."))
	r.send("One")
	r.shown("Busy")
	r.must(r.Stop())
	r.send("Two")
	r.ends(Interrupted)
	r.ends(Done)
}

func TestATerminalEndsOnlyItsOwnJobsAndAnswersOnlyItsOwnQuestions(t *testing.T) {
	r := newRig(t)
	r.allow("sleep")
	job := calls(scripted.Tool("shell", "command", "sleep 300", "background", true))
	r.terms.Terminal = "mine"
	r.turn("Mine", job)
	r.terms.Terminal = ""
	r.will(job, calls(run("true")))
	r.send("A window's")
	question := r.asks(AskCommand)
	r.must(r.Unattended(question.ID, "mine"))
	r.Leave("mine")
	equal(t, next[JobEnded](r).Job, 1)
	equal(t, list(r.view().Status.Question.ID, r.view().Status.Jobs[0].Command), list(question.ID, "sleep 300"))
}
