//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"kosmo/backend/model"
	"kosmo/backend/scripted"
)

// openContext opens the context control, whose name holds a figure that changes.
func (w *window) openContext() element {
	w.t.Helper()
	const control = `it.querySelector('[aria-label^="Context: "]')`
	w.find("button", measure[string](w.element, control+".ariaLabel")).click()
	return w.find("dialog", "Context")
}

func TestCompactWaitsForATenthOfTheWindowAndLeavesAMarker(t *testing.T) {
	long := strings.Repeat("Tax is worked out in whole cents. ", 600)
	summarised := make(chan struct{})
	d := newDesk(t, scripted.Replies(
		says("Hello."), says(long+"First."), says(long+"Second."), says("Third."),
		scripted.Reply{Text: "They spoke of cents.", Hold: summarised},
		says("Still here."),
	))
	d.configure(d.model.Config(model.OpenAIChat) + "context = 40000\n")
	w := d.open(d.project)
	ask := func(question, answer string) {
		w.say(question)
		w.transcript().shows(answer)
		w.idle()
	}
	ask("Hi", "Hello.")
	context := w.openContext()
	context.shows("Instructions", "Messages", "40,000", "until the context is 10% full")
	context.find("button", "Compact").satisfies("it.disabled")
	w.keys(escape)
	context.gone()

	ask("Explain tax", "First.")
	ask("Again", "Second.")
	ask("And briefly", "Third.")
	w.openContext().find("button", "Compact").click()
	w.transcript().shows("Compacting earlier messages")
	w.say("Are you there?")
	w.find("region", "Queued messages").shows("Are you there?")
	close(summarised)

	w.transcript().shows("Third.", "Earlier messages compacted:", "Show summary", "Are you there?", "Still here.")
	w.transcript().lacks("They spoke of cents.")
	w.find("button", oneLine(measure[string](w.transcript(), `it.querySelector('[data-kind="summary"]').innerText`))).click()
	w.transcript().shows("Hide summary", "They spoke of cents.")
	if sent := string(d.request(6).Body); !strings.Contains(sent, "They spoke of cents.") || strings.Contains(sent, "First.") {
		t.Error("the request after Compact does not have the summary in place of the early messages")
	}
}
