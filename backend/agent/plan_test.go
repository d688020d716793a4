package agent_test

import (
	"os"
	"path/filepath"
	"testing"

	"kosmo/backend/agent"
	. "kosmo/backend/conversation"
	"kosmo/backend/plan"
	"kosmo/backend/scripted"
)

func step(title string, files []string, evidence ...string) PlanStep {
	return PlanStep{Title: title, Files: files, Evidence: evidence}
}

func propose(steps ...PlanStep) scripted.Call {
	return scripted.Tool("propose_plan", "title", "Store cents", "steps", steps)
}

func mark(number int, status string) scripted.Call {
	return scripted.Tool("step", "number", number, "status", status)
}

// proposes runs a turn in Plan that makes some calls, one by one, and proposes these steps.
func (r *rig) proposes(looks []scripted.Call, steps ...PlanStep) {
	r.t.Helper()
	r.must(r.SetMode(Planning))
	for _, look := range looks {
		r.will(calls(look))
	}
	r.will(calls(propose(steps...)))
	r.send("Plan it")
	r.ends(Done)
}

// approves approves the latest revision, after which the model gives these replies and a last word.
func (r *rig) approves(replies ...scripted.Reply) {
	r.t.Helper()
	r.will(append(replies, says("Done."))...)
	r.must(r.Approve(r.plan().Number, r.terms))
}

func (r *rig) plan() *Plan { return r.view().Status.Plan }

func (r *rig) statuses() map[string]Freshness {
	r.Check(r.t.Context())
	statuses := map[string]Freshness{}
	for _, e := range r.plan().Evidence {
		statuses[e.Ref] = e.Status
	}
	return statuses
}

// centsRig has a proposed plan: step 1 makes money.go, and step 2 changes db.go in the light of schema.sql.
func centsRig(t *testing.T) *rig {
	r := newRig(t)
	r.put("db.go", "var amount float64\n")
	r.put("schema.sql", "amount NUMERIC(12,2)\n")
	r.proposes(list(read("db.go"), read("schema.sql")), step("Add Money", list("money.go")), step("Migrate", list("db.go"), "schema.sql"))
	return r
}

var migrate = edit("db.go", "float64", "int64")

func TestAPlanIsProposedApprovedAndCarriedOut(t *testing.T) {
	r := centsRig(t)
	equal(t, seen[PlanProposed](r)[0].Number, 1)
	equal(t, r.Summary().Standing, AwaitsApproval)
	r.restart()

	r.approves(calls(mark(1, "started"), write("money.go", "type Money int64\n"), edit("money.go", "Money", "Cents"), mark(1, "done")),
		calls(mark(2, "started"), migrate, mark(2, "done")))
	r.ends(Done)
	has(t, r.heard(), "approved revision 1", plan.Text(r.plan().Draft), "now Agent")
	equal(t, list(r.plan().Progress, list(StepDone, StepDone))[0], list(StepDone, StepDone))
	equal(t, r.plan().Phase, Finished)
	equal(t, len(seen[EvidenceChanged](r)), 0)

	r.put("schema.sql", "changed")
	r.turn("Something else", calls(write("unlisted.go", "x")))
	r.refuses(r.Approve(1, r.terms), agent.PlanOver)
}

func TestProposingEndsTheTurnAndPausesTheQueue(t *testing.T) {
	r := newRig(t)
	r.must(r.SetMode(Planning))
	release := make(chan struct{})
	r.will(scripted.Reply{Hold: release, Calls: list(propose(step("One", list("a"))), grep("late"))})
	r.send("Plan it")
	r.queue("I approve revision 1")
	close(release)
	r.ends(Done)
	equal(t, r.outcomes(), list(Succeeded, Skipped))
	equal(t, r.view().Status.Paused, true)

	r.will(says("The plan is approved."))
	r.must(r.Resume(r.terms))
	r.ends(Done)
	r.must(r.SetMode(Agent))
	r.turn("Go", calls(mark(1, "done"), propose(step("Other", nil))))
	equal(t, r.outcomes()[2:], list(Errored, Refused))
	equal(t, list(r.plan().Phase), list(Proposed))
}

