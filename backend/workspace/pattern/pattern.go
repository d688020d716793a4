// Package pattern finds the lines that match a regular expression. It gives the
// answers of package regexp many times faster, by skipping to text that every
// match must hold and then running an automaton that it builds as it goes.
package pattern

import (
	"bytes"
	"errors"
	"iter"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
)

// Pattern is a compiled regular expression. It is safe for concurrent use.
type Pattern struct {
	re      *regexp.Regexp
	program *syntax.Prog
	needles []needle // every match holds one of these, if there are any
}

// Compile compiles an expression in RE2 syntax.
func Compile(expr string) (*Pattern, error) {
	re, err := regexp.Compile(expr)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(expr, syntax.Perl)
	if err != nil {
		return nil, err
	}
	tree = tree.Simplify()
	if spansLines(tree) {
		return nil, errors.New("it holds a line break, and matching is line by line")
	}
	program, err := syntax.Compile(tree)
	return &Pattern{re: re, program: program, needles: required(tree)}, err
}

// spansLines reports whether every match of re would hold a newline.
func spansLines(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral:
		return strings.Contains(string(re.Rune), "\n")
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return slices.ContainsFunc(re.Sub, spansLines)
	default:
		return false
	}
}

// Locate gives the offset of the first match in a line that has one.
func (p *Pattern) Locate(line []byte) int { return p.re.FindIndex(line)[0] }

// Matcher applies a Pattern. It gets faster with use, and is for one goroutine.
type Matcher struct {
	needles   []needle
	next      []int // where each needle next occurs
	automaton automaton
}

// Matcher makes a matcher.
func (p *Pattern) Matcher() *Matcher {
	return &Matcher{needles: p.needles, next: make([]int, len(p.needles)), automaton: automaton{program: p.program}}
}

// Lines yields each matching line of text, without its ending, after its number.
func (m *Matcher) Lines(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for i := range m.next {
			m.next[i] = -1
		}
		number, counted := 1, 0
		for start := m.candidate(text, 0); start < len(text); {
			line := text[start:]
			end := len(text)
			if i := bytes.IndexByte(line, '\n'); i >= 0 {
				line, end = bytes.TrimSuffix(line[:i], []byte("\r")), start+i+1
			}
			if m.automaton.matches(line) {
				number, counted = number+bytes.Count(text[counted:start], []byte("\n")), start
				if !yield(number, line) {
					return
				}
			}
			start = m.candidate(text, end)
		}
	}
}

// candidate gives the start of the first line, of those from offset on, that could match.
func (m *Matcher) candidate(text []byte, offset int) int {
	if len(m.needles) == 0 {
		return offset
	}
	first := len(text)
	for i := range m.needles {
		if m.next[i] < offset {
			m.next[i] = m.needles[i].find(text, offset)
		}
		first = min(first, m.next[i])
	}
	if first == len(text) {
		return first
	}
	return offset + bytes.LastIndexByte(text[offset:first], '\n') + 1
}
