//go:build e2e

package e2e

import (
	"net/http"
	"strings"
	"testing"

	"kosmo/backend/scripted"
)

func says(text string) scripted.Reply { return scripted.Reply{Text: text} }

// stalls is a reply that streams its text and then never ends.
func stalls(text string) scripted.Reply { return scripted.Reply{Text: text, Hold: make(chan struct{})} }

func calls(text string, tools ...scripted.Call) scripted.Reply {
	return scripted.Reply{Text: text, Calls: tools}
}

func runs(command string) scripted.Reply {
	return calls("", scripted.Tool("shell", "command", command))
}

func fixTax() scripted.Call {
	return scripted.Tool("edit", "path", "tax.go", "old", "cents * percent / 100", "new", "(cents*percent + 50) / 100")
}

func contains(t *testing.T, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%s is %q, want %q in it", what, got, want)
	}
}

func TestAgentFixesAFailingTest(t *testing.T) {
	d := newDesk(t, scripted.Replies(
		runs("go test ./..."),
		calls("One test fails.", scripted.Tool("read", "path", "tax.go"), scripted.Tool("read", "path", "tax_test.go")),
		calls("Tax rounds down.", fixTax()),
		runs("go test -count=1 ./..."),
		says("Tax now rounds to the **nearest** cent."),
	))
	w := d.open(d.project)
	w.say("Fix the failing test")

	card := w.find("region", "Run this command?")
	card.shows("in invoice", "go test ./...")
	card.find("button", "Allow once").click()
	card.shows("go test -count=1 ./...")
	w.transcript().shows("Ran go test ./... exit 1", "Read tax.go", "Read tax_test.go", "Edited tax.go",
		"return cents * percent / 100", "return (cents*percent + 50) / 100")
	card.find("button", "Allow once").click()

	w.transcript().shows("Tax now rounds to the nearest cent.", "1 file changed", "Last command go test -count=1 ./... exit 0")
	contains(t, "the first run's result", d.request(2).Last().Text, "Tax(999, 22) = 219, want 220")
	contains(t, "the second run's result", d.request(5).Last().Text, "ok  \tinvoice")
	contains(t, "tax.go", d.read("invoice/tax.go"), "(cents*percent + 50) / 100")

	w.find("button", "Read tax_test.go").click()
	w.transcript().shows("func TestTax(t *testing.T)")
}

func TestChatChangesAndRunsNothing(t *testing.T) {
	d := newDesk(t, scripted.Replies(
		calls("", scripted.Tool("read", "path", "tax.go")),
		calls("", fixTax(), scripted.Tool("shell", "command", "echo ran > ran.txt")),
		says("I can only read here."),
	))
	before := d.read("invoice/tax.go")
	w := d.open(d.project)
	w.find("radio", "Chat").click()
	w.find("radio", "Chat").satisfies("it.checked")
	w.say("Fix it anyway")

	w.transcript().shows("Read tax.go", "Edit tax.go not allowed", "Command echo ran > ran.txt", "I can only read here.")
	if d.read("invoice/tax.go") != before || d.read("invoice/ran.txt") != "" {
		t.Error("Chat changed the project")
	}
}

func TestAFailedTurnSaysWhyAndCanBeRetried(t *testing.T) {
	d := newDesk(t, scripted.Replies(
		scripted.Reply{Status: http.StatusUnauthorized, Error: "key expired"},
		says("Here now."),
	))
	w := d.open(d.project)
	w.say("Are you there?")
	w.transcript().shows("Are you there?", "did not accept the key", "key expired")

	w.find("button", "Retry").click()
	w.transcript().shows("Here now.")
	w.find("button", "Retry").gone()
	if retried := d.request(2); len(retried.Messages) != 1 || !strings.Contains(retried.Last().Text, "Are you there?") {
		t.Errorf("the retry sent %+v, want the one message again", retried.Messages)
	}
}
