package pattern

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

const sample = "func (f *File) Close() error {\r\n\treturn nil // TODO\n\nPERÒ però\n\u212Aelvin \u017Ftop\nПривет\nstray \xff byte\n2027-01-02 last"

// agree checks a matcher against package regexp.
func agree(t *testing.T, p *Pattern, text string) {
	t.Helper()
	var got, want []string
	for i, line := range slices.Collect(strings.Lines(text)) {
		if body, ok := strings.CutSuffix(line, "\n"); ok {
			line = strings.TrimSuffix(body, "\r")
		}
		if p.re.MatchString(line) {
			want = append(want, fmt.Sprint(i+1, ":", line))
		}
	}
	m := p.Matcher()
	for range 2 { // the second time, with what the first has built
		got = nil
		for number, line := range m.Lines([]byte(text)) {
			got = append(got, fmt.Sprint(number, ":", string(line)))
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%s in %.200q:\n got %.200q\nwant %.200q", p.re, text, got, want)
		}
	}
}

func FuzzLines(f *testing.F) {
	for _, expr := range []string{
		"Close", "(?i)close", "(?i)kelvin", "(?i)STOP", "(?i)però", "(?i)привет", `\{$`, "^$", "^", `\bnil\b`, `\Bil`, "TODO|last|func",
		`func \(\w+ \*\w+\)`, `\d{4}-\d\d`, `\x{FFFD}`, `\p{Cyrillic}+$`, "(nil)?x*", `(?s)e.*r`, `[^\n]t\z`, "a|", `(?m)^\t`, `\r`, `[^\s\S]`,
	} {
		f.Add(expr, sample)
	}
	f.Fuzz(func(t *testing.T, expr, text string) {
		if p, err := Compile(expr); err == nil {
			agree(t, p, text)
		}
	})
}

func TestStatesAreBounded(t *testing.T) {
	p, err := Compile(`a[ab]{14}$`)
	if err != nil {
		t.Fatal(err)
	}
	random, text := rand.New(rand.NewPCG(1, 2)), make([]byte, 20000)
	for i := range text {
		text[i] = (strings.Repeat("ab", 20) + "\n")[random.IntN(41)]
	}
	agree(t, p, string(text))
	m := p.Matcher()
	if m.automaton.matches(text); len(m.automaton.states) > maxStates {
		t.Errorf("%d states", len(m.automaton.states))
	}
}
