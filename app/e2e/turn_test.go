//go:build e2e

package e2e

import (
	"testing"

	"kosmo/app/e2e/rig"
	"kosmo/backend/scripted"
)

// hangsUp waits for Kosmo to close a request's stream.
func hangsUp(t *testing.T, request scripted.Request) {
	t.Helper()
	rig.Until(t, func() error {
		select {
		case <-request.Done:
			return nil
		default:
			return rig.Expect(false, "the stream is still open")
		}
	})
}

func TestQueueAndSteer(t *testing.T) {
	release := make(chan struct{})
	d := newDesk(t, scripted.Replies(
		scripted.Reply{Text: "Looking at it.", Hold: release},
		says("Cents it is."),
		says("Docs are next."),
	))
	w := d.open(d.project)
	w.say("Fix the rounding")
	w.transcript().shows("Looking at it.")

	queue := w.find("region", "Queued messages")
	w.say("Use cents")
	w.say("Then the docs")
	queue.shows("Use cents", "Then the docs")
	queue.find("button", "Send to this turn").click()
	queue.shows("Use cents", "Joins this turn")
	close(release)

	w.transcript().shows("Looking at it.", "Use cents", "Sent to this turn", "Cents it is.", "Then the docs", "Docs are next.")
	queue.gone()
	contains(t, "the steered request", d.request(2).Last().Text, "Use cents")
	contains(t, "the queued request", d.request(3).Last().Text, "Then the docs")
}

func TestStopKeepsTheTextAndPausesTheQueue(t *testing.T) {
	for name, stop := range map[string]func(*window){
		"button": func(w *window) { w.find("button", "Stop").click() },
		"escape": func(w *window) { w.keys(escape) },
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, scripted.Replies(stalls("Half of an answer"), says("The other thing.")))
			w := d.open(d.project)
			w.say("Explain")
			w.transcript().shows("Half of an answer")
			w.say("And another thing")
			queue := w.find("region", "Queued messages")
			queue.shows("And another thing")

			stop(w)
			w.transcript().shows("Half of an answer", "Interrupted")
			hangsUp(t, d.request(1))
			queue.shows("The queue is paused")

			queue.find("button", "Resume").click()
			w.transcript().shows("Half of an answer", "Interrupted", "And another thing", "The other thing.")
			contains(t, "the stopped reply, as the model is told it", d.request(2).Messages[1].Text, "Half of an answer")
		})
	}
}

func TestAGrantSticksUntilItIsRevoked(t *testing.T) {
	d := newDesk(t, scripted.Replies(
		runs("go env GOOS"), runs("go env GOARCH"), says("Both ran."),
		runs("go env GOPATH"), says("Understood."),
	))
	w := d.open(d.project)
	w.say("What is this machine?")
	w.find("button", "Always allow go env *").click()
	w.transcript().shows("Ran go env GOOS exit 0", "Ran go env GOARCH exit 0", "Both ran.")

	w.find("button", "Settings").click()
	w.find("tab", "Permissions").click()
	w.find("tabpanel", "Permissions").shows("invoice", "go env *", "The whole family")
	w.find("button", "Revoke").click()
	w.shows("Every command asks first")

	w.sidebar().find("button", "What is this machine?").click()
	w.say("And its GOPATH?")
	w.find("textbox", "Reason for denying (optional)").click()
	w.keys("it is private")
	w.find("button", "Deny").click()
	w.transcript().shows("go env GOPATH not allowed", "Understood.")
	contains(t, "the denial", d.request(5).Last().Text, "it is private")
}

func TestAPermissionCardLeavesTheKeyboardAlone(t *testing.T) {
	release := make(chan struct{})
	asks := runs("echo ran > ran.txt")
	asks.Text, asks.Hold = "One moment.", release
	d := newDesk(t, scripted.Replies(asks, says("It ran."), says("Noted.")))
	w := d.open(d.project)
	w.say("Run it")
	w.transcript().shows("One moment.")

	w.keys("typed before, ")
	close(release)
	allow := w.find("button", "Allow once")
	allow.satisfies("!it.disabled")
	w.keys("1 yes y")
	w.composer().holds("typed before, 1 yes y")
	w.composer().focused()

	w.keys(enter)
	w.find("region", "Queued messages").shows("typed before, 1 yes y")
	allow.exists()
	if d.read("invoice/ran.txt") != "" {
		t.Fatal("typing answered the question")
	}

	w.chord("1")
	w.transcript().shows("exit 0", "It ran.", "Noted.")
	contains(t, "ran.txt", d.read("invoice/ran.txt"), "ran")
}