func TestAMalformedPlanComesBackWithWhatToFix(t *testing.T) {
	r := newRig(t)
	r.put("src/a.go", "")
	r.must(r.SetMode(Planning))
	r.turn("Plan it", calls(propose()), calls(propose(step("", list("src")), step("Two", list("*.go")))),
		calls(scripted.Tool("propose_plan", "title", "T", "steps", "soon")))
	has(t, r.heard(), "Step 1 needs a title", "src is a folder", "Step 2: *.go is a pattern")
	equal(t, r.outcomes(), list(Errored, Errored, Errored))
	equal(t, r.plan(), nil)
	r.refuses(r.Approve(1, r.terms), agent.NoRevision)
}

func TestApprovalNamesOneExactRevision(t *testing.T) {
	r := centsRig(t)
	release := make(chan struct{})
	r.will(scripted.Reply{Text: "Thinking", Hold: release}, calls(propose(step("Log out", list("./logout.go")))))
	r.send("Feedback")
	r.shown("Thinking")
	r.refuses(r.Approve(1, r.terms), agent.Busy)
	r.must(r.Send("cover logout too", true, r.terms))
	close(release)
	r.ends(Done)
	equal(t, r.view().Status.Mode, Planning)
	r.refuses(r.Approve(1, r.terms), agent.Superseded)
	r.refuses(r.EditPlan(t.Context(), 1, r.plan().Draft), agent.Superseded)

	r.will(says("Done."))
	results := make(chan error)
	for range 2 {
		go func() { results <- r.Approve(2, r.terms) }()
	}
	if first, second := <-results, <-results; (first == nil) == (second == nil) {
		t.Fatalf("two approvals gave %v and %v", first, second)
	}
	r.ends(Done)
	equal(t, r.plan().Steps[0].Files, list("logout.go"))
}

func TestTheUsersEditIsANewRevisionThatKeepsFinishedSteps(t *testing.T) {
	r := centsRig(t)
	r.approves(calls(write("money.go", "x"), mark(1, "done")))
	r.ends(Done)

	draft := Draft{Title: "Mine", Steps: list(step("Test first", list("db_test.go")), step("Add Money", list("money.go")))}
	r.refuses(r.EditPlan(t.Context(), 1, Draft{Title: "Empty"}), plan.NoSteps)
	r.must(r.EditPlan(t.Context(), 1, draft))
	equal(t, list(r.plan().Number, len(r.plan().Steps)), list(2, 2))
	equal(t, r.plan().Progress, list(StepPending, StepDone))
	equal(t, list(string(r.plan().Phase), string(r.view().Status.Mode)), list("proposed", "plan"))
	r.Read(func(s *State) {
		equal(t, list(s.Revision(1).Title, string(s.Revision(1).Phase)), list("Store cents", "superseded"))
	})

	r.turn("Thoughts?")
	has(t, r.heard(), "The user edited the plan", "Test first")
}

func TestApprovalGrantsNoCommand(t *testing.T) {
	r := centsRig(t)
	r.approves(calls(run("true")))
	r.choose(r.asks(AskCommand), Deny)
	r.ends(Done)
}

func TestAWriteOutsideThePlanAsksForTheFileOrItsFolder(t *testing.T) {
	r := centsRig(t)
	r.approves(calls(write("a", "1"), write("a", "2"), write("a", "3"), write("docs/b", "1"), write("docs/deep/c", "1"), write("docsx/d", "1")))
	for _, choice := range list(Once, ThisFile, ThisFolder, Deny) {
		question := r.asks(AskAccess)
		equal(t, question.Access.Reason, OutsidePlan)
		r.choose(question, choice)
	}
	r.ends(Done)
	equal(t, list(r.file("a"), r.file("docs/deep/c"), r.file("docsx/d")), list("3", "1", absent))
}

