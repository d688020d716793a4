package text

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Edit asks for Old to become New, in its one place or in All of them.
type Edit struct {
	Old, New string
	All      bool
}

// Edited is what an Edit made.
type Edited struct {
	Text       string
	Count      int  // how many places changed
	Line       int  // where the first one starts
	Reindented bool // Old matched only when indentation was ignored
}

// Apply matches Old exactly, whatever the line endings, or else as one run of
// whole lines, whatever their indentation. It fails if the text would outgrow limit bytes.
func (e Edit) Apply(text string, limit int) (Edited, error) {
	flat := toLF(text)
	e.Old, e.New = toLF(e.Old), toLF(e.New)
	switch {
	case e.Old == "":
		return Edited{}, errors.New("`old` is empty; give the text to replace, or use write for a new or empty file")
	case e.Old == e.New:
		return Edited{}, errors.New("`old` and `new` are the same, line endings aside, so there is nothing to change")
	case !strings.Contains(flat, e.Old):
		return e.applyLoosely(text, flat)
	case !e.All:
		if err := unique(flat, e.Old, "add neighbouring lines to pick one, or set `all`"); err != nil {
			return Edited{}, err
		}
	}
	if len(text)+strings.Count(flat, e.Old)*(len(e.New)-len(e.Old)) > limit {
		return Edited{}, fmt.Errorf("the file would grow past the limit of %d bytes", limit)
	}
	var starts []int
	for at := strings.Index(flat, e.Old); at >= 0; at = indexFrom(flat, e.Old, at+len(e.Old)) {
		starts = append(starts, at)
	}
	return splice(text, starts, len(e.Old), e.New), nil
}

// splice puts replacement over size bytes at each start, both counted in toLF(text).
func splice(text string, starts []int, size int, replacement string) Edited {
	var out strings.Builder
	out.Grow(len(text) + len(replacement))
	at, done, lineEnd, fallback := cursor{text: text}, 0, -1, ""
	for _, start := range starts {
		from, to := at.seek(start), at.seek(start+size)
		if from > lineEnd { // once a line, as a minified one may hold a million matches
			fallback = endingAt(text, from)
			if lineEnd = indexFrom(text, "\n", from); lineEnd < 0 {
				lineEnd = len(text)
			}
		}
		out.WriteString(text[done:from])
		out.WriteString(withEndings(text[from:to], replacement, fallback))
		done = to
	}
	out.WriteString(text[done:])
	first := (&cursor{text: text}).seek(starts[0])
	return Edited{Text: out.String(), Count: len(starts), Line: 1 + strings.Count(text[:first], "\n")}
}

// unique fails if old occurs more than once, overlaps included, and names the lines.
func unique(text, old, advice string) error {
	const most = 10
	var lines []string
	for at := strings.Index(text, old); at >= 0; at = indexFrom(text, old, at+1) {
		if len(lines) == most {
			lines = append(lines, "and more")
			break
		}
		lines = append(lines, strconv.Itoa(1+strings.Count(text[:at], "\n")))
	}
	if len(lines) < 2 {
		return nil
	}
	return fmt.Errorf("`old` matches in more than one place, at lines %s; %s", strings.Join(lines, ", "), advice)
}

func indexFrom(text, part string, from int) int {
	i := strings.Index(text[from:], part)
	if i < 0 {
		return -1
	}
	return from + i
}
