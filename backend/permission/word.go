package permission

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"kosmo/backend/conversation"
)

// word is one word of a command, as far as it is known before the command runs.
type word struct {
	value string // without quotes
	text  string // as a rule spells it: the same for every way to quote a value

	unknown bool // it holds an expansion, for which value has nothing
	splits  bool // it may become several words, or none
	pattern bool // it is a glob
	counts  bool // it holds a number such as $?, for which value has a 0
	home    bool // its ~ stands for the home folder
}

// plain reports whether the program receives just this value.
func (w word) plain() bool { return !w.unknown && !w.pattern }

func (w *word) inherit(piece word) {
	w.unknown, w.splits, w.counts = w.unknown || piece.unknown, w.splits || piece.splits, w.counts || piece.counts
}

func isUnknown(w word) bool { return w.unknown }

func literal(value string) word { return word{value: value, text: quote(value)} }

func quote(value string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_-+=:,./@%^~", r)
	}
	if value != "" && !strings.ContainsFunc(value, special) && !expandsTilde(value) {
		return value
	}
	return "'" + strings.ReplaceAll(value, "'", `'\''`) + "'"
}

func expandsTilde(bare string) bool {
	return strings.HasPrefix(bare, "~") || strings.Contains(bare, "=~") || strings.Contains(bare, ":~")
}

func spell(words []word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

// words reads a command's words, expanding braces, and walks the commands within them.
func (a *analysis) words(nodes []*syntax.Word, in scope) (words []word) {
	for _, node := range nodes {
		if a.steps > maxSteps {
			break
		}
		w, bare := a.read(node, in)
		if a.dialect == syntax.LangPOSIX || !hasBraces(bare) {
			words = append(words, w)
			continue
		}
		alternatives, ok := expandBraces(node, bare)
		switch {
		case !ok:
			a.caution(a.text(node), conversation.Dynamic)
			fallthrough
		case w.unknown:
			words = append(words, word{text: a.text(node), unknown: true, splits: true})
		default:
			for _, alternative := range alternatives {
				if w, bare := a.read(alternative, in); bare != "" {
					words = append(words, w)
				}
			}
		}
	}
	return words
}

// word reads a word that is not subject to brace expansion.
func (a *analysis) word(node *syntax.Word, in scope) word {
	if node == nil {
		return literal("")
	}
	w, _ := a.read(node, in)
	return w
}

// quotedMark stands for quoted text in a word's bare form, which shows what is special to bash.
const quotedMark = "\x00"

func (a *analysis) read(node *syntax.Word, in scope) (w word, bare string) {
	a.steps++
	var value, text, unquoted strings.Builder
	asWritten := false
	for _, piece := range node.Parts {
		if lit, ok := piece.(*syntax.Lit); ok {
			value.WriteString(unescape(lit.Value, func(byte) bool { return true }))
			unquoted.WriteString(maskEscapes(lit.Value))
			text.WriteString(lit.Value)
			continue
		}
		got := a.piece(piece, false, in)
		value.WriteString(got.value)
		unquoted.WriteString(quotedMark)
		text.WriteString(a.text(piece))
		w.inherit(got)
		asWritten = asWritten || got.text != ""
	}
	bare, w.value = unquoted.String(), value.String()
	_, afterBracket, _ := strings.Cut(bare, "[")
	w.pattern = strings.ContainsAny(bare, "*?") || strings.Contains(afterBracket, "]")
	w.home = bare == "~" || strings.HasPrefix(bare, "~/")
	w.unknown = w.unknown || !w.home && strings.HasPrefix(bare, "~") // ~user, ~+, ~-
	w.splits = w.splits || w.pattern
	if w.text = text.String(); w.plain() && !asWritten && !expandsTilde(bare) {
		w.text = quote(w.value)
	}
	return w, bare
}

// piece reads a quoted or expanded piece of a word. Its text is set only if
// its value stands in for something that a rule must spell as written.
func (a *analysis) piece(node syntax.WordPart, quoted bool, in scope) word {
	switch node := node.(type) {
	case *syntax.Lit:
		return word{value: unescape(node.Value, func(c byte) bool { return strings.IndexByte("$`\"\\", c) >= 0 })}
	case *syntax.SglQuoted:
		if node.Dollar {
			return ansiC(node.Value)
		}
		return word{value: node.Value}
	case *syntax.DblQuoted:
		var value strings.Builder
		whole := word{unknown: node.Dollar}
		for _, inner := range node.Parts {
			got := a.piece(inner, true, in)
			value.WriteString(got.value)
			whole.text = cmp.Or(whole.text, got.text)
			whole.inherit(got)
		}
		whole.value = value.String()
		return whole
	default:
		return a.expansion(node, quoted, in)
	}
}

// ansiC reads $'...', knowing only the usual escapes.
func ansiC(text string) word {
	value := strings.NewReplacer(`\n`, "\n", `\t`, "\t", `\r`, "\r", `\'`, "'", `\"`, `"`).Replace(text)
	return word{value: value, unknown: strings.Contains(value, `\`)}
}

func unescape(text string, escapes func(byte) bool) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out []byte
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && escapes(text[i+1]) {
			i++
		}
		out = append(out, text[i])
	}
	return string(out)
}

// maskEscapes keeps each backslash but hides the character that it quotes.
func maskEscapes(text string) string {
	out := []byte(text)
	for i := range len(out) - 1 {
		if out[i] == '\\' {
			out[i+1] = quotedMark[0]
		}
	}
	return string(out)
}

// listed reports whether item is one of the words of a table.
func listed(table, item string) bool {
	if item == "" || !strings.Contains(table, item) {
		return false
	}
	for entry := range strings.FieldsSeq(table) {
		if entry == item {
			return true
		}
	}
	return false
}

// mentions reports whether any of the words is in the table.
func mentions(words []word, table string) bool {
	return slices.ContainsFunc(words, func(w word) bool { return listed(table, w.value) })
}
