package pattern

import (
	"bytes"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxNeedles = 24

// needle is literal text, found by scanning for its rarest byte.
type needle struct {
	text   []byte
	fold   bool // in either case; then text is ASCII
	at     int  // where in text the rare byte is
	anchor byte // that byte, in the one case that this needle scans for
}

// find gives the offset of the first occurrence from offset on, or len(text).
func (n *needle) find(text []byte, offset int) int {
	for last := len(text) - len(n.text); offset <= last; offset++ {
		i := bytes.IndexByte(text[offset+n.at:last+n.at+1], n.anchor)
		if i < 0 {
			break
		}
		offset += i
		if text[offset]|caseBit != n.text[0]|caseBit {
			continue
		}
		if found := text[offset : offset+len(n.text)]; bytes.Equal(found, n.text) || n.fold && bytes.EqualFold(found, n.text) {
			return offset
		}
	}
	return len(text)
}

const caseBit = 'a' - 'A'

// required gives needles of which every match of re holds one, or nil if it knows none.
func required(re *syntax.Regexp) []needle {
	switch re.Op {
	case syntax.OpLiteral:
		switch {
		case slices.ContainsFunc(re.Rune, func(r rune) bool { return r == utf8.RuneError || !utf8.ValidRune(r) }):
			return nil // stray bytes match it too
		case re.Flags&syntax.FoldCase != 0:
			return folded(re.Rune)
		}
		return []needle{exact(string(re.Rune))}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		var best []needle
		for _, sub := range re.Sub {
			if needles := required(sub); needles != nil && (best == nil || cost(needles) < cost(best)) {
				best = needles
			}
		}
		return best
	case syntax.OpAlternate:
		var all []needle
		for _, sub := range re.Sub {
			needles := required(sub)
			if all = append(all, needles...); needles == nil || len(all) > maxNeedles {
				return nil
			}
		}
		return all
	default:
		return nil
	}
}

func exact(text string) needle {
	n := needle{text: []byte(text)}
	for i, b := range n.text {
		if frequency(b) < frequency(n.text[n.at]) {
			n.at = i
		}
	}
	n.anchor = n.text[n.at]
	return n
}

// folded covers a literal in any case by its longest ASCII run, or else by its first character.
func folded(literal []rune) []needle {
	runs := strings.FieldsFunc(string(literal), func(r rune) bool { return r > unicode.MaxASCII })
	if len(runs) == 0 {
		needles := []needle{exact(string(literal[0]))}
		for r := unicode.SimpleFold(literal[0]); r != literal[0]; r = unicode.SimpleFold(r) {
			needles = append(needles, exact(string(r)))
		}
		return needles
	}
	run := strings.ToLower(slices.MaxFunc(runs, func(a, b string) int { return len(a) - len(b) }))
	n := exact(run)
	n.fold = true
	needles := []needle{n}
	if unicode.IsLower(rune(n.anchor)) {
		n.anchor -= caseBit
		needles = append(needles, n)
	}
	// These two letters have a third form, outside ASCII.
	if strings.Contains(run, "k") {
		needles = append(needles, exact("\u212A"))
	}
	if strings.Contains(run, "s") {
		needles = append(needles, exact("\u017F"))
	}
	return needles
}

// cost estimates the work that needles leave: scanning, false starts, and lines to check.
func cost(needles []needle) float64 {
	const scan, falseStart, line = 0.03, 15, 150 // nanoseconds: for a byte, and for each of the others
	var total float64
	for _, n := range needles {
		share := 1.0
		for _, b := range n.text {
			share *= min(1, 4*frequency(b)) // the bytes of a word are far from independent
		}
		total += scan + falseStart*frequency(n.anchor) + line*min(share, frequency(n.anchor))
	}
	return total
}

// frequency is roughly the share of source code's bytes that are b.
func frequency(b byte) float64 {
	const commonestFirst = " et\trnaiso0,cdlu.()pfm/x=1g_\"h2bv:yAS{}TE-RwCI4k8365NOPLDM*F[]"
	if rank := strings.IndexByte(commonestFirst, b); rank >= 0 {
		return 0.2 / float64(rank+2)
	}
	return 0.001
}
