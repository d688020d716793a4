package agent_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kosmo/backend/agent"
	. "kosmo/backend/conversation"
	"kosmo/backend/scripted"
)

const widened = "amount NUMERIC(14,4)\n"

func refs(question Question) (refs []string) {
	for _, finding := range question.Evidence {
		refs = append(refs, finding.Ref)
	}
	return refs
}

func (r *rig) git(args ...string) {
	r.t.Helper()
	git := exec.Command("git", args...)
	git.Dir, git.Env = r.project, r.env
	if output, err := git.CombinedOutput(); err != nil {
		r.t.Fatalf("git %v: %v\n%s", args, err, output)
	}
}

func (r *rig) commitAll() {
	r.env = append(r.env, "GIT_AUTHOR_NAME=t", "GIT_AUTHOR_EMAIL=t@example.com", "GIT_COMMITTER_NAME=t", "GIT_COMMITTER_EMAIL=t@example.com")
	r.git("init", "-q", "-b", "main")
	r.git("add", ".")
	r.git("commit", "-qm", "Commit")
}

func TestChangedEvidenceHoldsOnlyTheStepThatCitesIt(t *testing.T) {
	r := centsRig(t)
	r.put("schema.sql", widened)
	r.approves(calls(write("money.go", "x")), calls(migrate, mark(2, "done")), calls(migrate))
	question := r.asks(AskEvidence)
	equal(t, list(question.Step, len(question.Evidence)), list(2, 1))
	equal(t, question.Choices, list(Revise, Continue, Skip))
	has(t, question.Evidence[0].Diff.Hunks, "-amount NUMERIC(12,2)", "+amount NUMERIC(14,4)")
	equal(t, r.plan().Progress, list(StepPending, StepHeld))
	equal(t, list(r.file("money.go"), r.file("db.go")), list("x", "var amount float64\n"))

	r.choose(question, Continue)
	r.ends(Done)
	equal(t, r.outcomes()[3:], list(Succeeded, Held, Skipped, Succeeded))
	requests := r.server.Requests()
	has(t, requests[len(requests)-2].Last().Text, "+amount NUMERIC(14,4)", "still valid")
	equal(t, r.file("db.go"), "var amount int64\n")
}

func TestContinueAcceptsExactlyTheVersionShown(t *testing.T) {
	r := centsRig(t)
	r.put("schema.sql", widened)
	r.approves(calls(migrate), calls(migrate))
	first := r.asks(AskEvidence)
	r.put("schema.sql", "amount TEXT\n")
	r.choose(first, Continue)
	second := r.asks(AskEvidence)
	has(t, second.Evidence[0].Diff.Hunks, "-amount NUMERIC(14,4)", "+amount TEXT")
	r.choose(second, Skip)
	r.ends(Done)
	equal(t, r.plan().Progress, list(StepPending, StepSkipped))
	equal(t, r.file("db.go"), "var amount float64\n")
}

func TestReviseGoesBackToPlanAndTheNewRevisionNeedsApproval(t *testing.T) {
	r := centsRig(t)
	r.allow("true")
	r.put("schema.sql", widened)
	r.will(calls(write("money.go", "x"), mark(1, "done"), migrate), calls(migrate, run("true"), read("schema.sql")),
		calls(propose(step("Add Money", list("money.go")), step("Migrate wider", list("db.go"), "schema.sql", "money.go"))))
	r.must(r.Approve(1, r.terms))
	r.choose(r.asks(AskEvidence), Revise)
	r.ends(Done)
	has(t, r.heard(), "+amount NUMERIC(14,4)", "now Plan")
	equal(t, r.outcomes()[5:], list(Held, Refused, Succeeded, Succeeded, Succeeded))
	equal(t, list(r.plan().Phase), list(Proposed))
	equal(t, r.plan().Progress, list(StepDone, StepPending))

	r.approves(calls(migrate))
	r.ends(Done)
}

