package provider

import "strings"

const (
	openThink  = "<think>"
	closeThink = "</think>"
	space      = " \t\r\n"
)

// thinkTags takes apart a reply that starts with <think>, wherever its chunks
// are cut. The space around the tags is dropped. A tag anywhere else is text.
type thinkTags struct {
	state tagState
	held  string // may yet turn out to be a tag, or the space before one
}

type tagState int

const (
	undecided tagState = iota
	opened             // before the reasoning's first character
	thinking
	closed // before the answer's first character
	answering
)

func (t *thinkTags) split(chunk string) (text, reasoning string) {
	rest := t.held + chunk
	t.held = ""
	if t.state == undecided {
		start := strings.TrimLeft(rest, space)
		switch {
		case strings.HasPrefix(start, openThink):
			t.state, rest = opened, start[len(openThink):]
		case strings.HasPrefix(openThink, start):
			t.held = rest
			return "", ""
		default:
			t.state = answering
		}
	}
	rest = t.skipSpace(opened, rest)
	if t.state == thinking {
		reasoning, rest = t.untilClosed(rest)
	}
	return t.skipSpace(closed, rest), reasoning
}

// skipSpace leaves the given state at the first character that is not space.
func (t *thinkTags) skipSpace(state tagState, s string) string {
	if t.state == state {
		if s = strings.TrimLeft(s, space); s != "" {
			t.state++
		}
	}
	return s
}

func (t *thinkTags) untilClosed(s string) (reasoning, rest string) {
	if before, after, found := strings.Cut(s, closeThink); found {
		t.state = closed
		return strings.TrimRight(before, space), after
	}
	reasoning = s
	if i := strings.LastIndexByte(s, '<'); i >= 0 && strings.HasPrefix(closeThink, s[i:]) {
		reasoning = s[:i]
	}
	reasoning = strings.TrimRight(reasoning, space)
	t.held = s[len(reasoning):]
	return reasoning, ""
}

// flush gives up what was held back, once the reply has ended.
func (t *thinkTags) flush() (text, reasoning string) {
	held := t.held
	t.held = ""
	if t.state == thinking {
		return "", held
	}
	return held, ""
}
