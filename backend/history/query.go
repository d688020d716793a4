package history

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"kosmo/backend/fold"
)

// query is what must all be found, folded.
type query struct {
	terms  []term // the longest, and so probably the rarest, first
	phrase term   // all of them, as they were typed
}

// term is a word, or words that were typed between quotes.
type term []byte

func parse(typed string) query {
	var words []string
	for i, part := range strings.Split(fold.String(strings.ReplaceAll(typed, separator, " ")), `"`) {
		fields := strings.Fields(part)
		if quoted := i%2 == 1; quoted && len(fields) > 0 {
			words = append(words, strings.Join(fields, " "))
			continue
		}
		for _, word := range fields {
			words = append(words, cmp.Or(strings.TrimRight(word, ".,;:?!"), word))
		}
	}
	q := query{phrase: term(strings.Join(words, " "))}
	slices.SortFunc(words, func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) })
	for _, word := range slices.Compact(words) {
		q.terms = append(q.terms, term(word))
	}
	return q
}

// index gives the term's first place in text, or -1. One or two letters would be
// found inside words everywhere, so they count only at the start of one.
func (t term) index(text []byte) int {
	if len(t) > 2 || t[0] < 'a' || t[0] > 'z' {
		return bytes.Index(text, t)
	}
	return t.wordIndex(text)
}

func (t term) wordIndex(text []byte) int {
	for from := 0; ; from++ {
		gap := bytes.Index(text[from:], t)
		if gap < 0 {
			return -1
		}
		from += gap
		if from == 0 || text[from-1] < 'a' || text[from-1] > 'z' {
			return from
		}
	}
}

// missingFrom gives those of the terms that text lacks.
func missingFrom(text []byte, terms []term) []term {
	return slices.DeleteFunc(slices.Clone(terms), func(t term) bool { return t.index(text) >= 0 })
}

func holdsAll(text []byte, terms []term) bool {
	return !slices.ContainsFunc(terms, func(t term) bool { return t.index(text) < 0 })
}

// How many characters a snippet has around its match.
const (
	lead  = 40
	trail = 100
)

// snippet shows, on one line, the whole phrase if text has it, or else the longest term that it has.
func (q query) snippet(text string) (before, match, after string) {
	folded := fold.Append(nil, text)
	for _, t := range slices.Concat([]term{q.phrase}, q.terms) {
		at := t.wordIndex(folded)
		if at < 0 {
			at = t.index(folded)
		}
		if at >= 0 {
			start, end := fold.Span(text, at, at+len(t))
			return ending(text[:start]), oneLine(text[start:end]), beginning(text[end:])
		}
	}
	return "", "", beginning(text)
}

// ending is the last words of text.
func ending(text string) string {
	start := len(text)
	for range lead {
		_, size := utf8.DecodeLastRuneInString(text[:start])
		start -= size
	}
	if start == 0 {
		return strings.TrimLeft(oneLine(text), " ")
	}
	part := oneLine(text[start:])
	return "…" + part[strings.IndexByte(part, ' ')+1:]
}

// beginning is the first words of text.
func beginning(text string) string {
	end := 0
	for range trail {
		_, size := utf8.DecodeRuneInString(text[end:])
		end += size
	}
	part := oneLine(text[:end])
	if end == len(text) {
		return strings.TrimRight(part, " ")
	}
	if space := strings.LastIndexByte(part, ' '); space > 0 {
		part = part[:space]
	}
	return part + "…"
}

// oneLine makes one space of each run of white space and control characters.
func oneLine(text string) string {
	inGap := false
	return strings.Map(func(r rune) rune {
		wasInGap := inGap
		switch inGap = unicode.IsSpace(r) || unicode.IsControl(r); {
		case !inGap:
			return r
		case wasInGap:
			return -1
		}
		return ' '
	}, text)
}