func TestOnlyTheUserClearsAHold(t *testing.T) {
	r := centsRig(t)
	r.put("schema.sql", widened)
	r.will(calls(migrate), calls(mark(2, "done"), mark(2, "started"), migrate))
	r.must(r.Approve(1, r.terms))
	r.asks(AskEvidence)
	r.must(r.Send("It is fine, go on", true, r.terms))
	question := r.asks(AskEvidence)
	r.must(r.Stop())
	r.ends(Interrupted)
	r.refuses(r.Answer(question.ID, Continue, ""), agent.NoQuestion)
	r.crash()
	equal(t, r.plan().Progress, list(StepPending, StepHeld))
	equal(t, r.Summary().Standing, OnHold)

	r.will(calls(migrate), says("Done."))
	r.must(r.ResolveHold(r.plan().Hold.ID, Continue, r.terms))
	r.ends(Done)
	has(t, r.heard(), "+amount NUMERIC(14,4)")
	equal(t, r.file("db.go"), "var amount int64\n")
	r.refuses(r.ResolveHold(question.ID, Skip, r.terms), agent.NoQuestion)
}

func TestAStepWhoseEvidenceIsRestoredIsNoLongerHeld(t *testing.T) {
	r := centsRig(t)
	r.put("schema.sql", widened)
	r.will(calls(migrate))
	r.must(r.Approve(1, r.terms))
	r.must(r.Unattended(r.asks(AskEvidence).ID, ""))
	r.fails(agent.HeldUnattended)
	r.put("schema.sql", "amount NUMERIC(12,2)\n")
	r.turn("Go on", calls(migrate))
	equal(t, r.plan().Hold, nil)
}

func TestOneQuestionCoversAllThatHasChanged(t *testing.T) {
	r := newRig(t)
	var steps []PlanStep
	var work []scripted.Call
	for i := range 12 {
		name := fmt.Sprint("f", i)
		r.put(name, "old")
		steps, work = append(steps, step(name, list(name, "shared"))), append(work, read(name), edit(name, "new", "mine"))
	}
	r.proposes(nil, steps...)
	for i := range 12 {
		r.put(fmt.Sprint("f", i), "new")
	}
	r.approves(calls(work...), calls(work...))
	question := r.asks(AskEvidence)
	equal(t, list(len(question.Evidence), len(question.Sharing)), list(12, 11))
	r.choose(question, Continue)
	r.ends(Done)
	equal(t, r.file("f11"), "mine")
}

func TestACommandIsForTheStartedStepAndIsCheckedAgainAfterPermission(t *testing.T) {
	r := centsRig(t)
	r.allow("true")
	r.approves(calls(mark(2, "started"), run("touch ran")), calls(mark(1, "started"), run("true"), mark(1, "done"), run("true")))
	permission := r.asks(AskCommand)
	r.put("schema.sql", widened)
	r.choose(permission, Once)
	r.choose(r.asks(AskEvidence), Continue)
	next[ToolFinished](r)
	r.ends(Done)
	equal(t, r.file("ran"), absent)

	r.put("schema.sql", "again")
	r.will(calls(run("true")))
	r.send("With no step started")
	equal(t, r.asks(AskEvidence).Step, 2)
}

func TestBackgroundEvidenceOnlyWarns(t *testing.T) {
	r := newRig(t)
	r.put("README", "one")
	r.proposes(list(read("README")), PlanStep{Title: "One", Files: list("a"), Background: list("README")})
	r.put("README", "two")
	r.approves(calls(write("a", "x")))
	r.ends(Done)
	equal(t, r.statuses()["README"], Changed)
	equal(t, r.Summary().Standing, UnderWay)
}

func TestWhitespaceIsLabelledAndCanBeAcceptedForTheRestOfThePlan(t *testing.T) {
	r := centsRig(t)
	r.put("schema.sql", "amount  NUMERIC(12, 2)\r\n")
	r.approves(calls(migrate))
	question := r.asks(AskEvidence)
	equal(t, question.Evidence[0].Whitespace, true)
	r.choose(question, Whitespace)
	r.ends(Done)

	r.put("db.go", "\nvar amount   float64\n")
	r.turn("Go on", calls(read("db.go"), migrate))
	r.put("schema.sql", widened)
	r.will(calls(edit("db.go", "int64", "int")))
	r.send("And more")
	equal(t, refs(r.asks(AskEvidence)), list("schema.sql"))
}

