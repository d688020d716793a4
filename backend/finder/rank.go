package finder

import (
	"context"
	"slices"
	"sort"
	"unicode/utf16"

	"kosmo/backend/fold"
)

type scored struct {
	*entry
	score int
}

// rank gives the best matches. Of two with one score, the earlier entry wins.
func rank(ctx context.Context, entries []entry, terms []term, limit int) ([]Match, error) {
	var (
		a      aligner
		best   []scored
		needed uint64
	)
	for _, t := range terms {
		needed |= t.bytes
	}
	for i := range entries {
		if i%4096 == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		e, toBeat := &entries[i], -1
		if len(best) == limit {
			toBeat = best[limit-1].score
		}
		if needed&^e.whole.bytes != 0 || ceiling(terms, e) <= toBeat {
			continue
		}
		if score := a.score(terms, e); score > toBeat {
			place := sort.Search(len(best), func(i int) bool { return best[i].score < score })
			best = slices.Insert(best[:min(len(best), limit-1)], place, scored{e, score})
		}
	}
	matches := make([]Match, len(best))
	for i, s := range best {
		matches[i] = Match{s.path, a.positions(terms, s.entry)}
	}
	return matches, nil
}

func ceiling(terms []term, e *entry) (total int) {
	for i := range terms {
		total += terms[i].ceiling(e)
	}
	return total
}

// score is -1 unless every term matches.
func (a *aligner) score(terms []term, e *entry) (total int) {
	for i := range terms {
		score, last := a.align(&terms[i], e)
		if last < 0 {
			return -1
		}
		total += score
	}
	return total
}

func (a *aligner) positions(terms []term, e *entry) []int {
	var units []int
	for i := range terms {
		for _, s := a.align(&terms[i], e); s > 0; s = a.steps[s].previous {
			start, end := fold.Span(e.path, a.steps[s].at, a.steps[s].end)
			for unit, stop := utf16Len(e.path[:start]), utf16Len(e.path[:end]); unit < stop; unit++ {
				units = append(units, unit)
			}
		}
	}
	slices.Sort(units)
	return slices.Compact(units)
}

func utf16Len(text string) (units int) {
	for _, r := range text {
		units += utf16.RuneLen(r)
	}
	return units
}
