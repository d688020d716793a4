package mcp

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"kosmo/backend/settings"
)

// launch is a definition with its references filled in.
type launch struct {
	settings.Server
	environment []string // the user's
	secrets     secrets
	unsaved     []string // variables whose keys last for this run only
}

// resolve fills in each reference from the keyring, the environment or its default, in that order.
func (h *Hub) resolve(ctx context.Context, d definition) (l launch, err error) {
	l.environment = h.options.Environment(ctx)
	_, l.secrets = conceal(d.name, d.Server)
	for _, entry := range l.environment { // a server may print what it inherits
		if name, value, _ := strings.Cut(entry, "="); settings.NamesSecret(name) && settings.LooksLikeSecret(value) && l.secrets[name] == "" {
			l.secrets[name] = value
		}
	}
	values := map[string]string{projectVariable: d.project}
	values["userHome"], _ = os.UserHomeDir() // without one, a reference to it is reported
	for _, name := range variables(d.Server) {
		var key settings.Key
		if d.source == Config { // a project's server never gets a pasted key
			if key, err = h.keys.Get(ctx, keyName(d.name, name), keyAddress(d.Server)); err != nil {
				return l, KeyringLocked.With("variable", name)
			}
		}
		value := cmp.Or(key.Secret, values[name], lookUp(l.environment, name))
		if values[name] = value; key.Secret != "" || holdsSecret(name, value) {
			l.secrets[name] = value
		}
		if key.Secret != "" && !key.InKeyring {
			l.unsaved = append(l.unsaved, name)
		}
	}
	l.Server = rewrite(d.Server, func(text string) string {
		if strings.HasPrefix(text, "~/") {
			text = "${userHome}" + text[1:]
		}
		return expand(text, func(r reference) string {
			if values[r.name] == "" && !r.optional && err == nil {
				err = NoVariable.With("variable", r.name)
			}
			return cmp.Or(values[r.name], r.fallback)
		})
	})
	l.locate(d, values["userHome"])
	return l, err
}

// locate gives a program its folders. The user's servers do not run in the
// project, whose files could then decide what npx or python runs.
func (l *launch) locate(d definition, home string) {
	if d.source == Project {
		home = d.project
	}
	if !filepath.IsAbs(l.Dir) {
		l.Dir = filepath.Join(home, l.Dir)
	}
	for i, word := range l.Command {
		if isDot(word) && d.Dir == "" {
			l.Command[i] = d.project
		}
	}
	if folders, isFilesystem := d.folders(); isFilesystem && len(folders) == 0 {
		l.Command = append(l.Command, d.project)
	}
}

func keyName(server, variable string) string { return variable + " of MCP server " + server }

// keyAddress ties a key to its host, so that it does not follow an edited URL to another.
func keyAddress(table settings.Server) settings.Address {
	u, err := url.Parse(expand(table.URL, func(reference) string { return "x" }))
	if err != nil || u.Host == "" {
		return "mcp://local"
	}
	return settings.Address(u.Scheme + "://" + u.Host)
}

func lookUp(environment []string, name string) string {
	for _, entry := range slices.Backward(environment) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// reference is ${NAME} or ${NAME:-fallback}, or VS Code's ${env:NAME} or ${input:name}.
type reference struct {
	name, fallback string
	optional       bool
}

// expand replaces each reference in text. What replaces one is not read again.
func expand(text string, value func(reference) string) string {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "${")
		inside, after, closed := strings.Cut(rest, "}")
		if !closed {
			return out.String() + text
		}
		var r reference
		r.name, r.fallback, r.optional = strings.Cut(strings.TrimPrefix(inside, "env:"), ":-")
		if input, ok := strings.CutPrefix(r.name, "input:"); ok {
			r.name = variableFor(input)
		}
		if r.name == "" || r.name != identifier(r.name) { // such as a shell script's ${file%.go}
			out.WriteString(before + "${")
			text = rest
			continue
		}
		out.WriteString(before + value(r))
		text = after
	}
}

// variables lists, in order, those that a table refers to.
func variables(table settings.Server) (names []string) {
	rewrite(table, func(text string) string {
		return expand(text, func(r reference) string {
			names = append(names, r.name)
			return ""
		})
	})
	slices.Sort(names)
	return slices.Compact(names)
}

// rewrite returns a copy of a table with each piece of its text changed.
func rewrite(table settings.Server, change func(string) string) settings.Server {
	table.Command, table.Env, table.Headers = slices.Clone(table.Command), maps.Clone(table.Env), maps.Clone(table.Headers)
	for i, word := range table.Command {
		table.Command[i] = change(word)
	}
	for _, pairs := range []map[string]string{table.Env, table.Headers} {
		for _, name := range slices.Sorted(maps.Keys(pairs)) {
			pairs[name] = change(pairs[name])
		}
	}
	table.URL, table.Dir = change(table.URL), change(table.Dir)
	return table
}

// variableFor makes a variable's name out of any words.
func variableFor(words string) string {
	return strings.ToUpper(strings.ReplaceAll(identifier(words), "-", "_"))
}
