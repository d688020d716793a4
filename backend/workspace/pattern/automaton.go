package pattern

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// maxStates bounds an automaton's memory to a few megabytes.
const maxStates = 2000

// edge stands for the character before a line's first, and after its last.
const edge rune = -1

// automaton is a deterministic form of a program, built only as far as the text leads.
type automaton struct {
	program *syntax.Prog
	states  map[string]*state
	start   *state
	accept  *state // reached as soon as there is a match
}

// state is everything that the program could be doing between two characters.
type state struct {
	ascii    [utf8.RuneSelf]*state
	other    map[rune]*state
	end      *state
	threads  []uint32 // the instructions waiting to run
	previous rune     // stands for the last character: the edge, a word's, or another
}

func (a *automaton) matches(line []byte) bool {
	if a.start == nil {
		a.states, a.accept = map[string]*state{}, new(state)
		a.start = a.intern(nil, edge)
	}
	s, accept := a.start, a.accept
	for i := 0; i < len(line); {
		if b := line[i]; b < utf8.RuneSelf {
			if s.ascii[b] == nil {
				s.ascii[b] = a.step(s, rune(b))
			}
			s, i = s.ascii[b], i+1
		} else {
			r, size := utf8.DecodeRune(line[i:])
			s, i = a.stepOther(s, r), i+size
		}
		if s == accept {
			return true
		}
	}
	if s.end == nil {
		s.end = a.step(s, edge)
	}
	return s.end == accept
}

func (a *automaton) stepOther(s *state, r rune) *state {
	if s.other == nil {
		s.other = map[rune]*state{}
	}
	next := s.other[r]
	if next == nil {
		next = a.step(s, r)
		s.other[r] = next
	}
	return next
}

// step works out the state that follows s on r. A match may start anywhere, so
// each step starts the program afresh too.
func (a *automaton) step(s *state, r rune) *state {
	context := syntax.EmptyOpContext(s.previous, r)
	visited := make([]bool, len(a.program.Inst))
	todo := append([]uint32{uint32(a.program.Start)}, s.threads...)
	var threads []uint32
	for len(todo) > 0 {
		pc := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; visited[pc] {
			continue
		}
		visited[pc] = true
		switch inst := &a.program.Inst[pc]; inst.Op {
		case syntax.InstMatch:
			return a.accept
		case syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			todo = append(todo, inst.Out, inst.Arg)
		case syntax.InstCapture, syntax.InstNop:
			todo = append(todo, inst.Out)
		case syntax.InstEmptyWidth:
			if syntax.EmptyOp(inst.Arg)&^context == 0 {
				todo = append(todo, inst.Out)
			}
		default:
			if inst.MatchRune(r) {
				threads = append(threads, inst.Out)
			}
		}
	}
	slices.Sort(threads)
	if syntax.IsWordChar(r) {
		return a.intern(slices.Compact(threads), 'a')
	}
	return a.intern(slices.Compact(threads), ' ')
}

func (a *automaton) intern(threads []uint32, previous rune) *state {
	key := []byte{byte(previous)}
	for _, pc := range threads {
		key = binary.AppendUvarint(key, uint64(pc))
	}
	if s := a.states[string(key)]; s != nil {
		return s
	}
	if len(a.states) >= maxStates {
		clear(a.states)
		a.start = a.intern(nil, edge)
	}
	s := &state{threads: threads, previous: previous}
	a.states[string(key)] = s
	return s
}
