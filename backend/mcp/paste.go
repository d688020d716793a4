package mcp

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/shell"

	"kosmo/backend/settings"
)

// maxDefinitions bounds, in bytes, what is pasted and a project's file.
const maxDefinitions = 256 << 10

// parsePaste reads JSON, a URL or a command line. A server that comes with no name is under "".
func parsePaste(pasted string) (map[string]settings.Server, error) {
	if len(pasted) > maxDefinitions {
		return nil, TooLarge
	}
	text := strings.TrimSpace(strings.NewReplacer("\ufeff", "", "\u200b", "", "\u00a0", " ").Replace(pasted))
	if fenced, ok := strings.CutPrefix(text, "```"); ok {
		_, fenced, _ = strings.Cut(fenced, "\n")
		text = strings.TrimSpace(strings.TrimSuffix(fenced, "```"))
	}
	if !strings.Contains(text, `"`) { // a word processor has curled them
		text = strings.NewReplacer("“", `"`, "”", `"`).Replace(text)
	}
	_, afterName, _ := strings.Cut(strings.TrimPrefix(text, `"`), `"`)
	switch {
	case text == "":
		return nil, NoServers
	case strings.HasPrefix(text, `"`) && strings.HasPrefix(strings.TrimSpace(afterName), ":"):
		return parseJSON("{" + text + "\n}")
	case strings.ContainsAny(text[:1], "{[") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*"):
		return parseJSON(strings.TrimSuffix(text, ","))
	case strings.Contains(text, "://") && len(strings.Fields(text)) == 1:
		return map[string]settings.Server{"": checked(settings.Server{URL: text})}, nil
	}
	table, err := parseCommand(strings.TrimPrefix(text, "$ "))
	return map[string]settings.Server{"": table}, err
}

// parseCommand splits a command line as a shell would, but keeps its variables as references.
func parseCommand(line string) (table settings.Server, err error) {
	line = strings.ReplaceAll(line, "\\\r\n", "\\\n")
	if strings.Contains(line, `:\`) { // a Windows path
		line = strings.ReplaceAll(line, `\`, `\\`)
	}
	words, err := shell.Fields(line, func(name string) string {
		if name == "IFS" || strings.Contains(name, " ") { // the expander's own questions
			return ""
		}
		return "${" + name + "}"
	})
	for ; len(words) > 0; words = words[1:] {
		name, value, assigns := strings.Cut(words[0], "=")
		if !assigns || name != identifier(name) {
			break
		}
		if table.Env == nil {
			table.Env = map[string]string{}
		}
		table.Env[name] = value
	}
	severalLines := strings.Contains(strings.ReplaceAll(line, "\\\n", ""), "\n")
	isInstaller := len(words) > 2 && words[1] == "mcp" && words[2] == "add"
	if err != nil || len(words) == 0 || words[0] == "" || severalLines || isInstaller {
		return table, BadCommand
	}
	table.Command = words
	return table, nil
}

// nameFor suggests a name for a server, from its host or from the package that it runs.
func nameFor(table settings.Server) string {
	if table.URL != "" {
		address := keyAddress(table)
		labels := strings.Split(address.Host(), ".")
		if address.Nearby() || len(labels) < 2 {
			return "local"
		}
		return labels[len(labels)-2]
	}
	words := slices.DeleteFunc(slices.Clone(table.Command), func(word string) bool {
		runners := []string{"npx", "uvx", "uv", "bunx", "pnpm", "dlx", "pipx", "node", "deno", "python", "python3", "docker", "run", "cmd", "/c"}
		return strings.HasPrefix(word, "-") || strings.Contains(word, "=") || word == strings.ToUpper(word) || slices.Contains(runners, word)
	})
	if len(words) == 0 {
		return "server"
	}
	for _, part := range slices.Backward(strings.Split(strings.ReplaceAll(words[0], `\`, "/"), "/")) {
		part, _, _ = strings.Cut(strings.TrimPrefix(part, "@"), "@")
		part, _, _ = strings.Cut(part, ":")
		telling := slices.DeleteFunc(strings.FieldsFunc(strings.TrimSuffix(part, path.Ext(part)), func(r rune) bool { return r == '-' || r == '_' }),
			func(word string) bool {
				return slices.Contains([]string{"mcp", "server", "index", "main", "dist", "build"}, word)
			})
		if len(telling) > 0 {
			return cmp.Or(identifier(strings.Join(telling, "-")), "server")
		}
	}
	return "server"
}
