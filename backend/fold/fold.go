// Package fold spells text so that case and accents make no difference to a
// search, and finds the way back to the original spelling.
package fold

import (
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// String folds text. Each character folds by itself, so a part of a text folds to a part of the result.
func String(text string) string { return string(Append(make([]byte, 0, len(text)), text)) }

// Append adds the folded text to dst.
func Append(dst []byte, text string) []byte {
	for _, r := range text {
		switch {
		case 'A' <= r && r <= 'Z':
			dst = append(dst, byte(r)+'a'-'A')
		case r < utf8.RuneSelf:
			dst = append(dst, byte(r))
		default:
			dst = appendWide(dst, r)
		}
	}
	return dst
}

// Span gives the bytes of text that fold to the bytes from and up to to. It
// takes in whole characters, with their accents.
func Span(text string, from, to int) (start, end int) {
	folded := make([]byte, 0, 64)
	at := 0
	for i := 0; i < len(text); {
		_, size := utf8.DecodeRuneInString(text[i:])
		folded = Append(folded[:0], text[i:i+size])
		if at >= to && len(folded) > 0 {
			return start, i
		}
		if at <= from {
			start = i
		}
		at, i = at+len(folded), i+size
	}
	return start, len(text)
}

func appendWide(dst []byte, r rune) []byte {
	var buffer [utf8.UTFMax]byte
	encoded := utf8.AppendRune(buffer[:0], r)
	if '가' <= r && r <= '힣' { // Hangul comes apart by rule, not by table
		return norm.NFD.AppendString(dst, string(r))
	}
	parts := norm.NFKD.Properties(encoded).Decomposition()
	if parts == nil {
		return appendPlain(dst, r)
	}
	for _, part := range string(parts) {
		dst = appendPlain(dst, part)
	}
	return dst
}

// appendPlain folds a character that does not come apart.
func appendPlain(dst []byte, r rune) []byte {
	if isAccent(r) {
		return dst
	}
	r = unicode.ToLower(unicode.ToUpper(r))
	if typed := asTyped(r); typed != "" {
		return append(dst, typed...)
	}
	return utf8.AppendRune(dst, r)
}

// isAccent leaves out the marks that make another letter, as those of Japanese and Hindi do.
func isAccent(r rune) bool {
	const softHyphen = 0xAD
	return 0x300 <= r && r <= 0x36F || r == softHyphen ||
		0x591 <= r && r <= 0x670 && unicode.Is(unicode.Mn, r) // Hebrew and Arabic vowel points
}

// asTyped is what people type for a character that their keyboard lacks.
func asTyped(r rune) string {
	switch r {
	case 'ß':
		return "ss"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ø':
		return "o"
	case 'ł':
		return "l"
	case 'đ', 'ð':
		return "d"
	case '‘', '’', 'ʼ':
		return "'"
	case '“', '”':
		return `"`
	case '‐', '–', '—':
		return "-"
	}
	return ""
}
