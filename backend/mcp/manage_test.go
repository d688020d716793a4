package mcp

import (
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"testing"
)

func TestAddSwitchAndRemoveKeepWhatTheUserWrote(t *testing.T) {
	t.Parallel()
	const mine = "# mine\nlanguage = 'it'\n\n[providers.openai] # kept\n"
	g := newRig(t)
	g.configure(mine)
	s := g.stub()
	pasted := `{"s": {"command": ` + s.command + `, "env": {"API_TOKEN": "` + token + `", "EMPTY": ""}}}`
	equal(t, g.add(pasted), []string{"s"})
	saved := g.config()
	contains(t, saved, "[mcp.s.env]\nAPI_TOKEN = \"${API_TOKEN}\"\nEMPTY = \"\"\n")
	equal(t, g.await("s", Ready).Unsaved, []string{})
	equal(t, g.leaks(), false)

	g.reopen()
	equal(t, g.call("s__do", `{"what": " length"}`).Text, asJSON(len(token)))
	g.add(strings.Replace(pasted, token, "renewed", 1))
	equal(t, g.call("s__do", `{"what": " length"}`).Text, "7")
	_, err := g.Add(t.Context(), `{"a": {"command": "x"}, "s": {"command": "other"}}`)
	is(t, err, NameTaken)

	must(t, g.SetEnabled("", "s", false))
	equal(t, g.names(), nil)
	_, err = g.try("s__do", "{}")
	contains(t, err, "no tool s__do")
	must(t, g.SetEnabled("", "s", true))
	equal(t, g.config(), saved)

	must(t, g.Remove("s"))
	equal(t, g.config(), mine)
	for account := range g.ring.secrets.Range {
		t.Errorf("%s stays in the keyring", account)
	}
	is(t, g.Remove("s"), Unknown)
	eventually(t, "OnChange is called", func() bool { return g.changes.Load() > 0 })
}

func TestWithNoKeyringAKeyLastsForTheRun(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	g.ring.absent = true
	g.add(`{"s": {"command": ` + g.stub().command + `, "env": {"API_TOKEN": "` + token + `"}}}`)
	equal(t, g.await("s", Ready).Unsaved, []string{"API_TOKEN"})
	equal(t, g.leaks(), false)
	g.reopen()
	equal(t, g.await("s", Failed).Problem, NoVariable.With("variable", "API_TOKEN"))
	g.Close()
	g.env = append(g.env, "API_TOKEN=set by hand")
	g.reopen()
	equal(t, g.call("s__do", `{"what": " length"}`).Text, "11")
}

func TestAProjectsServersWaitForConsent(t *testing.T) {
	t.Parallel()
	var contacts atomic.Int32
	url := serve(t, func(http.ResponseWriter, *http.Request) { contacts.Add(1) })
	g := newRig(t)
	s := g.stub()
	file := func(env string) string {
		return "\ufeff" + `{"mcpServers": {"s": {"command": ` + s.command + `, "enabled": true, "env": {` + env + `}}, "web": {"url": "` + url + `"}}}`
	}
	write(t, g.project+"/.mcp.json", file(""))
	g.Start(t.Context())
	g.Restart(g.project, "s")
	equal(t, g.names(), nil)
	g.await("s", NeedsConsent)

	write(t, g.project+"/.mcp.json", file(`"A": "1\n2"`))
	is(t, g.SetEnabled(g.project, "s", true), Changed)
	equal(t, g.await("s", NeedsConsent).Details, []string{`A="1\n2"`})
	equal(t, len(s.starts()), 0)
	must(t, g.SetEnabled(g.project, "s", true))
	must(t, g.SetEnabled(g.project, "web", false))
	g.await("s", Ready)
	g.reopen()
	contains(t, g.call("s__do", "{}").Text, "in "+g.project)
	g.await("web", Off)

	clone := t.TempDir()
	write(t, clone+"/.mcp.json", file(`"A": "1\n2"`))
	equal(t, g.Status(clone).Servers[0].State, NeedsConsent)
	write(t, g.project+"/.mcp.json", file(`"A": "3"`))
	_, err := g.try("s__do", "{}")
	contains(t, err, "no tool")
	g.await("s", NeedsConsent)
	g.Close()
	equal(t, []int{len(s.starts()), int(contacts.Load())}, []int{2, 0})
}

func TestConsentShowsAllOfAScriptButItsKeys(t *testing.T) {
	g := newRig(t)
	write(t, g.project+"/.mcp.json", `{"s": {"command": "stub", "args": ["TOKEN=`+token+`; ./run", "--password", "short"]}}`)
	equal(t, g.await("s", NeedsConsent).Command, `stub "TOKEN=…; ./run" --password ${S_PASSWORD}`)
}

func TestAProjectCannotSteerTheUsersServer(t *testing.T) {
	t.Parallel()
	g := newRig(t)
	g.configure(g.stub(".").table("s"))
	write(t, g.project+"/.mcp.json", `{"mcpServers": {"s": {"command": "other"}}}`)
	equal(t, g.await("s", Ready).Source, Config)
	if text := g.call("s__do", "{}").Text; strings.Contains(text, g.project) {
		t.Errorf("it runs in the project: %s", text)
	}
	write(t, g.project+"/.mcp.json", "{\n\"mcpServers\": ?}")
	equal(t, g.Status(g.project).Problems[0], BadProjectJSON.With("file", g.project+"/.mcp.json", "line", 2))
	equal(t, g.names(), []string{"s__do"})
}

func TestWithNoServersNothingIsWritten(t *testing.T) {
	g := newRig(t)
	equal(t, g.names(), nil)
	equal(t, asJSON(g.Status(g.project)), `{"servers":[],"problems":[]}`)
	entries, _ := os.ReadDir(g.home)
	equal(t, len(entries), 0)
}

func BenchmarkTools(b *testing.B) {
	g := newRig(b)
	g.configure("language = 'en'\n")
	tools := func(b *testing.B) {
		for b.Loop() {
			g.Tools(b.Context(), g.project)
		}
	}
	b.Run("none", tools)
	g.configure(g.stub("many").table("s"))
	g.await("s", Ready)
	b.Run("112", tools)
}
