package permission

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

const (
	maxAlternatives = 1024
	maxBraceLength  = 1024 // of a word with braces, outside its quotes
)

var (
	anyBraces = lazyRegexp(`(?s)\{.*,.*\}|\{[^{}]*\.\.[^{}]*\}`)
	// usualBraces are innermost braces that bash and the library expand alike.
	usualBraces = lazyRegexp(`\{([^{}]*,[^{}]*|\d{1,9}\.\.\d{1,9}|[a-z]\.\.[a-z]|[A-Z]\.\.[A-Z])\}`)
)

func lazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

func hasBraces(bare string) bool { return strings.Contains(bare, "{") && anyBraces().MatchString(bare) }

// expandBraces gives up on unusual forms, which can even assemble an expansion from its characters.
func expandBraces(node *syntax.Word, bare string) (words []*syntax.Word, ok bool) {
	if len(bare) > maxBraceLength {
		return nil, false
	}
	if strings.ContainsAny(bare, `$\`) {
		return nil, false
	}
	for previous := ""; bare != previous; {
		previous, bare = bare, usualBraces().ReplaceAllLiteralString(bare, quotedMark)
	}
	split := &syntax.Word{Parts: slices.Clone(node.Parts)}
	if strings.ContainsAny(bare, "{}") || !syntax.SplitBraces(split) {
		return nil, false
	}
	for w, err := range expand.BracesSeq(nil, split) {
		if err != nil || len(words) == maxAlternatives {
			return nil, false
		}
		words = append(words, w)
	}
	return words, true
}
