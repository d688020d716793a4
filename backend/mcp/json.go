package mcp

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"kosmo/backend/settings"
)

// maxBrackets keeps the recursive parser shallow.
const maxBrackets = 10_000

// parseJSON reads servers as other programs' files name them. A lone server with no name is under "".
func parseJSON(text string) (map[string]settings.Server, error) {
	if strings.Count(text, "{")+strings.Count(text, "[") > maxBrackets {
		return nil, TooLarge
	}
	standard, err := hujson.Standardize([]byte(text + "\n"))
	if err != nil {
		line := 1 // the rest of the message may quote a key
		_, _ = fmt.Sscanf(err.Error(), "hujson: line %d", &line)
		return nil, BadJSON.With("line", line)
	}
	root := gjson.ParseBytes(standard)
	if isServer(root) {
		return map[string]settings.Server{"": serverOf(root)}, nil
	}
	list, wrapped := root, false
	for _, wrapper := range []string{"mcp", "mcpServers", "servers", "context_servers"} {
		if inner := list.Get(wrapper); inner.IsObject() && !isServer(inner) {
			list, wrapped = inner, true
		}
	}
	servers := map[string]settings.Server{}
	for name, entry := range list.Map() {
		if wrapped || isServer(entry) {
			servers[strings.TrimSpace(name)] = serverOf(entry)
		}
	}
	if len(servers) == 0 && !wrapped {
		return nil, NoServers
	}
	return servers, nil
}

func urlOf(entry gjson.Result) string {
	return strings.TrimSpace(cmp.Or(entry.Get("url").Str, entry.Get("serverUrl").Str, entry.Get("httpUrl").Str))
}

func isServer(entry gjson.Result) bool {
	return entry.Get("command").Str != "" || entry.Get("command").IsArray() || urlOf(entry) != ""
}

func serverOf(entry gjson.Result) settings.Server {
	table := settings.Server{
		URL: urlOf(entry), Dir: entry.Get("cwd").Str,
		Off: entry.Get("disabled").Bool() || entry.Get("enabled").Raw == "false",
	}
	command, args := entry.Get("command"), entry.Get("args")
	sound := !args.Exists() || args.IsArray() || args.Type == gjson.Null
	scalar := func(value gjson.Result) string {
		sound = sound && value.Type != gjson.JSON
		return value.String()
	}
	pairs := func(object gjson.Result) map[string]string {
		sound = sound && (object.IsObject() || object.Type == gjson.Null)
		values := map[string]string{}
		for name, value := range object.Map() {
			values[name] = scalar(value)
		}
		return values
	}
	for _, word := range append(command.Array(), args.Array()...) {
		table.Command = append(table.Command, scalar(word))
	}
	table.Env, table.Headers = pairs(entry.Get("[env,environment].0")), pairs(entry.Get("headers"))
	// Some programs take a whole command line here. A path may have spaces too.
	if program, _, spaced := strings.Cut(command.Str, " "); spaced && !strings.ContainsAny(program, `/\`) {
		line, err := parseCommand(command.Str)
		sound = sound && err == nil && line.Env == nil
		table.Command = append(line.Command, table.Command[1:]...)
	}
	switch {
	case !sound:
		table.Mistake = BadServer.With()
	case entry.Get("type").Str == "sse":
		table.Mistake = OldTransport.With()
	}
	return checked(table)
}

// checked marks a table that names no one thing to run or to contact.
func checked(table settings.Server) settings.Server {
	switch {
	case table.Mistake != nil:
	case (len(table.Command) > 0) == (table.URL != ""), len(table.Command) > 0 && table.Command[0] == "":
		table.Mistake = BadServer.With()
	case table.URL != "" && !strings.HasPrefix(table.URL, "${") && !isWebAddress(expand(table.URL, func(reference) string { return "0" })):
		table.Mistake = BadURL.With()
	}
	return table
}
