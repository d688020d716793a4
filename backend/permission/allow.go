package permission

import (
	"path/filepath"
	"slices"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/problem"
)

// The problems with a rule that the user typed.
const (
	UnreadableRule problem.Code = "permission.unreadableRule"
	NotAFamily     problem.Code = "permission.notAFamily"
)

// ParseAllow reads a rule as the user types it: a command line to allow exactly,
// or the leading words of one command followed by " *".
func ParseAllow(text string) ([]conversation.Rule, error) {
	line := wholeLine(text)
	leading, isFamily := strings.CutSuffix(line.Text, familySuffix)
	// The rules are the same in every project, so any root without files will do.
	nowhere := Place{Root: filepath.FromSlash("/dev/null/project"), Guarded: func(string) bool { return false }}
	parts := analyse(leading, nowhere)
	unparsed := func(p part) bool { return p.Caution == conversation.Unparsed }
	if len(parts) == 0 || line.Text == "*" || slices.ContainsFunc(parts, unparsed) {
		return nil, UnreadableRule.With("rule", text)
	}
	if isFamily {
		if len(parts) > 1 || parts[0].leading == "" {
			return nil, NotAFamily.With("rule", text)
		}
		return []conversation.Rule{familyRule(parts[0].leading)}, nil
	}
	rules := []conversation.Rule{line}
	for _, p := range parts {
		if len(p.exact) > 0 && p.Caution == "" {
			rules = include(rules, conversation.Rule{Text: p.exact[0]})
		}
	}
	return rules, nil
}
