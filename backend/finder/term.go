package finder

import (
	"strings"

	"kosmo/backend/fold"
)

// What a matched character earns.
const (
	startScore = 8  // it starts a word
	runScore   = 10 // it follows the one before
)

// Where a term matched, from worst to best. No score of characters makes up for a level.
const (
	inPath     = iota << 20
	endsInName // its part after a slash starts the name
	inName
	startsName
	isName // with or without the extension
)

// term is one word of a query, folded.
type term struct {
	text    string
	last    string // what follows its last slash, if it has one
	bytes   uint64
	letters []letter
}

// letter is a character of a term, with its bits in a text's traits.
type letter struct {
	text     string
	bit      uint64
	pairWord uint32
	pairBit  uint64 // of it and the letter before; 0 for the first
}

// parse also takes paths as people paste them: absolute, after ./ or with backslashes.
func parse(query, root string) []term {
	query = strings.ReplaceAll(query, `\`, "/")
	query = strings.TrimPrefix(strings.TrimSpace(query), root+"/")
	var terms []term
	for word := range strings.FieldsSeq(fold.String(query)) {
		if word = strings.TrimLeft(strings.TrimPrefix(word, "./"), "/"); word != "" {
			terms = append(terms, newTerm(word))
		}
	}
	return terms
}

func newTerm(text string) term {
	t := term{text: text}
	if slash := strings.LastIndexByte(text, '/'); slash >= 0 {
		t.last = text[slash+1:]
	}
	for i, r := range text {
		l := letter{text: string(r), bit: byteBit(text[i])}
		if i > 0 {
			l.pairWord, l.pairBit = pairBit(text[i-1], text[i])
		}
		t.letters, t.bytes = append(t.letters, l), t.bytes|l.bit
	}
	return t
}

// level is the best level at which the term may match e.
func (t *term) level(e *entry) int {
	if t.bytes&^e.name.bytes != 0 && t.last == "" {
		return inPath
	}
	name := e.folded[e.nameAt:]
	switch rest, starts := strings.CutPrefix(name, t.text); {
	case starts && (rest == "" || rest == "/" || rest[0] == '.' && strings.LastIndexByte(rest, '.') == 0):
		return isName
	case starts:
		return startsName
	case t.last != "" && strings.HasPrefix(name, t.last):
		return endsInName
	case t.last == "" && t.within(name):
		return inName
	}
	return inPath
}

// within reports whether text has the term's characters in order.
func (t *term) within(text string) bool {
	for i := range t.letters {
		at := strings.Index(text, t.letters[i].text)
		if at < 0 {
			return false
		}
		text = text[at+len(t.letters[i].text):]
	}
	return true
}

// ceiling is a score that the term cannot beat in e, and is much cheaper than the score.
func (t *term) ceiling(e *entry) int {
	score, traits := t.level(e), &e.whole
	if score >= inName {
		traits = &e.name
	}
	for i := range t.letters {
		switch l := &t.letters[i]; {
		case traits.pairs[l.pairWord%2]&l.pairBit != 0:
			score += runScore
		case traits.starts&l.bit != 0:
			score += startScore
		}
	}
	return score
}
