package text

import (
	"slices"
	"strings"
)

const tabWidth = 4

// scale converts the indentation that an edit uses to the one that its file uses.
type scale struct {
	rungs              []rung // known from the matched lines, shallowest first
	editStep, fileStep int    // the same depth, in the columns of each
	tabs               bool
}

type rung struct{ edit, file string }

func newScale(file string, matched, old, replacement []string) scale {
	s := scale{editStep: 1, fileStep: 1}
	for i, line := range old {
		if indent, body := cutIndent(line); Line(body) != "" {
			actual, _ := cutIndent(matched[i])
			if r := (rung{indent, actual}); !slices.Contains(s.rungs, r) {
				s.rungs = append(s.rungs, r)
			}
		}
	}
	slices.SortStableFunc(s.rungs, func(a, b rung) int { return columns(a.edit) - columns(b.edit) })
	low, high := s.rungs[0], s.rungs[len(s.rungs)-1]
	s.tabs = strings.HasPrefix(high.file, "\t") || high.file == "" && strings.Contains(file, "\n\t")

	edit := slices.Concat(old, replacement)
	editTabs := slices.ContainsFunc(edit, func(line string) bool { return line[0] == '\t' })
	switch e, f := columns(high.edit)-columns(low.edit), columns(high.file)-columns(low.file); {
	case e > 0 && f > 0:
		s.editStep, s.fileStep = e, f
	case s.tabs && !editTabs:
		s.editStep, s.fileStep = step(edit), tabWidth
	case !s.tabs && editTabs:
		s.editStep, s.fileStep = tabWidth, step(slices.Collect(strings.Lines(file)))
	}
	return s
}

// convert fails if the matched lines give indent two meanings.
func (s scale) convert(indent string) (string, bool) {
	base, clash := s.rungs[0], false
	for _, r := range s.rungs[1:] {
		if columns(r.edit) <= columns(indent) {
			base, clash = r, columns(r.edit) == columns(base.edit)
		}
	}
	if indent == base.edit {
		return base.file, !clash
	}
	if s.tabs && strings.HasPrefix(indent, "\t") && strings.HasPrefix(base.edit, " ") {
		return indent, true // unlike the old text, this line is in the file's own style
	}
	width := max(0, columns(base.file)+(columns(indent)-columns(base.edit))*s.fileStep/s.editStep)
	if s.tabs {
		return strings.Repeat("\t", width/tabWidth) + strings.Repeat(" ", width%tabWidth), !clash
	}
	return strings.Repeat(" ", width), !clash
}

func columns(indent string) int { return len(indent) + (tabWidth-1)*strings.Count(indent, "\t") }

// step is how many spaces make one level in lines: two if any is indented so, else four.
func step(lines []string) int {
	for _, line := range lines {
		if indent, _ := cutIndent(line); columns(indent)%tabWidth == 2 {
			return 2
		}
	}
	return tabWidth
}
