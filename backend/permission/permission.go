// Package permission decides whether a command line may run without asking, and
// what each answer would remember. It reads the line as bash would, and finds
// every command in it. It looks at file names, runs nothing and stores nothing.
package permission

import (
	"slices"
	"strings"

	"kosmo/backend/conversation"
)

// Place is where a command line would run.
type Place struct {
	Root    string                // the project, where the line starts
	Guarded func(abs string) bool // whether a path is a secret file or, after symlinks, outside the project
}

// Verdict is the decision on a command line.
type Verdict struct {
	Allowed bool
	Parts   []conversation.CommandPart // those that no grant covers

	// What each choice saves, after which the line is allowed; empty if the
	// choice is not on offer. Family holds exact rules for parts that have no family.
	Exact, Family []conversation.Rule
}

// Judge decides on a command line, given the rules that the user has granted.
func Judge(command string, place Place, granted []conversation.Rule) Verdict {
	var v Verdict
	line := wholeLine(command)
	lineGranted := slices.Contains(granted, line)
	cautioned, hasFamily := false, false
	for _, p := range analyse(command, place) {
		if p.Caution == "" && (lineGranted || p.coveredBy(granted)) {
			continue
		}
		exact := line
		if len(p.exact) > 0 {
			exact = conversation.Rule{Text: p.exact[0]}
		}
		widest := exact
		if p.family != "" {
			widest, hasFamily = familyRule(p.family), true
		}
		cautioned = cautioned || p.Caution != ""
		v.Parts, v.Exact, v.Family = include(v.Parts, p.CommandPart), include(v.Exact, exact), include(v.Family, widest)
	}
	v.Allowed = len(v.Parts) == 0
	if slices.Contains(v.Exact, line) {
		v.Exact = []conversation.Rule{line}
	}
	if cautioned {
		v.Exact = nil
	}
	if cautioned || !hasFamily {
		v.Family = nil
	}
	return v
}

// part is one command of a line, with the rules that would cover it.
type part struct {
	conversation.CommandPart
	program string

	// exact lists the exact rules that cover the part, the one to save first.
	// With none, its meaning depends on the rest of the line, and only a rule
	// for the whole line covers it.
	exact     []string
	spellings []string // a family covers the part if it starts one of these
	family    string   // the one to offer
	leading   string   // its words as the start of a family, if they can be one
	varying   bool     // it holds an expansion
	incident  bool     // it needs no grant: a cd within the project, or a cat that only quotes text
}

func (p part) coveredBy(granted []conversation.Rule) bool {
	return p.incident || slices.ContainsFunc(granted, func(rule conversation.Rule) bool {
		if !rule.Family {
			return slices.Contains(p.exact, rule.Text)
		}
		words, ok := strings.CutSuffix(rule.Text, familySuffix)
		return ok && slices.ContainsFunc(p.spellings, func(s string) bool {
			rest, ok := strings.CutPrefix(s, words)
			return ok && (rest == "" || rest[0] == ' ')
		})
	})
}

const familySuffix = " *"

func familyRule(words string) conversation.Rule {
	return conversation.Rule{Text: words + familySuffix, Family: true}
}

func wholeLine(command string) conversation.Rule {
	return conversation.Rule{Text: strings.Trim(command, " \t\n")}
}

func include[T comparable](list []T, item T) []T {
	if slices.Contains(list, item) {
		return list
	}
	return append(list, item)
}
