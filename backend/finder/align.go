package finder

import "strings"

// aligner finds the best places for a term's characters, reusing its memory from entry to entry.
type aligner struct{ steps []step }

// step is one place for a character, and the best way to get there.
type step struct {
	at, end  int // in the folded path
	score    int
	previous int // an index of steps, or -1
}

// align gives the term's score in e, and the index of its last step, which is -1 if it does not match.
func (a *aligner) align(t *term, e *entry) (score, last int) {
	level, from := t.level(e), 0
	if level >= inName {
		from = int(e.nameAt)
	} else if !t.within(e.folded) {
		return 0, -1
	}
	a.steps = append(a.steps[:0], step{at: -1, end: -1, previous: -1})
	row := 0
	for i := range t.letters {
		next := len(a.steps)
		a.place(t.letters[i].text, e, from, row)
		row, from = next, a.steps[next].end
	}
	last = row
	for i := row; i < len(a.steps); i++ {
		if better := a.steps[i].score - a.steps[last].score; better > 0 || better == 0 && level == endsInName {
			last = i
		}
	}
	return level + a.steps[last].score, last
}

// place adds a step for each place of a character. The steps of the character before start at row.
func (a *aligner) place(letter string, e *entry, from, row int) {
	rowEnd, best := len(a.steps), row
	for {
		gap := strings.Index(e.folded[from:], letter)
		if gap < 0 {
			return
		}
		s := step{at: from + gap, end: from + gap + len(letter)}
		for ; row < rowEnd && a.steps[row].end <= s.at; row++ {
			if a.steps[row].score >= a.steps[best].score {
				best = row
			}
		}
		s.score, s.previous = a.steps[best].score, best
		if e.startsWord(s.at) {
			s.score += startScore
		}
		if near := a.steps[row-1]; near.end == s.at && near.score+runScore >= s.score {
			s.score, s.previous = near.score+runScore, row-1
		}
		a.steps, from = append(a.steps, s), s.end
	}
}
