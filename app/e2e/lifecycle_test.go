//go:build e2e

package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"kosmo/app/e2e/rig"
	"kosmo/backend/scripted"
	"kosmo/backend/service"
)

// stores waits for a method that takes the latest conversation's id, such as draft or events, to give the text.
func (d *desk) stores(method, text string) {
	d.t.Helper()
	var sidebar service.Sidebar
	d.call(&sidebar, "sidebar", 0)
	rig.Until(d.t, func() error {
		var stored json.RawMessage
		d.call(&stored, method, sidebar.Conversations[0].ID)
		return rig.Expect(strings.Contains(string(stored), text), "%s gives %s, want %q in it", method, stored, text)
	})
}

func TestEverythingIsBackAfterARestart(t *testing.T) {
	d := newDesk(t, scripted.Replies(
		calls("", scripted.Tool("read", "path", "tax.go")), calls("", fixTax()), says("Fixed."),
		says("Yes, it is."),
	))
	w := d.open(d.project)
	w.say("Fix the tax")
	w.transcript().shows("Fixed.")
	w.keys("bozza lunga")

	w.find("button", "New conversation").click()
	w.shows("What shall we do in invoice?")
	w.composer().holds("")
	w.say("Is it tested?")
	w.transcript().shows("Yes, it is.")
	w.idle()
	w.find("button", "Settings").click()
	w.sidebar().find("button", "Fix the tax").click()
	w.composer().holds("bozza lunga")
	w.quit()

	w = d.open()
	w.transcript().shows("Fix the tax", "Edited tax.go", "(cents*percent + 50) / 100", "Fixed.", "1 file changed")
	w.composer().holds("bozza lunga")
	w.sidebar().find("button", "Is it tested?").click()
	w.transcript().shows("Yes, it is.")
	w.composer().holds("")
}

func TestACrashIsAStop(t *testing.T) {
	d := newDesk(t, scripted.Replies(stalls("Half"), says("Going on.")))
	w := d.open(d.project)
	w.say("Explain")
	w.transcript().shows("Half")
	w.say("Queued behind it")
	w.find("region", "Queued messages").shows("Queued behind it")
	w.keys("not sent yet")
	d.stores("events", "Half")
	d.stores("draft", "not sent yet")
	rig.Must(t, w.process.Kill())
	w.process.Wait(t)

	w = d.open()
	w.transcript().shows("Explain", "Half", "Interrupted")
	w.composer().holds("not sent yet")
	w.find("region", "Queued messages").shows("The queue is paused", "Queued behind it")
	w.find("button", "Resume").click()
	w.transcript().shows("Interrupted", "Queued behind it", "Going on.")
}

func TestClosingDuringATurnAsksFirst(t *testing.T) {
	d := newDesk(t, scripted.Replies(stalls("Still going")))
	w := d.open(d.project)
	w.say("Take your time")
	w.transcript().shows("Still going")

	question := w.find("alertdialog", "Quit while Kosmo is working?")
	w.close()
	question.find("button", "Cancel").click()
	question.gone()
	w.find("button", "Stop").exists()

	w.close()
	question.find("button", "Cancel").focused()
	w.lastKeys("Tab", "Return") // Stop and quit
	w.exits()
	d.open().transcript().shows("Still going", "Interrupted")
}

func TestRenameAndDelete(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Hello.")))
	w := d.open(d.project)
	w.say("First words")
	w.transcript().shows("Hello.")

	w.find("button", "First words").hover()
	w.find("button", "Actions for First words").click()
	w.find("menuitem", "Rename").click()
	w.find("textbox", "Title").focused()
	w.keys("Greetings" + enter)
	w.find("heading", "Greetings").exists()

	question := w.find("alertdialog", "Delete “Greetings”?")
	answer := func(choice string) {
		w.find("button", "Greetings").hover()
		w.find("button", "Actions for Greetings").click()
		w.find("menuitem", "Delete").click()
		question.find("button", choice).click()
		question.gone()
	}
	answer("Cancel")
	w.transcript().shows("Hello.")
	answer("Delete")
	w.shows("No conversations yet")
	w.quit()

	w = d.open()
	w.shows("No conversations yet")
	w.lacks("Greetings")
}

func TestASecondLaunchRaisesTheFirst(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	w := d.open(d.project)
	w.shows("What shall we do in invoice?")

	w.minimise()
	d.run(d.desktop())
	w.inFront()

	d.run(d.kosmo(d.addProject("shop")))
	w.shows("What shall we do in shop?")
}

func TestATerminalRunAppearsInTheOpenWindow(t *testing.T) {
	release := make(chan struct{})
	d := newDesk(t, scripted.Replies(scripted.Reply{Text: "Seen in both places.", Hold: release}))
	w := d.open(d.project)
	w.shows("What shall we do in invoice?")

	terminal := rig.Start(t, d.kosmo("run", "From the terminal"))
	w.sidebar().find("button", "From the terminal").click()
	w.transcript().shows("From the terminal", "Seen in both places.")
	w.find("button", "Stop").exists()

	close(release)
	w.idle()
	if status := terminal.Wait(t); status != 0 {
		t.Errorf("kosmo run exited with %d", status)
	}
	contains(t, "its output", terminal.Stdout.String(), "Seen in both places.")
}
