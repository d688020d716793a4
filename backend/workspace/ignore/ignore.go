// Package ignore applies the rules of .gitignore files, as git does.
package ignore

import (
	"slices"
	"strings"
)

// Rules are the rules in force in a folder. A nil Rules ignores nothing.
// They never change, so folders and goroutines can share them.
type Rules struct {
	outer *Rules
	dir   string
	rules []rule
}

type rule struct {
	glob        string
	negated     bool
	foldersOnly bool
	anchored    bool // matches the path from the file's folder, not just a name

	prefix, suffix string // the glob's literal ends, which rule out most names at once
}

// With adds the text of an ignore file that applies under dir, and outranks r.
// Paths are slash-separated, and dir is empty or ends in a slash.
func (r *Rules) With(dir, text string) *Rules {
	var rules []rule
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		if rule, ok := parse(line); ok {
			rules = append(rules, rule)
		}
	}
	if len(rules) == 0 {
		return r
	}
	return &Rules{outer: r, dir: dir, rules: rules}
}

// Ignore reports whether path is ignored, given that none of its folders is.
func (r *Rules) Ignore(path string, isFolder bool) bool {
	name := path[strings.LastIndexByte(path, '/')+1:]
	for ; r != nil; r = r.outer {
		for _, rule := range slices.Backward(r.rules) {
			subject := name
			if rule.anchored {
				subject = strings.TrimPrefix(path, r.dir)
			}
			if (isFolder || !rule.foldersOnly) && rule.matches(subject) {
				return !rule.negated
			}
		}
	}
	return false
}

func (r *rule) matches(subject string) bool {
	return strings.HasSuffix(subject, r.suffix) && strings.HasPrefix(subject, r.prefix) &&
		match(r.glob, subject, true) == matched
}

func parse(line string) (r rule, ok bool) {
	line = trimSpaces(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))
	if strings.HasPrefix(line, "#") {
		return r, false
	}
	line, r.negated = strings.CutPrefix(line, "!")
	line, r.foldersOnly = strings.CutSuffix(line, "/")
	r.anchored = strings.Contains(line, "/")
	r.glob = strings.TrimPrefix(line, "/")
	if i := strings.IndexAny(r.glob, `*?[\`); i >= 0 {
		r.prefix = r.glob[:i]
	}
	r.suffix = r.glob[strings.LastIndexAny(r.glob, `*?]\/`)+1:]
	return r, r.glob != ""
}

// trimSpaces drops trailing spaces, except one that a backslash protects.
func trimSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	if backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`)); backslashes%2 == 1 && trimmed != line {
		return trimmed + " "
	}
	return trimmed
}
