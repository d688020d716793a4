package pattern

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxNeedles = 24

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
	needles := []needle{newNeedle(run, true)}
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
		share, rarest := 1.0, frequency(n.text[n.rarest])
		for _, b := range n.text {
			share *= min(1, 4*frequency(b)) // the bytes of a word are far from independent
		}
		total += scan + falseStart*rarest + line*min(share, rarest)
	}
	return total
}
