//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"kosmo/app/e2e/rig"
	"kosmo/backend/scripted"
)

const roundedTax = "(cents*percent + 50) / 100"

func editsTax() scripted.Reply { return calls("", fixTax()) }

// wantFile checks a file of the project. One that does not exist counts as empty.
func (d *desk) wantFile(name, want string) {
	d.t.Helper()
	if got := d.read("invoice/" + name); got != want {
		d.t.Errorf("%s is %q, want %q", name, got, want)
	}
}

// installEditor gives the desk an editor that only notes its arguments, in the file "edited".
func (d *desk) installEditor() {
	d.write("bin/code", "#!/bin/sh\necho \"$@\" >> \"$HOME/edited\"\n")
	rig.Must(d.t, os.Chmod(d.path("bin/code"), 0o755))
}

func (d *desk) editorOpens(place string) {
	d.t.Helper()
	rig.Until(d.t, func() error {
		return rig.Expect(strings.Contains(d.read("edited"), place), "the editor opened %q, want %s", d.read("edited"), place)
	})
}

func (d *desk) lineOf(name, text string) int {
	before, _, _ := strings.Cut(d.read("invoice/"+name), text)
	return strings.Count(before, "\n") + 1
}

func TestATurnIsReviewedUndoneAndRestored(t *testing.T) {
	d := newDesk(t, scripted.Replies(readsTax(), editsTax(), runs("echo Tax rounds. > NOTES.md"), says("Done.")))
	d.installEditor()
	before := d.read("invoice/tax.go")
	w := d.open(d.project)
	w.say("Fix the rounding")
	w.find("button", "Changes +1 -1").click()
	panel := w.find("region", "Changes")
	panel.find("button", "Undo all").satisfies("it.disabled")
	w.find("button", "Allow once").click()
	w.find("button", "Changes +2 -1").exists()
	after, line := d.read("invoice/tax.go"), d.lineOf("tax.go", roundedTax)

	panel.find("button", "NOTES.md").click()
	panel.shows("2 files", "NOTES.md new +1", "Changed while a command ran.", "Tax rounds.", "tax.go", roundedTax)
	tax := panel.find("region", "tax.go")
	tax.find("button", fmt.Sprint("Line ", line)).click()
	tax.find("button", fmt.Sprint("Quote line ", line)).click()
	w.composer().satisfies(fmt.Sprintf("it.value.includes(%q)", fmt.Sprintf("tax.go:%d\n```diff\n+\treturn %s\n```", line, roundedTax)))
	tax.satisfies(`(getSelection().setBaseAndExtent(it.querySelector("[data-place]"), 2, it.querySelector("[data-kind=added]"), 3), true)`)
	tax.shows(fmt.Sprintf("Quote lines %d-%d", line-3, line))
	tax.find("button", "Open in editor").click()
	d.editorOpens(fmt.Sprint("tax.go:", line))

	w.transcript().find("button", "Undo this turn").click()
	dialog := w.find("dialog", "Undo this turn?")
	dialog.shows("Kosmo’s edits", "tax.go", "Changed while commands ran", "NOTES.md +1 delete", "1 file will be taken back.")
	dialog.find("checkbox", "Changed while commands ran").click()
	dialog.shows("2 files will be taken back.")
	dialog.find("button", "Undo the changes").click()
	w.transcript().shows("You undid the changes to 2 files")
	panel.shows("No changes")
	d.wantFile("tax.go", before)
	d.wantFile("NOTES.md", "")

	w.transcript().find("button", "Undo this undo").click()
	w.find("dialog", "Undo this undo?").find("button", "Undo the changes").click()
	w.find("button", "Changes +2 -1").exists()
	d.wantFile("tax.go", after)
	d.wantFile("NOTES.md", "Tax rounds.\n")

	tax.find("button", "Revert this file").click()
	w.find("dialog", "Revert this file?").find("button", "Undo the changes").click()
	tax.gone()
	d.wantFile("tax.go", before)
	d.wantFile("NOTES.md", "Tax rounds.\n")
}