// Step 1 lists db.go, and step 2 cites it, both as a file and through a search.
func TestWhoseChangeMovesTheBaseline(t *testing.T) {
	const format = "./rewrite.sh db.go"
	for name, c := range map[string]struct {
		change func(*rig)
		held   []string
	}{
		"an own edit":      {func(r *rig) { r.turn("Go", calls(migrate)) }, nil},
		"a formatter":      {func(r *rig) { r.turn("Go", calls(run(format))) }, nil},
		"an own commit":    {func(r *rig) { r.turn("Go", calls(run(format+" && git commit -qam Format"))) }, nil},
		"an unlisted file": {func(r *rig) { r.turn("Go", calls(run("./rewrite.sh schema.sql"))) }, list("schema.sql", "E3")},
		"a moved HEAD":     {func(r *rig) { r.turn("Go", calls(run("git checkout -q other"))) }, list("db.go", "E3")},
		"the user, after": {func(r *rig) {
			r.turn("Go", calls(migrate))
			r.put("db.go", "var amount int64\n// mine\n")
		}, list("db.go")},
		"the user, elsewhere in the search": {func(r *rig) {
			r.put("new.go", "amount")
			r.turn("Go", calls(migrate))
		}, list("E3")},
		"the user elsewhere, undone": {func(r *rig) {
			r.put("new.go", "amount")
			r.turn("Go", calls(migrate))
			r.must(os.Remove(filepath.Join(r.project, "new.go")))
		}, nil},
		"another conversation": {func(r *rig) {
			other := r.beside(r.project)
			r.will(calls(read("db.go")), calls(migrate), says("Done."))
			other.send("Go")
			other.ends(Done)
		}, list("db.go", "E3")},
		"another conversation, during a command": {func(r *rig) {
			r.will(calls(run("./await.sh int64")), calls(read("db.go")), calls(migrate), says("Done."), says("Done."))
			r.send("Go")
			next[ToolOutput](r)
			other := r.beside(r.project)
			other.send("Go")
			other.ends(Done)
			r.put("go", "")
			r.ends(Done)
		}, list("db.go", "E3")},
		"a job, during a command": {func(r *rig) {
			job := scripted.Tool("shell", "command", "./await.sh && "+format+" && touch done", "background", true)
			r.turn("Go", calls(job, run("touch go && ./await.sh '' done")))
		}, list("db.go", "E3")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.allow("./rewrite.sh", "./await.sh", "git", "touch")
			r.put("rewrite.sh", `echo "amoun"t rewritten > "$1"`)
			r.put("await.sh", `echo waiting; until [ -e "${2:-go}" ]; do sleep 0.01; done`)
			r.put("schema.sql", "amount NUMERIC\n")
			r.put("db.go", "var amount other\n")
			r.commitAll()
			r.git("branch", "other")
			r.put("db.go", "var amount float64\n")
			r.git("commit", "-qam", "Later")
			r.proposes(list(read("db.go"), read("schema.sql"), grep("amount")),
				step("Migrate", list("db.go")), step("Report", list("report"), "db.go", "schema.sql", "E3"))
			r.approves(calls(mark(1, "started")))
			r.ends(Done)

			c.change(r)
			r.will(calls(mark(1, "done"), write("report", "x")), says("Done."))
			r.send("Next")
			if c.held == nil {
				r.ends(Done)
				return
			}
			equal(t, refs(r.asks(AskEvidence)), c.held)
		})
	}
}

