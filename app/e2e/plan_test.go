//go:build e2e

package e2e

import (
	"testing"

	"kosmo/backend/scripted"
)

const heldTitle = "Step 1 is on hold: its evidence changed"

func proposes(steps ...object) scripted.Reply {
	return calls("", scripted.Tool("propose_plan", "title", "Round to the nearest cent", "steps", steps))
}

func planStep(title, file string, evidence ...string) object {
	return object{"title": title, "files": []string{file}, "evidence": append([]string{}, evidence...)}
}

func marks(step int, status string) scripted.Call {
	return scripted.Tool("step", "number", step, "status", status)
}

func readsTax() scripted.Reply {
	return calls("", scripted.Tool("read", "path", "tax.go"), scripted.Tool("read", "path", "tax_test.go"))
}

func roundTax() object { return planStep("Round the tax", "tax.go", "tax_test.go") }

// plan asks for a plan, and gives the panel that shows its first revision.
func (w *window) plan(request string) element {
	w.t.Helper()
	w.find("radio", "Plan").click()
	w.find("radio", "Plan").satisfies("it.checked")
	w.say(request)
	panel := w.find("region", "Plan")
	panel.shows("Awaits approval", "Revision 1")
	return panel
}

// changeTest edits the project's test from outside Kosmo.
func (d *desk) changeTest() {
	d.write("invoice/tax_test.go", d.read("invoice/tax_test.go")+"// Refunds round the other way.\n")
}

func TestChangedEvidenceHoldsAStepUntilItIsRevalidated(t *testing.T) {
	proceed := make(chan struct{})
	d := newDesk(t, scripted.Replies(
		readsTax(),
		proposes(roundTax(), planStep("Note the change", "NOTES.md")),
		scripted.Reply{Text: "Starting.", Hold: proceed, Calls: []scripted.Call{marks(1, "started"), fixTax()}},
		calls("", fixTax(), marks(1, "done"), scripted.Tool("write", "path", "NOTES.md", "content", "Tax rounds.\n"), marks(2, "done")),
		says("Both steps are done."),
	))
	before := d.read("invoice/tax.go")
	w := d.open(d.project)
	panel := w.plan("Fix the rounding")
	panel.shows("1. Round the tax", "tax.go fresh", "tax_test.go fresh", "2. Note the change", "NOTES.md does not exist yet")
	panel.find("button", "Approve").click()
	w.transcript().shows("Plan, revision 1 · 2 steps · 3 pieces of evidence", "You approved revision 1", "Starting.")
	w.find("radio", "Agent").satisfies("it.checked")

	d.changeTest()
	panel.find("button", "tax_test.go changed").click()
	panel.shows("+ // Refunds round the other way.", "What Kosmo saw", "func TestTax")
	close(proceed)

	card := w.find("region", heldTitle)
	card.shows("tax_test.go has changed", "has not gone ahead with tax.go", "+ // Refunds round the other way.")
	panel.shows("1. Round the tax held")
	if d.read("invoice/tax.go") != before {
		t.Error("the held edit ran")
	}
	card.find("button", "Still valid, continue").click()

	w.transcript().shows("You confirmed that step 1 is still valid", "Edited tax.go", "Both steps are done.")
	panel.shows("Finished", "1. Round the tax done", "tax.go written by this plan", "tax_test.go fresh", "2. Note the change done")
	contains(t, "the request after the hold", string(d.request(4).Body), "Refunds round the other way.")
	contains(t, "tax.go", d.read("invoice/tax.go"), "(cents*percent + 50) / 100")
}

func TestFeedbackAndTheUsersEditEachMakeARevision(t *testing.T) {
	d := newDesk(t, scripted.Replies(
		readsTax(),
		proposes(roundTax()),
		proposes(roundTax(), planStep("Note the change", "NOTES.md")),
		says("On it."),
	))
	w := d.open(d.project)
	panel := w.plan("Fix the rounding")
	w.idle()
	w.say("Write it down too")
	panel.find("button", "Changes since revision 1").click()
	panel.shows("Revision 2 of 2", "+ 2. Note the change")

	panel.find("button", "Edit the plan").click()
	panel.find("button", "Add a step").click()
	panel.find("region", "Step 3").find("textbox", "Files to change").click()
	w.keys("refund.go")
	panel.find("button", "Save as revision 3").click()
	panel.shows("Step 3 needs a title.")
	panel.find("region", "Step 3").find("textbox", "Title of the step").click()
	w.keys("Round refunds")
	panel.find("region", "Step 3").find("button", "Move up").click()
	panel.find("button", "Save as revision 3").click()
	panel.find("region", "2. Round refunds").shows("refund.go does not exist yet")
	w.transcript().shows("revision 1", "Superseded", "revision 2", "Superseded", "revision 3 · your edit", "Awaits approval")

	w.find("button", "Plan, revision 1").click()
	panel.shows("Superseded", "Revision 1 of 3")
	w.find("button", "Approve").gone()
	panel.find("button", "Show the latest").click()
	panel.find("button", "Approve").click()
	w.transcript().shows("You approved revision 3", "On it.")
	contains(t, "the first request of the work", string(d.request(4).Body), "2. Round refunds")
}

func TestAHoldIsClearedFromThePanelAfterStop(t *testing.T) {
	d := newDesk(t, scripted.Replies(
		readsTax(),
		proposes(roundTax(), planStep("Explain the rounding", "tax.go")),
		calls("", marks(1, "started"), fixTax()),
		says("I left the rounding alone."),
	))
	before := d.read("invoice/tax.go")
	w := d.open(d.project)
	panel := w.plan("Fix the rounding")
	d.changeTest()
	panel.shows("1 piece of evidence is not fresh")
	panel.find("button", "Approve").click()
	w.find("region", heldTitle).exists()
	w.find("button", "Stop").click()
	w.transcript().shows("Interrupted")

	hold := panel.find("region", heldTitle)
	hold.shows("Refunds round the other way.", "step 2 changes some of the same files")
	hold.find("button", "Skip this step").click()
	w.transcript().shows("You skipped step 1", "I left the rounding alone.")
	w.transcript().satisfies("it.scrollHeight - it.scrollTop - it.clientHeight < 5") // it still follows, though the card left
	panel.shows("1. Round the tax skipped")
	if d.read("invoice/tax.go") != before {
		t.Error("the skipped step's edit ran")
	}

	panel.find("button", "Drop the plan").click()
	w.find("alertdialog", "Drop this plan?").find("button", "Drop the plan").click()
	w.transcript().shows("Dropped", "You dropped the plan")
}
