package mcp

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"kosmo/backend/settings"
)

// secrets are keys by the variable that stands for each.
type secrets map[string]string

// conceal returns a table with a reference in place of each key, and those keys.
func conceal(server string, table settings.Server) (settings.Server, secrets) {
	c := concealer{server: server, taken: variables(table), found: secrets{}}
	table = rewrite(table, func(text string) string { return text })
	for _, name := range slices.Sorted(maps.Keys(table.Env)) {
		if holdsSecret(name, table.Env[name]) {
			table.Env[name] = c.hide(cmp.Or(identifier(name), "KEY"), table.Env[name])
		}
	}
	for _, name := range slices.Sorted(maps.Keys(table.Headers)) {
		table.Headers[name] = c.value(name, table.Headers[name])
	}
	var option string
	for i, word := range table.Command {
		if i > 0 {
			table.Command[i] = c.argument(option, word)
		}
		if option = word; !strings.HasPrefix(word, "-") || strings.Contains(word, "=") {
			option = ""
		}
	}
	table.URL = c.address(table.URL)
	return table, c.found
}

// disclose puts back whatever was concealed that could be a script or a path, since
// the user must see what they consent to. Only its words that look like keys stay hidden.
func (s secrets) disclose(text string) string {
	for variable, secret := range s {
		words := strings.FieldsFunc(secret, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\"'`;|&$(){}<>/=", r) })
		if len(words) < 2 {
			continue
		}
		for _, word := range words {
			if settings.LooksLikeSecret(word) {
				secret = strings.ReplaceAll(secret, word, "…")
			}
		}
		text = strings.ReplaceAll(text, "${"+variable+"}", secret)
	}
	return text
}

func holdsSecret(name, value string) bool {
	c := concealer{found: secrets{}}
	return c.argument(name, value) != value
}

type concealer struct {
	server string
	taken  []string // the variables that the table refers to already
	found  secrets
}

func (c concealer) hide(variable, secret string) string {
	for c.found[variable] != secret && (c.found[variable] != "" || slices.Contains(c.taken, variable)) {
		variable += "_2"
	}
	c.found[variable] = secret
	return "${" + variable + "}"
}

// argument conceals a word of a command line, which may follow an option, or be an option or a header itself.
func (c concealer) argument(option, word string) string {
	if hidden := c.value(option, word); hidden != word && !isAssignment(word) {
		return hidden
	}
	if at := strings.IndexAny(word, "=:"); at > 0 && !strings.HasPrefix(word[at:], "://") && !strings.ContainsAny(word[:at], " {$") {
		value := strings.TrimLeft(word[at+1:], " ")
		if hidden := c.value(word[:at], value); hidden != value {
			return word[:len(word)-len(value)] + hidden
		}
	}
	return c.value(option, word)
}

// isAssignment tells NAME=value from a key that ends in base64's padding.
func isAssignment(word string) bool { return strings.Contains(strings.TrimRight(word, "="), "=") }

func (c concealer) value(name, value string) string {
	scheme, token, _ := strings.Cut(value, " ")
	switch {
	case strings.Contains(value, "://") && !strings.ContainsAny(value, ` "`):
		return c.address(value)
	case strings.Contains(value, "${") || isOrdinary(value):
		return value
	case strings.EqualFold(scheme, "Bearer") && token != "":
		return scheme + " " + c.hide(variableFor(c.server+"_token"), token)
	case settings.NamesSecret(name) || settings.LooksLikeSecret(value) || embedsSecret(value):
		return c.hide(variableFor(c.server+"_"+cmp.Or(strings.TrimLeft(name, "-"), "key")), value)
	}
	return value
}

// isOrdinary reports whether a value is a switch, an option or a path, and so no key.
func isOrdinary(value string) bool {
	isPath := strings.HasPrefix(value, "~/") || strings.HasPrefix(value, "./") ||
		strings.HasPrefix(value, "/") && !slices.ContainsFunc(strings.Split(value, "/"), settings.LooksLikeSecret)
	return isPath || strings.HasPrefix(value, "--") && !strings.HasPrefix(value, "-----") ||
		slices.Contains([]string{"", "true", "false", "0", "1", "-y", "-e"}, value)
}

// embedsSecret finds a key within JSON or a connection string.
func embedsSecret(value string) bool {
	if !strings.HasPrefix(value, "{") && !strings.Contains(value, ";") {
		return false
	}
	words := strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(`{}":;,= `, r) })
	return slices.ContainsFunc(words, settings.NamesSecret)
}

// address conceals a URL's password, and the keys in its path and query.
func (c concealer) address(address string) string {
	address, query, hasQuery := strings.Cut(address, "?")
	parts := strings.Split(address, "/")
	for i := 2; i < len(parts); i++ {
		if at := strings.LastIndexByte(parts[i], '@'); i == 2 && at > 0 {
			if user, password, ok := strings.Cut(parts[i][:at], ":"); ok {
				parts[i] = user + ":" + c.value("password", password) + parts[i][at:]
			} else {
				parts[i] = c.value("", user) + parts[i][at:]
			}
		} else if i > 2 {
			parts[i] = c.value("", parts[i])
		}
	}
	if address = strings.Join(parts, "/"); !hasQuery {
		return address
	}
	pairs := strings.Split(query, "&")
	for i, pair := range pairs {
		if name, value, ok := strings.Cut(pair, "="); ok {
			pairs[i] = name + "=" + c.value(name, value)
		}
	}
	return address + "?" + strings.Join(pairs, "&")
}

// minRedacted is the length below which a key would be found all over ordinary text.
const minRedacted = 6

// redact puts a reference in place of each key in what a server said.
func (s secrets) redact(text string) string {
	longestFirst := slices.SortedFunc(maps.Keys(s), func(a, b string) int { return cmp.Or(len(s[b])-len(s[a]), cmp.Compare(a, b)) })
	for _, name := range longestFirst {
		if secret, reference := s[name], "${"+name+"}"; len(secret) >= minRedacted {
			text = strings.ReplaceAll(strings.ReplaceAll(text, secret, reference), url.QueryEscape(secret), reference)
		}
	}
	return text
}
