//go:build e2e

package e2e

import (
	"testing"
	"time"

	"kosmo/app/e2e/rig"
	"kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/scripted"
	"kosmo/backend/store"
)

func (w *window) goHome() {
	w.t.Helper()
	w.sidebar().find("button", "Dashboard").click()
	w.find("heading", "Dashboard").exists()
}

// spent stores what a model cost some days ago. The app must not be running.
func (d *desk) spent(daysAgo int, used conversation.Used) {
	d.t.Helper()
	db, err := store.Open(d.path("kosmo"))
	rig.Must(d.t, err)
	event := conversation.Event{Time: time.Now().AddDate(0, 0, -daysAgo), Body: used}
	rig.Must(d.t, db.NewLog("deleted").Append([]conversation.Event{event}))
	rig.Must(d.t, db.Close())
}

func TestTheDashboardShowsWhatWaitsAndWhatWorks(t *testing.T) {
	d := newDesk(t, scripted.Replies(runs("go vet ./..."), stalls("Looking further")))
	w := d.open(d.project)
	w.say("Check the code")
	w.goHome()

	waiting, working := w.find("region", "Waiting for you"), w.find("region", "Working")
	waiting.shows("Check the code", "invoice", "Wants to run go vet ./...")
	w.sidebar().find("button", "Check the code").satisfies(`it.getAttribute("aria-description") === "Waiting for your answer"`)
	waiting.find("button", "Review").click()
	w.find("button", "Allow once").click()
	w.transcript().shows("Looking further")

	w.moveTo(0, 0, 900, 500)
	w.chord("d")
	waiting.shows("Nothing needs you")
	working.shows("Check the code", "invoice")
	w.find("radiogroup", "Mode").exists()
	waiting.satisfies(steady)
	waiting.satisfies("it.getBoundingClientRect().top > 46") // the widget has not scrolled it under the title bar
	working.find("button", "Stop").click()
	working.gone()
	w.find("region", "Projects").shows("invoice", "1 conversation")
	w.quit()

	w = d.open()
	w.find("region", "Projects").find("button", "invoice").click()
	w.transcript().shows("Looking further", "Interrupted")
}

func TestSpendingIsChartedAndAnUnknownPriceIsNotZero(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Four.")))
	dear := conversation.Spend{Usage: conversation.Usage{Input: 250_000, Cached: 750_000}, Dollars: 2.5}
	d.spent(1, conversation.Used{Model: "paid/large", Spend: dear})
	d.spent(3, conversation.Used{Model: "paid/large", Spend: dear})
	d.spent(20, conversation.Used{Model: "paid/old", Spend: dear})
	w := d.open()
	spending := w.find("region", "Spending, last 14 days")
	spending.shows("$5.00", "2M tokens", "75% from cache", "nothing used", "paid/large 2M tokens $5.00")

	w.say("Two and two?")
	spending.shows("at least $5.00", "price unknown", "paid/large", "m", "price unknown")
	spending.lacks("$0")

	const arrowLeft = "\ue012"
	spending.satisfies(`(it.querySelector(":checked").focus(), true)`)
	w.keys(arrowLeft)
	spending.shows(": 1M tokens · $2.50")
}

func TestTheWidgetIsTheSameChat(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Rome."), calls("", scripted.Tool("read", "path", "tax.go")), says("It rounds down.")))
	d.configure(d.model.Config(model.OpenAIChat) + `reasoning = ["off", "low", "high"]` + "\n")
	w := d.open(d.project)
	w.shows("What shall we do in invoice?")
	w.goHome()
	w.shows("No conversations yet")

	widget := w.find("region", "Chat")
	widget.find("button", "Reasoning: Auto").click()
	w.find("menuitemradio", "High").click()
	w.say("The capital of Italy?")
	widget.shows("No project", "Rome.")
	w.sidebar().find("region", "No project").shows("The capital of Italy?")
	if level := d.request(1).Level; level != model.High {
		t.Errorf("the level on the wire was %s, want high", level)
	}

	widget.find("button", "Project: No project").click()
	w.find("menuitem", "invoice").click()
	widget.find("button", "Project: invoice").exists()
	widget.lacks("Rome.")
	w.say("How is tax rounded?")
	widget.shows("Read tax.go", "It rounds down.")

	widget.find("button", "Expand").click()
	w.find("heading", "How is tax rounded?").exists()
	w.find("button", "Reasoning: High").exists()
	w.find("button", "Settings").click()
	w.find("radiogroup", "Reasoning of m").find("radio", "High").satisfies("it.checked")

	w.goHome()
	widget.shows("It rounds down.")
	widget.find("button", "New").click()
	widget.lacks("It rounds down.")
	w.composer().focused()
}
