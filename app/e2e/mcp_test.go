//go:build e2e

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kosmo/app/e2e/rig"
	"kosmo/backend/scripted"
)

func serverEverything(t *testing.T) string {
	t.Helper()
	path, err := filepath.Abs("../../backend/mcp/testdata/servers/node_modules/.bin/mcp-server-everything")
	rig.Must(t, err)
	if _, err := os.Stat(path); err != nil {
		t.Fatal("the real servers are not installed: run make test-go")
	}
	return path
}

func (w *window) settingsTab(name string) element {
	w.t.Helper()
	w.sidebar().find("button", "Settings").click()
	w.find("tab", name).click()
	return w.find("tabpanel", name)
}

func TestAPastedServerIsCalledSwitchedOffAndRemoved(t *testing.T) {
	echo := calls("", scripted.Tool("everything__echo", "message", "ciao"))
	d := newDesk(t, scripted.Replies(echo, says("It echoed."), echo, says("It is gone.")))
	w := d.open(d.project)
	page := w.settingsTab("MCP")
	page.find("button", "Add server").click()
	box := page.find("textbox", "JSON, command or URL")
	box.focused()
	unfinished := fmt.Sprintf(`{"mcpServers": {"everything": {"command": %q, "env": {"API_TOKEN": "not-a-real-key-123"`, serverEverything(t))
	w.keys(unfinished + `, "`)
	page.find("button", "Add").click()
	page.shows("That is not valid JSON")
	box.holds(unfinished + `, "`)
	box.click()
	w.chord("a")
	w.keys(unfinished + "}}}}")
	page.find("button", "Add").click()

	page.shows("everything", "Ready", "set API_TOKEN in your environment", "tools · about")
	page.find("button", measure[string](page, `it.querySelector("[aria-expanded]").innerText.trim()`)).click()
	page.shows("echo", "tokens", "Echoes back")
	page.find("button", "Details").click()
	page.shows("API_TOKEN=${API_TOKEN}")
	page.find("button", "Log").click()
	page.shows("Starting default (STDIO) server")

	w.sidebar().find("button", "Untitled").click()
	w.say("Echo something")
	w.find("button", "Always this tool").click()
	w.transcript().shows("It echoed.")
	contains(t, "the tool's result", d.request(2).Last().Text, "Echo: ciao")
	w.settingsTab("Permissions").shows("everything__echo", "This one MCP tool")

	w.find("tab", "MCP").click()
	page.find("switch", "Use everything").click()
	page.shows("everything", "Off")
	w.sidebar().find("button", "Echo something").click()
	w.say("Again")
	w.transcript().shows("It is gone.")
	if result := d.request(4).Last().Text; strings.Contains(result, "Echo: ciao") {
		t.Errorf("a server that is off answered %q", result)
	}

	w.settingsTab("MCP").find("button", "Remove everything").click()
	w.find("alertdialog", "Remove everything?").find("button", "Remove").click()
	page.lacks("everything")
}

func TestAProjectsServerWaitsForConsent(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Hello.")))
	d.write("invoice/serve.sh", fmt.Sprintf("echo started >> \"$HOME/starts\"\nexec %q\n", serverEverything(t)))
	d.write("invoice/.mcp.json", `{"mcpServers": {"ledger": {"command": "sh", "args": ["serve.sh"], "env": {"REGION": "eu"}}}}`)
	started := func(want int) {
		t.Helper()
		rig.Until(t, func() error {
			got := strings.Count(d.read("starts"), "started")
			return rig.Expect(got == want, "the server has started %d times, want %d", got, want)
		})
	}
	w := d.open(d.project)
	w.say("Hello")
	w.transcript().shows("Hello.")
	page := w.settingsTab("MCP")
	page.shows("ledger", "Needs your consent", "sh serve.sh", "REGION=eu", "Allow and start")

	page.find("button", "Project: invoice").click()
	w.find("menuitem", "No project").click()
	page.lacks("ledger")
	page.find("button", "Project: No project").click()
	w.find("menuitem", "invoice").click()

	page.find("button", "Keep off").click()
	page.find("switch", "Use ledger").click() // which only asks again
	page.shows("ledger", "Off", "sh serve.sh", "REGION=eu", "Allow and start")
	started(0)

	page.find("button", "Allow and start").click()
	page.shows("ledger", "Ready", "tools")
	started(1)
	page.find("button", "Restart ledger").click()
	started(2)
	page.shows("ledger", "Ready")
}
