package fold

import (
	"testing"
	"unicode/utf8"
)

func TestSpellingsThatReadAlikeFoldAlike(t *testing.T) {
	for typed, written := range map[string]string{
		"perche": "PERCHÉ", "attivita": "Attivita\u0300", "l'eta": "l’età", "strasse": "Straße", "istanbul": "İstanbul",
		"lodz": "Łódź", "file": "ﬁle", "οδοσ": "Οδός", "елка": "Ёлка", "a b": "a\u00a0b", "viet": "Việt",
		"한": "\u1112\u1161\u11ab", "が": "か\u3099", "abc": "ＡＢＣ",
	} {
		if String(typed) != String(written) {
			t.Errorf("%q folds to %q, and %q to %q", typed, String(typed), written, String(written))
		}
	}
	if String("が") == String("か") || String("कु") == String("क") {
		t.Error("a mark that makes another letter was dropped")
	}
}

func TestSpanGivesTheOriginalSpelling(t *testing.T) {
	for _, c := range []struct {
		text     string
		from, to int
		want     string
	}{
		{"È perché sì", 2, 8, "perché"},
		{"e\u0301e\u0301e\u0301", 1, 2, "e\u0301"},
		{"Straße x", 5, 7, "ße"},
		{"😀é", 4, 5, "é"},
	} {
		if start, end := Span(c.text, c.from, c.to); c.text[start:end] != c.want {
			t.Errorf("%q: got %q, want %q", c.text, c.text[start:end], c.want)
		}
	}
}

func FuzzSpan(f *testing.F) {
	f.Add("Perché ", "Straße\u0301", "\xff한")
	f.Fuzz(func(t *testing.T, before, match, after string) {
		if !utf8.ValidString(match) || String(match) == "" {
			return
		}
		text, from := before+match+after, len(String(before))
		if start, end := Span(text, from, from+len(String(match))); String(text[start:end]) != String(match) {
			t.Errorf("got %q, want %q", text[start:end], match)
		}
	})
}
