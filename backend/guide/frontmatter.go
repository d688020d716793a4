package guide

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"
)

// The format's limits, in characters.
const (
	maxName        = 64
	maxDescription = 1024
)

// frontMatter is what Kosmo uses of the YAML at the head of a SKILL.md.
type frontMatter struct {
	Name, Description string
	Manual            bool
}

// parse splits a SKILL.md. Without a description no model would know when to use it, so that is required.
func parse(content string) (head frontMatter, body string, ok bool) {
	first, rest, _ := strings.Cut(strings.TrimSpace(content), "\n")
	if !isFence(first) {
		return head, "", false
	}
	end := 0
	for line := range strings.Lines(rest) {
		if isFence(line) {
			front := rest[:end]
			head = frontMatter{
				Name:        field(front, "name"),
				Description: oneLine(field(front, "description")),
				Manual:      strings.EqualFold(field(front, "disable-model-invocation"), "true"),
			}
			return head, strings.Trim(rest[end+len(line):], "\n"), head.Description != ""
		}
		end += len(line)
	}
	return head, "", false
}

func isFence(line string) bool { return strings.TrimRight(line, " \t\n") == "---" }

// field reads one top-level key on its own, so that a mistake under another key
// costs nothing. A value that is not a YAML string is taken as typed, since people
// write "description: Use when: ..." and other agents accept it.
func field(front, key string) string {
	entry := entryOf(front, key)
	var parsed map[string]string
	if yaml.Unmarshal([]byte(entry), &parsed) == nil {
		return strings.TrimSpace(parsed[key])
	}
	_, typed, _ := strings.Cut(entry, ":")
	return strings.TrimSpace(typed)
}

// entryOf gives the line that has key, and those that continue it.
func entryOf(front, key string) string {
	var entry strings.Builder
	for line := range strings.Lines(front) {
		name, _, hasKey := strings.Cut(line, ":")
		startsEntry := hasKey && !strings.ContainsAny(strings.TrimRight(name, " "), " \t")
		switch {
		case entry.Len() > 0 && startsEntry:
			return entry.String()
		case entry.Len() > 0, startsEntry && strings.Trim(name, `"' `) == key:
			entry.WriteString(line)
		}
	}
	return entry.String()
}

func oneLine(description string) string {
	words := strings.FieldsFunc(description, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) })
	line := []rune(strings.Join(words, " "))
	if len(line) > maxDescription {
		line = append(line[:maxDescription-1], '…')
	}
	return string(line)
}

// skillName gives a name as it is typed after a slash, or nothing if it cannot be one.
func skillName(name string) string {
	name = strings.Join(strings.Fields(strings.ToLower(norm.NFC.String(name))), "-")
	odd := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !strings.ContainsRune("-_.:", r)
	}
	if utf8.RuneCountInString(name) > maxName || strings.ContainsFunc(name, odd) || strings.HasPrefix(name, ".") {
		return ""
	}
	return name
}