func TestOldCommandOutputIsStaleUntilItIsRunAgainAndCompared(t *testing.T) {
	r := newRig(t)
	r.allow("cat")
	r.put("status", "up to date\n")
	r.proposes(list(run("cat status")), step("One", list("a"), "E1"))
	equal(t, r.statuses()["E1"], Fresh)
	r.rewrite(func(events []Event) {
		for _, event := range events {
			if proposed, ok := event.Body.(PlanProposed); ok {
				proposed.Evidence[1].SeenAt = time.Now().Add(-CommandLife - time.Second)
			}
		}
	})
	r.terms.Allow = nil
	r.approves(calls(write("a", "x")))
	equal(t, r.asks(AskEvidence).Evidence[0].Status, Stale)
	r.must(r.Rerun("E1", r.terms))
	r.choose(r.asks(AskCommand), Always)
	r.ends(Done)
	equal(t, r.file("a"), "x")

	r.put("status", "behind\n")
	requests := len(r.server.Requests())
	r.must(r.Rerun("E1", r.terms))
	r.ends(Done)
	equal(t, len(r.server.Requests()), requests)
	opened, err := r.Evidence(t.Context(), 1, "E1")
	r.must(err)
	equal(t, opened.Status, Changed)
	has(t, opened.Diff.Hunks, "-up to date", "+behind")
	r.refuses(r.Rerun("a", r.terms), agent.NotACommand)
}

func TestCallingAStepDoneDoesNotFreeItsFiles(t *testing.T) {
	r := centsRig(t)
	r.put("schema.sql", widened)
	r.approves(calls(mark(1, "done"), mark(2, "done"), migrate))
	equal(t, r.asks(AskEvidence).Step, 2)
	equal(t, r.file("db.go"), "var amount float64\n")
}

func TestAHeldStepWhoseWorkHasBegunCannotBeMarkedDone(t *testing.T) {
	r := centsRig(t)
	r.approves(calls(migrate))
	r.ends(Done)
	r.put("schema.sql", widened)
	r.will(calls(edit("db.go", "int64", "int")))
	r.send("More")
	r.asks(AskEvidence)
	r.must(r.Stop())
	r.ends(Interrupted)
	r.turn("Finish", calls(mark(2, "done")))
	has(t, r.lastResult(), "only the user can clear")
	equal(t, r.plan().Progress[1], StepHeld)
}

func TestAStepWithNoFilesOrWithAnothersIsCheckedWhenCalledDone(t *testing.T) {
	for _, files := range list(nil, list("db.go")) {
		r := newRig(t)
		r.put("db.go", "var amount float64\n")
		r.put("schema.sql", "narrow\n")
		r.proposes(list(read("db.go"), read("schema.sql")), step("One", list("db.go")), step("Two", files, "schema.sql"))
		r.put("schema.sql", widened)
		r.approves(calls(mark(1, "started"), migrate, mark(1, "done"), mark(2, "done")))
		equal(t, r.asks(AskEvidence).Step, 2)
	}
}

func TestAPlanCanBeRevisedForADeletedFile(t *testing.T) {
	r := centsRig(t)
	r.must(os.Remove(filepath.Join(r.project, "db.go")))
	r.will(calls(write("db.go", "anew")), calls(propose(step("Make it again", list("db.go")))))
	r.must(r.Approve(1, r.terms))
	r.choose(r.asks(AskEvidence), Revise)
	r.ends(Done)
	r.approves(calls(write("db.go", "anew")))
	r.ends(Done)
	equal(t, r.file("db.go"), "anew")
}

func TestRunningAgainComparesAllTheOutputNotWhatWasShown(t *testing.T) {
	r := newRig(t, "context = 32000")
	r.allow("cat")
	r.put("long", strings.Repeat("a line\n", 9000)+"middle\n"+strings.Repeat("a line\n", 9000))
	r.must(r.SetMode(Planning))
	r.turn("Look", calls(run("cat long"), grep("x"), grep("y"), grep("z")))
	r.proposes(nil, step("One", nil, "E1"))
	for _, want := range list(Fresh, Changed) {
		r.must(r.Rerun("E1", r.terms))
		r.ends(Done)
		equal(t, r.statuses()["E1"], want)
		r.put("long", strings.Replace(r.file("long"), "middle", "muddle", 1))
	}
}
