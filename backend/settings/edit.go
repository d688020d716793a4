package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Change is one edit of config.toml.
type Change struct {
	path  []string
	value string // as leaves gives it
	spelt string // as TOML, or empty to remove it
}

// Set makes the change that gives a setting a value. An empty value removes
// the setting, or the whole table, at that path.
func Set(value string, path ...string) Change {
	if value == "" {
		return Change{path: path}
	}
	return Change{path, value, quote(value)}
}

// apply edits valid TOML, and proves that nothing else in it has changed meaning.
func (c Change) apply(text string) (string, error) {
	want, err := leaves(text)
	if err != nil {
		return "", err
	}
	key := dotted(c.path)
	if c.spelt == "" {
		maps.DeleteFunc(want, func(leaf, _ string) bool { return strings.HasPrefix(leaf+".", key+".") })
		text = remove(text, c.path)
	} else if old, ok := want[key]; !ok || old != c.value {
		want[key] = c.value
		text = c.set(text)
	}
	if got, err := leaves(text); err != nil || !maps.Equal(got, want) {
		return "", errors.New("the file's layout leaves no safe place for " + key)
	}
	return text, nil
}

// leaves returns a document's values by their dotted keys.
func leaves(text string) (map[string]string, error) {
	found := map[string]string{}
	var walk func(path []string, table map[string]any)
	walk = func(path []string, table map[string]any) {
		for name, value := range table {
			if inner, ok := value.(map[string]any); ok {
				walk(append(path, name), inner)
			} else {
				found[dotted(append(path, name))] = fmt.Sprint(value)
			}
		}
	}
	var tree map[string]any
	err := toml.Unmarshal([]byte(text), &tree)
	walk(nil, tree)
	return found, err
}

func (c Change) set(text string) string {
	o, path, table, spelt := outlineOf(text), c.path, c.path[:len(c.path)-1], c.spelt
	pair := func(scope int) string { return dotted(path[scope:]) + " = " + spelt }

	if old := o.find(path); slices.Equal(old.path, path) && !old.header {
		if text[old.value] == '\'' && spelt[0] == '"' && !strings.ContainsAny(spelt, `'\`) {
			spelt = "'" + c.value + "'"
		}
		return text[:old.value] + spelt + text[old.end:]
	}
	// Nothing can be added to an inline table from outside its braces.
	if outer, ok := o.last(func(it item) bool { return it.braces && hasPrefix(table, it.path) }); ok {
		scope := len(outer.path)
		if member, ok := o.last(func(it item) bool { return it.scope == scope && hasPrefix(it.path, outer.path) }); ok {
			return text[:member.end] + ", " + pair(scope) + text[member.end:]
		}
		return text[:outer.value+1] + " " + pair(scope) + " " + text[outer.value+1:]
	}
	if sibling, ok := o.last(func(it item) bool { return !it.header && it.scope <= len(table) && hasPrefix(it.path, table) }); ok {
		return insertAfter(text, sibling, pair(sibling.scope))
	}
	if header, ok := o.last(func(it item) bool { return it.header && slices.Equal(it.path, table) }); ok {
		return insertAfter(text, header, pair(len(table)))
	}
	eol := lineEnding(text)
	if len(table) > 0 {
		return paragraph(text) + "[" + dotted(table) + "]" + eol + pair(len(table)) + eol
	}
	if len(o) == 0 {
		return paragraph(text) + pair(0) + eol
	}
	at := aboveComments(text, lineStart(text, o[0].start))
	return text[:at] + pair(0) + eol + eol + text[at:]
}

// remove takes out all that is at or under path, but not the comments around it.
// It works backwards, so that no key outlives its table's header.
func remove(text string, path []string) string {
	for {
		it, found := outlineOf(text).last(func(it item) bool {
			return hasPrefix(it.path, path) && (!it.inline || it.scope < len(path))
		})
		switch {
		case !found:
			return text
		case it.inline:
			text = removeMember(text, it)
		default:
			text = removeLine(text, it)
		}
	}
}

func removeMember(text string, it item) string {
	before, after := text[:it.start], text[it.end:]
	if rest, ok := strings.CutPrefix(strings.TrimLeft(after, " \t\r\n"), ","); ok {
		return before + strings.TrimLeft(rest, " \t")
	}
	return strings.TrimSuffix(strings.TrimRight(before, " \t"), ",") + after
}

func removeLine(text string, it item) string {
	start, end := lineStart(text, it.start), lineEnd(text, it.end)
	if comment := strings.IndexByte(text[it.end:end], '#'); comment >= 0 {
		return text[:start] + text[it.end+comment:]
	}
	before, after := text[:start], text[end:]
	// Adding and removing a table must not pile up blank lines.
	if eol := lineEnding(text); (before == "" || strings.HasSuffix(before, eol+eol)) && (after == "" || strings.HasPrefix(after, eol)) {
		if after == "" {
			return strings.TrimSuffix(before, eol)
		}
		return before + after[len(eol):]
	}
	return before + after
}

// insertAfter adds a line below an item, indented like it.
func insertAfter(text string, it item, line string) string {
	above, at, eol := text[lineStart(text, it.start):], lineEnd(text, it.end), lineEnding(text)
	line = above[:len(above)-len(strings.TrimLeft(above, " \t"))] + line
	if !strings.HasSuffix(text[:at], "\n") {
		return text + eol + line
	}
	return text[:at] + line + eol + text[at:]
}

// paragraph ends any text with a blank line.
func paragraph(text string) string {
	for eol := lineEnding(text); text != "" && !strings.HasSuffix(text, "\n"+eol); {
		text += eol
	}
	return text
}

// aboveComments moves from the start of a line to that of the comments which introduce it.
func aboveComments(text string, at int) int {
	for at > 0 {
		above := lineStart(text, at-1)
		if !strings.HasPrefix(strings.TrimSpace(text[above:at]), "#") {
			break
		}
		at = above
	}
	return at
}

func lineStart(text string, at int) int { return strings.LastIndexByte(text[:at], '\n') + 1 }

func lineEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n + 1
	}
	return len(text)
}

func lineEnding(text string) string {
	if strings.Contains(text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
