package agent_test

import (
	"testing"

	"kosmo/backend/agent"
	. "kosmo/backend/conversation"
	"kosmo/backend/scripted"
	"kosmo/backend/undo"
)

var edits, everything = undo.Selection{Edits: true}, undo.Selection{Edits: true, Commands: true}

func (r *rig) undoes(set int, selection undo.Selection) error {
	_, err := r.Undo(r.t.Context(), Scope{Set: set}, selection)
	return err
}

func (r *rig) rowOf(text string) int {
	for _, item := range r.view().Items {
		if item.Kind == UserItem && item.Text == text {
			return item.Index
		}
	}
	r.t.Fatalf("no row says %q", text)
	return 0
}

func TestUndoTakesBackOnlyKosmosChangesAndCanBeUndone(t *testing.T) {
	r := newRig(t)
	r.put("a.go", "one\n")
	r.put("gen.sh", "echo made > made.txt; echo more >> b.go")
	r.put("b.go", "b\n")
	r.allow("./gen.sh")
	r.turn("Work", calls(read("a.go")), calls(edit("a.go", "one", "two"), write("new/c.go", "c"), run("./gen.sh")))
	r.restart()
	r.put("dati.csv", "mine")
	files := func() []string {
		return list(r.file("a.go"), r.file("new/c.go"), r.file("made.txt"), r.file("b.go"), r.file("dati.csv"))
	}

	r.must(r.undoes(1, edits))
	equal(t, files(), list("one\n", absent, "made\n", "b\nmore\n", "mine"))
	r.must(r.undoes(1, everything))
	equal(t, files(), list("one\n", absent, absent, "b\n", "mine"))
	r.must(r.undoes(2, edits))
	equal(t, files(), list("two\n", "c", absent, "b\n", "mine"))

	r.turn("And now?")
	has(t, r.heard(), "The user undid changes", "made.txt")
}

func TestUndoNeverOverwritesTheUsersChangeOrRunsDuringATurn(t *testing.T) {
	r := newRig(t)
	r.will(calls(write("a.go", "kosmo's"), write("b.go", "kosmo's")), stalls("Busy"))
	r.send("Work")
	r.shown("Busy")
	r.refuses(r.undoes(1, edits), agent.Busy)
	r.crash()

	r.put("a.go", "mine")
	r.refuses(r.undoes(1, edits), undo.Conflict)
	equal(t, list(r.file("a.go"), r.file("b.go")), list("mine", "kosmo's"))
	r.must(r.undoes(1, undo.Selection{Edits: true, Only: list("b.go")}))
	equal(t, list(r.file("a.go"), r.file("b.go")), list("mine", absent))
}

func TestRewindGoesOnFromAnEarlierMessageWithOrWithoutItsFiles(t *testing.T) {
	for name, c := range map[string]struct {
		selection undo.Selection
		file      string
		told      string
	}{"with": {edits, "one", "undid changes"}, "without": {undo.Selection{}, "three", "left the files as they were"}} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, `reasoning = ["low"]`)
			r.turn("First", scripted.Reply{Reasoning: "Hm.", Calls: list(write("a", "one"))})
			r.turn("Second", calls(write("a", "two")))
			r.turn("Third", calls(write("a", "three")))
			from, to := r.rowOf("Second"), r.view().Total

			r.will(says("Afresh."))
			r.must(r.Rewind(t.Context(), from, c.selection, Message{Text: "Instead"}, r.terms))
			r.ends(Done)
			r.restart()
			r.turn("Next")
			has(t, r.heard(), "First", "Instead", "Afresh.", c.told)
			lacks(t, r.heard(), "Second", "Third")
			equal(t, r.lastRequest().Messages[1].Reasoning, "Hm.")
			equal(t, r.file("a"), c.file)
			equal(t, r.view().Status.Abandoned, list(Stretch{From: from, To: to}))
			r.refuses(r.Rewind(t.Context(), r.rowOf("Third"), edits, Message{Text: "No"}, r.terms), agent.CannotRewind)

			r.will(says("From the top."))
			r.must(r.Rewind(t.Context(), 0, undo.Selection{}, Message{Text: "Anew"}, r.terms))
			r.ends(Done)
			equal(t, len(r.lastRequest().Messages), 1)
			equal(t, len(r.view().Status.Abandoned), 1)
		})
	}
}

func TestARewindThatConflictsChangesNothing(t *testing.T) {
	r := newRig(t)
	r.turn("First", calls(write("a", "one")))
	r.put("a", "mine")
	r.refuses(r.Rewind(t.Context(), 0, edits, Message{Text: "Instead"}, r.terms), undo.Conflict)
	equal(t, r.view().Status.Abandoned, nil)
}

func TestARewindTakesBackCompactionsAndPlansButReusesNoRevisionsNumber(t *testing.T) {
	r := newRig(t, "context = 30000")
	r.talks(4, 1000)
	r.proposes(nil, step("One", list("a")))
	r.approves()
	r.ends(Done)
	r.will(says("Gist."))
	r.compacts()

	r.will(says("Back."))
	r.must(r.Rewind(t.Context(), r.rowOf("question-3"), undo.Selection{}, Message{Text: "Instead"}, r.terms))
	r.ends(Done)
	has(t, r.heard(), "answer-0", "answer-2")
	lacks(t, r.heard(), "Gist.", "approved")
	r.refuses(r.Approve(1, r.terms), agent.PlanOver)
	r.proposes(nil, step("Two", list("b")))
	equal(t, r.plan().Number, 2)
}

func TestARewindNeitherApprovesAgainNorKeepsTheModeOfAnApproval(t *testing.T) {
	r := centsRig(t)
	r.approves()
	r.ends(Done)
	r.turn("Under way")
	r.must(r.DropPlan(1))
	r.will(says("Back."))
	r.must(r.Rewind(t.Context(), r.rowOf("Under way"), undo.Selection{}, Message{Text: "Instead"}, r.terms))
	r.ends(Done)
	equal(t, r.plan().Phase, Proposed)

	r.will(calls(write("a", "x")), says("Done."))
	r.must(r.Rewind(t.Context(), 0, undo.Selection{}, Message{Text: "Plan it otherwise"}, r.terms))
	r.ends(Done)
	equal(t, r.file("a"), absent)
}

func TestARewindToASteerKeepsTheEditsBeforeIt(t *testing.T) {
	r := newRig(t)
	r.will(calls(write("early", "x"), run("true")), calls(write("late", "x")), says("Done."), says("Back."))
	r.send("Go")
	r.asks(AskCommand)
	r.must(r.Send("Steer", true, r.terms))
	r.ends(Done)
	r.must(r.Rewind(t.Context(), r.rowOf("Steer"), edits, Message{Text: "Instead"}, r.terms))
	r.ends(Done)
	equal(t, list(r.file("early"), r.file("late")), list("x", absent))
}
