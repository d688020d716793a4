package undo

import (
	"slices"

	"kosmo/backend/conversation"
)

// chain is the steps that stand in the life of one path, in order. Where one's
// Before is not the last one's After, someone else changed the file.
type chain []conversation.FileChange

func (c chain) last() conversation.FileChange { return c[len(c)-1] }

// has reports whether a step is a command's or, for false, an edit.
func (c chain) has(byCommand bool) bool {
	return slices.ContainsFunc(c, func(step conversation.FileChange) bool { return step.ByCommand == byCommand })
}

// track remembers which steps stood in each state that a path has been in. Coming
// back to a state, by an undo, a redo or by hand, brings back just those steps: so
// the user's own version stays the user's even when it was Kosmo that put it back.
type track struct {
	chain  // as the last step left it
	stages []stage
}

type stage struct {
	state state
	chain chain
}

func (t track) then(step conversation.FileChange) track {
	t = t.reach(before(step), t.chain)
	return t.reach(after(step), append(slices.Clip(t.chain), step))
}

// reach moves to a state, in which the steps of c stand unless it is a known one.
func (t track) reach(s state, c chain) track {
	if i := slices.IndexFunc(t.stages, func(known stage) bool { return known.state == s }); i >= 0 {
		return track{t.stages[i].chain, t.stages}
	}
	return track{c, append(t.stages, stage{s, c})}
}

// at gives the steps that stand if the path is now in state s.
func (t track) at(s state) chain { return t.reach(s, t.chain).chain }
