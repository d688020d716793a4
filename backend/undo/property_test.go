package undo

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"kosmo/backend/conversation"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "7")
	_ = flag.Set("rapid.checks", "40")
	_ = flag.Set("rapid.shrinktime", "5s")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// life is a project in which everyone adds numbered lines to a few files.
type life struct {
	*rig
	lines int
	mine  map[string][]string // the lines that the user has saved, by file
	turns []int               // where each turn and undo starts in the log
}

var fewFiles = []string{"a", "b", "d/c", "d/e/f"}

func (l *life) more(name, who string) string {
	l.lines++
	return l.content(name) + fmt.Sprintf("%s %d\n", who, l.lines)
}

func (l *life) endTurn() {
	l.finish()
	l.turns = append(l.turns, len(l.log))
}

// takeBack undoes all from some turn on, which may be an undo.
func (l *life) takeBack(t *rapid.T) {
	l.endTurn()
	scope := slices.Clone(l.log[rapid.SampledFrom(l.turns).Draw(t, "from"):])
	sel := rapid.SampledFrom([]Selection{edits, commands, both}).Draw(t, "selection")
	clashes, was := l.vault.Preview(l.w, scope).Conflicts, l.project()
	stopped := slices.ContainsFunc(clashes, func(c Clash) bool { return c.Stops(sel) })
	done, err := l.vault.Apply(l.id, l.w, scope, sel)
	if stopped != errors.Is(err, Conflict) || !stopped && err != nil {
		t.Fatalf("the preview gave %+v, and the undo %v", clashes, err)
	}
	if stopped { // overriding must be as reversible as any undo
		l.wantProject(was)
		sel.Overwrite = files{}
		for _, c := range clashes {
			sel.Overwrite[c.Path] = c.Hash
		}
		done, err = l.vault.Apply(l.id, l.w, scope, sel)
		l.check(err)
	}
	l.log = append(l.log, done)
	if p := l.vault.Preview(l.w, append(scope, done)); sel.Edits && sel.Commands && len(p.Edits)+len(p.Commands)+len(p.Conflicts) > 0 {
		t.Fatalf("after undoing all, there is still %+v", p)
	}
	if stopped || rapid.Bool().Draw(t, "redo") {
		l.redo()
		l.wantProject(was)
	}
	l.turns = append(l.turns, len(l.log))
}

func (l *life) actions() map[string]func(*rapid.T) {
	file := func(t *rapid.T) string { return rapid.SampledFrom(fewFiles).Draw(t, "file") }
	return map[string]func(*rapid.T){
		"edit": func(t *rapid.T) { name := file(t); l.edit(name, l.more(name, "edit")) },
		"command": func(t *rapid.T) {
			name := file(t)
			l.during(func() { l.put(name, l.more(name, "command")) })
		},
		"remove": func(t *rapid.T) {
			if name := file(t); len(l.mine[name]) == 0 {
				l.during(func() { l.check(os.RemoveAll(l.path(name))) })
			}
		},
		"save": func(t *rapid.T) {
			name := file(t)
			l.save(name, l.more(name, "user"))
			l.mine[name] = append(l.mine[name], fmt.Sprintf("user %d\n", l.lines))
		},
		"end":     func(*rapid.T) { l.endTurn() },
		"restart": func(*rapid.T) { l.endTurn(); l.restart() },
		"undo":    l.takeBack,
		"": func(t *rapid.T) {
			for name, lines := range l.mine {
				if i := slices.IndexFunc(lines, func(line string) bool { return !strings.Contains(l.content(name), line) }); i >= 0 {
					t.Fatalf("%s has lost %q", name, lines[i])
				}
			}
			if slices.ContainsFunc(l.log, func(s conversation.Snapshot) bool { return len(s.Uncovered) > 0 }) {
				t.Fatalf("something is not covered: %+v", l.log)
			}
		},
	}
}

func TestNoByteOfTheUsersIsLost(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		l := &life{rig: rigIn(rt, t.TempDir(), files{"a": "start\n", "d/c": "start\n"}), mine: map[string][]string{}, turns: []int{0}}
		defer func() { l.vault.Close() }()
		rt.Repeat(l.actions())
	})
}