func TestAConflictIsOverwrittenOnlyAtTheVersionThatTheUserPicked(t *testing.T) {
	d := newDesk(t, scripted.Replies(readsTax(),
		calls("", fixTax(), scripted.Tool("write", "path", "NOTES.md", "content", "Tax rounds.\n")), says("Done.")))
	before := d.read("invoice/tax.go")
	w := d.open(d.project)
	w.say("Fix the rounding")
	undo, dialog := w.transcript().find("button", "Undo this turn"), w.find("dialog", "Undo this turn?")
	confirm, overwrite := dialog.find("button", "Undo the changes"), dialog.find("checkbox", "Overwrite tax.go")
	undo.click()
	dialog.shows("2 files will be taken back.")

	d.write("invoice/tax.go", "mine\n")
	confirm.click()
	dialog.shows("Conflicts", "tax.go", "It has changed since", "tax.go changed after the preview", "1 file will be taken back.")
	d.wantFile("NOTES.md", "Tax rounds.\n")
	confirm.click()
	w.transcript().shows("You undid the changes to 1 file")
	d.wantFile("NOTES.md", "")
	d.wantFile("tax.go", "mine\n")

	undo.click()
	dialog.shows("No file will change.")
	overwrite.click()
	d.write("invoice/tax.go", "mine, again\n")
	confirm.click()
	dialog.shows("tax.go changed after the preview", "No file will change.")
	d.wantFile("tax.go", "mine, again\n")
	overwrite.click()
	confirm.click()
	dialog.gone()
	d.wantFile("tax.go", before)
}

func TestRewindTakesTheFilesBackAndSetsTheRestAside(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Hello."), readsTax(), editsTax(), says("It rounds now."), says("I only looked.")))
	before := d.read("invoice/tax.go")
	w := d.open(d.project)
	w.say("Fix the rounding")
	w.transcript().shows("Hello.", "No files edited")
	w.say("Go on")
	w.transcript().shows("It rounds now.", "1 file changed")

	edit, dialog := w.find("button", "Edit and go on from here"), w.find("dialog", "Go on from this message")
	edit.click()
	dialog.find("textbox", "Edited message").focused()
	w.keys(" on paper" + escape)
	dialog.gone()
	edit.click()
	dialog.find("textbox", "Edited message").holds("Fix the rounding on paper")
	dialog.shows("Kosmo’s edits", "tax.go", "1 file will be taken back.")
	dialog.find("button", "Send from here").click()

	w.transcript().shows("Set aside when you went back", "You undid the changes to 1 file", "Fix the rounding on paper", "I only looked.")
	w.transcript().lacks("It rounds now.")
	d.wantFile("tax.go", before)
	if asked := d.request(5); len(asked.Messages) != 1 {
		t.Errorf("the model was sent %+v, want the edited message alone", asked.Messages)
	}
	w.find("button", "Set aside when you went back · Show").exists()
	w.lookFor("rounds now").shows("It rounds now.")
	w.keys(enter)
	w.transcript().satisfies(`it.querySelector("[data-marked][data-aside]")?.innerText.includes("It rounds now.") === true`)
	w.transcript().shows("Hello.", "Go on", "It rounds now.", "I only looked.")
	w.transcript().satisfies(`it.querySelectorAll("[aria-label='Edit and go on from here']").length === 1`)
}

func TestUncommittedChangesSayWhatTheyCannotShow(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	w := d.open(d.project)
	w.find("button", "Changes").click()
	panel := w.find("region", "Changes")
	panel.find("button", "Show uncommitted changes").click()
	panel.shows("Not a git repository")

	d.run(d.command("git", "init", "--quiet"))
	d.write("invoice/.env", "PASSWORD=swordfish\n")
	for n := range 2000 {
		d.write(fmt.Sprintf("invoice/many/%04d.txt", n), "one line\n")
	}
	panel.find("button", "Look again").click()
	panel.find("button", ".env").click()
	panel.find("button", "many/0000.txt").click()
	panel.shows("2,004 files", ".env untracked secret", "may hold secrets", "one line")
	panel.lacks("swordfish")
	panel.satisfies(`it.querySelectorAll("section").length < 100`)
}