func TestDroppingThePlanEndsTheChecksAndTheHeldCallDoesNotRun(t *testing.T) {
	r := centsRig(t)
	r.put("schema.sql", "changed")
	r.will(calls(migrate))
	r.must(r.Approve(1, r.terms))
	r.asks(AskEvidence)
	r.must(r.DropPlan(1))
	r.ends(Interrupted)
	equal(t, list(r.file("db.go"), string(r.Summary().Standing)), list("var amount float64\n", ""))

	r.turn("Just do it", calls(migrate))
	has(t, r.heard(), "dropped the plan")
	equal(t, r.file("db.go"), "var amount int64\n")
}

func TestEachKindOfEvidenceHasTheRightStatus(t *testing.T) {
	r := newRig(t)
	for _, name := range list("same", "touched", "changed", "stale", "deleted", "unread", "listed") {
		r.put(name, "one\n")
	}
	r.put("code/a.go", "x.Amount\nother\ny.Amount\n")
	r.must(r.SetMode(Planning))
	r.turn("Look", calls(grep(`\.Amount`)), calls(grep("Total")), calls(read("same"), read("touched"), read("changed"), read("stale"), read("deleted")))
	r.put("stale", "two\n")
	r.proposes(nil, step("One", list("listed", "new", "appears"), "same:1", "touched", "changed", "stale", "deleted", "unread", "[E1]", "E2", "E99"))
	has(t, r.lastResult(), "stale is stale", "unread is missing")

	r.put("touched", "two\n")
	r.put("touched", "one\n")
	r.put("changed", "two\n")
	r.put("appears", "")
	r.must(os.Remove(filepath.Join(r.project, "deleted")))
	r.put("code/a.go", "moved\ny.Amount\nx.Amount\n")
	r.put("elsewhere/b.go", "Total\n")
	r.restart()
	equal(t, r.statuses(), map[string]Freshness{
		"same": Fresh, "touched": Fresh, "listed": Fresh, "new": Fresh, "E1": Fresh,
		"changed": Changed, "appears": Changed, "E2": Changed, "stale": Stale, "deleted": Missing, "unread": Missing, "E99": Missing,
	})
	for _, ref := range list("changed", "stale") {
		opened, err := r.Evidence(t.Context(), 1, ref)
		r.must(err)
		equal(t, opened.Seen, "one\n")
		has(t, opened.Diff.Hunks, "-one", "+two")
	}
	r.approves()
	r.ends(Done)
}

func TestASecretCitedAsEvidenceReachesNeitherTheModelNorTheStore(t *testing.T) {
	r := newRig(t)
	r.put(".env", "TOKEN=finto-4821\n")
	r.proposes(nil, step("One", list("a"), ".env"), step("Two", list(".env")))
	r.put(".env", "TOKEN=finto-9999\n")
	r.approves(calls(write("a", "x")))
	question := r.asks(AskEvidence)
	equal(t, question.Evidence[0].Diff, nil)
	r.choose(question, Continue)
	r.ends(Done)
	lacks(t, r.heard(), "finto")
	opened, err := r.Evidence(t.Context(), 1, ".env")
	r.must(err)
	equal(t, opened.Seen, "")
}

func TestStepsOfTheSameNameCarryOverOneForOne(t *testing.T) {
	r := newRig(t)
	steps := list(step("A", list("a")), step("Run tests", nil), step("B", list("b")), step("Run tests", nil))
	r.proposes(nil, steps...)
	r.put("b", "in the way")
	r.approves(calls(mark(2, "done"), write("b", "x")))
	r.choose(r.asks(AskEvidence), Skip)
	r.ends(Done)
	r.proposes(nil, steps...)
	r.restart()
	equal(t, r.plan().Progress, list(StepPending, StepDone, StepSkipped, StepPending))
}
