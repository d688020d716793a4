package mcp

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"kosmo/backend/settings"
)

func TestPastesAsPeopleMakeThem(t *testing.T) {
	const server = `{"command": "npx", "args": ["-y", "@acme/server-notes@2", "a b"], "env": {"PORT": 80}}`
	for _, pasted := range []string{
		`{"mcpServers": {"notes": ` + server + `}}`,
		`{"notes": ` + server + `}`,
		`"notes": ` + server + `,`,
		`"mcpServers": {"notes": ` + server + `}`,
		server,
		"// VS Code\r\n{\"inputs\": [], \"servers\": {/* one */ \"notes\": " + server + ",},} // end",
		`{"editor.fontSize": 12, "mcp": {"servers": {"notes": ` + server + `}}}`,
		"\ufeff```json\n{\u00a0\"notes\": " + server + "}\n```\n",
		strings.ReplaceAll(`{"notes": `+server+`}`, `"`, "”"),
		`{"mcp": {"notes": {"command": ["npx", "-y", "@acme/server-notes@2", "a b"], "environment": {"PORT": "80"}}}}`,
		`{"notes": {"command": "npx -y @acme/server-notes@2", "args": ["a b"], "env": {"PORT": "80"}, "autoApprove": []}}`,
		"$ PORT=80 npx -y \\\n  @acme/server-notes@2 'a b'\n",
	} {
		tables, err := parsePaste(pasted)
		must(t, err)
		if table, nameless := tables[""]; nameless {
			tables = map[string]settings.Server{nameFor(table): table}
		}
		equal(t, describeAll(tables), []string{`notes npx -y @acme/server-notes@2 "a b" [PORT=80]`})
	}
}

func describeAll(tables map[string]settings.Server) (all []string) {
	for _, name := range slices.Sorted(maps.Keys(tables)) {
		s := define(name, Config, "", tables[name]).describe()
		all = append(all, s.Name+" "+s.Command+s.URL+" ["+strings.Join(s.Details, ", ")+"]")
	}
	return all
}

func TestNamesAndKeysInPlainPastes(t *testing.T) {
	for pasted, want := range map[string]string{
		"https://mcp.linear.app/mcp":                                  "linear https://mcp.linear.app/mcp []",
		"https://x.example/s/KEY/mcp?v=2&api_key=short":               "x https://x.example/s/${X_KEY}/mcp?v=2&api_key=${X_API_KEY} []",
		"uvx mcp-server-git --repository ~/src $DIR/* {a,b}x":         "git uvx mcp-server-git --repository ${HOME}/src ${DIR}/* ax bx []",
		`node C:\tools\notes\dist\index.js`:                           `notes node C:\tools\notes\dist\index.js []`,
		"npx @playwright/mcp@latest --api-key abc --token=KEY":        "playwright npx @playwright/mcp@latest --api-key ${PLAYWRIGHT_API_KEY} --token=${PLAYWRIGHT_TOKEN} []",
		"pg postgres://me:p%40ss@db/x KEY":                            "pg pg postgres://me:${PG_PASSWORD}@db/x ${PG_KEY} []",
		"remote --header 'Authorization: Bearer a.b'":                 `remote remote --header "Authorization: Bearer ${REMOTE_TOKEN}" []`,
		"docker run -e GH_PAT=abc -e DEBUG ghcr.io/gh/gh-mcp:1":       "gh docker run -e GH_PAT=${GH_GH_PAT} -e DEBUG ghcr.io/gh/gh-mcp:1 []",
		`H='{"Authorization": "Bearer x"}' DB='a=1;Password=x' s`:     "s s [DB=${DB}, H=${H}]",
		"KEY_FILE=/a/b AUTH=true PASSWORD='a b' A=KEY s --no-auth /a": "s s --no-auth /a [A=${A}, AUTH=true, KEY_FILE=/a/b, PASSWORD=${PASSWORD}]",
	} {
		tables, err := parsePaste(strings.NewReplacer("KEY_", "KEY_", "KEY", token).Replace(pasted))
		must(t, err)
		equal(t, describeAll(map[string]settings.Server{freeName(tables[""], nil, nil): tables[""]}), []string{want})
	}
}

func TestABadPasteSaysWhyAndSavesNothing(t *testing.T) {
	g := newRig(t)
	for pasted, want := range map[string]error{
		" ": NoServers, `{"mcpServers": {}}`: NoServers, `{"a": 1}`: NoServers, "[1]": NoServers,
		`{"a": {"command": ` + token + `}}`: BadJSON, `{"a": {"command": "x"}`: BadJSON,
		`{"mcpServers": {"a": {"command": "x"}, "b": {}}}`: BadServer, `{"command": "x", "args": "-y z"}`: BadServer,
		`{"command": "x", "url": "http://h"}`: BadServer, `{"command": "x", "env": ["A=1"]}`: BadServer,
		`{"type": "sse", "url": "http://h/sse"}`: OldTransport, "ftp://h": BadURL,
		"a {1..999999999}": BadCommand, "a | b": BadCommand, "a $(b)": BadCommand, "a 'b": BadCommand, "cd a\nb": BadCommand, "A=1": BadCommand, "other mcp add a -- b": BadCommand,
		strings.Repeat("[", 20_000): TooLarge, strings.Repeat("a", maxDefinitions+1): TooLarge,
	} {
		_, err := g.Add(t.Context(), pasted)
		if is(t, err, want); err != nil && strings.Contains(err.Error(), token) {
			t.Errorf("%v holds the key", err)
		}
	}
	equal(t, g.config(), "")
}

func TestReferences(t *testing.T) {
	g := newRig(t, "A=${B}", "B=b", "MY_KEY=k")
	l, err := g.resolve(t.Context(), define("s", Config, "/p", settings.Server{
		Command: []string{"${A}", "${env:B}${C:-c}${D:-}", "${input:my-key}", "${workspaceFolder}/x", ".", "$B ${f%.go} ${"},
	}))
	must(t, err)
	equal(t, l.Command, []string{"${B}", "bc", "k", "/p/x", "/p", "$B ${f%.go} ${"})
}

// FuzzPaste checks that putting the keys back gives what was pasted.
func FuzzPaste(f *testing.F) {
	f.Add(`{"a": {"command": "x", "args": ["--token=t", "-H", "X-Key: k"], "env": {"KEY": "v"},}} // c`)
	f.Add(`"a": {"url": "https://u:p@h/` + token + `?key=k", "headers": {"Auth": "Bearer t"}}`)
	f.Add(`A=1 npx -y "a b" --key k`)
	f.Fuzz(func(t *testing.T, pasted string) {
		tables, err := parsePaste(pasted)
		for name, table := range tables {
			if err != nil || table.Mistake != nil || nameFor(table) == "" || strings.Contains(asJSON(table), "${") {
				continue
			}
			concealed, keys := conceal(name, table)
			restored := rewrite(concealed, func(text string) string {
				for variable, secret := range keys {
					text = strings.ReplaceAll(text, "${"+variable+"}", secret)
				}
				return text
			})
			equal(t, restored, table)
			for variable := range keys {
				if !slices.Contains(variables(concealed), variable) {
					t.Errorf("nothing refers to %q in %+v", variable, concealed)
				}
			}
		}
	})
}