func TestAPlaceInAnAnswerOpens(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("See `long.go:300`, [the test](tax_test.go#L2) and `gone.go:1`.")))
	d.installEditor()
	d.write("invoice/long.go", strings.Repeat("// filler\n", 299)+"const needle = 1\n"+strings.Repeat("// filler\n", 300))
	w := d.open(d.project)
	w.say("Where is it?")

	w.find("button", "long.go:300").click()
	dialog := w.find("dialog", "long.go:300")
	dialog.satisfies(`document.elementFromPoint(innerWidth / 2, it.querySelector("[data-picked]")?.getBoundingClientRect().top + 9 || 0)
		?.closest("[data-picked]")?.innerText.includes("const needle = 1") === true`)
	dialog.find("button", "Open in editor").click()
	d.editorOpens("long.go:300")

	w.find("button", "the test").click()
	w.find("dialog", "tax_test.go:2").shows("func TestTax")
	w.keys(escape)
	w.find("button", "gone.go:1").click()
	w.find("dialog", "gone.go:1").find("alert", "").shows("gone.go")
}

func TestFetchAsksForEachHost(t *testing.T) {
	var visits atomic.Int32
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		visits.Add(1)
		fmt.Fprint(w, "VAT is 22 percent.")
	}))
	t.Cleanup(site.Close)
	fetches := func(page string) scripted.Reply { return calls("", scripted.Tool("fetch", "url", site.URL+page)) }
	d := newDesk(t, scripted.Replies(fetches("/rates?year=2027"), fetches("/more"), says("It is 22.")))
	w := d.open(d.project)
	w.say("What is the rate?")

	card := w.find("region", "Let Kosmo fetch this page?")
	card.shows("Host "+site.Listener.Addr().String(), "Address "+site.URL+"/rates?year=2027", "Allow once", "Deny")
	if visits.Load() != 0 {
		t.Error("the page was fetched before the user agreed")
	}
	card.find("button", "Always allow this host").click()
	w.transcript().shows("Fetched "+site.URL+"/rates?year=2027", "Fetched "+site.URL+"/more", "It is 22.")
	contains(t, "the result", d.request(2).Last().Text, "VAT is 22 percent.")
}

// addNotesServer configures an MCP server whose one tool, add, answers with the title that it was given.
func (d *desk) addNotesServer() {
	type note struct {
		Title string   `json:"title"`
		Body  string   `json:"body,omitempty"`
		Tags  []string `json:"tags,omitempty"`
	}
	server := mcp.NewServer(&mcp.Implementation{Name: "notes", Version: "1"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "add"}, func(_ context.Context, _ *mcp.CallToolRequest, n note) (*mcp.CallToolResult, any, error) {
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "Noted " + n.Title}}}, nil, nil
	})
	site := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil))
	d.t.Cleanup(site.Close)
	d.configure(d.read("kosmo/config.toml") + fmt.Sprintf("\n[mcp.notes]\nurl = %q\n", site.URL))
}

func TestAServersToolAsksWithItsArguments(t *testing.T) {
	d := newDesk(t, scripted.Replies(
		calls("", scripted.Tool("notes__add", "title", "Rounding", "body", "Say \"half up\".\nAlways.", "tags", []string{"tax"})),
		calls("", scripted.Tool("notes__add", "title", "Refunds")),
		says("Both are noted."),
	))
	d.addNotesServer()
	w := d.open(d.project)
	w.say("Take notes")

	card := w.find("region", "Let Kosmo use this tool?")
	card.shows("The tool add of the server notes", `body Say "half up". Always.`, `tags [ "tax" ]`, "title Rounding", "Always this server", "Deny")
	card.find("button", "Always this tool").click()
	w.transcript().shows("Called notes › add Rounding", "Called notes › add Refunds", "Both are noted.")
	w.find("button", "Called notes › add Refunds").click()
	w.transcript().shows("Noted Refunds")
}
