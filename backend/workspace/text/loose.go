package text

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"kosmo/backend/workspace/diff"
)

// applyLoosely matches whole lines without their indentation, and indents the
// replacement as the file does.
func (e Edit) applyLoosely(text, flat string) (Edited, error) {
	lines, old := slices.Collect(strings.Lines(flat)), slices.Collect(strings.Lines(e.Old))
	// With a newline on either side of every line, a match can only be of whole lines.
	haystack, needle := "\n"+strings.Join(bare(lines), "\n")+"\n", "\n"+strings.Join(bare(old), "\n")+"\n"
	at := strings.Index(haystack, needle)
	if at < 0 || strings.TrimSpace(needle) == "" {
		return Edited{}, notFound(bare(lines), bare(old))
	}
	if err := unique(haystack, needle, "give its exact indentation, or add neighbouring lines"); err != nil {
		return Edited{}, err
	}
	first := strings.Count(haystack[:at], "\n")
	matched := lines[first : first+len(old)]
	replacement, err := reindent(flat, matched, old, slices.Collect(strings.Lines(e.New)))
	if err != nil {
		return Edited{}, err
	}
	span := strings.Join(matched, "")
	if !strings.HasSuffix(e.Old, "\n") {
		span = strings.TrimSuffix(span, "\n")
	} else if !strings.HasSuffix(span, "\n") {
		replacement = strings.TrimSuffix(replacement, "\n")
	}
	edited := splice(text, []int{len(strings.Join(lines[:first], ""))}, len(span), replacement)
	edited.Reindented = true
	return edited, nil
}

// notFound points at the first line of old that the file lacks.
func notFound(lines, old []string) error {
	const advice = "copy it exactly from the file, without the line numbers"
	text := strings.Join(lines, "\n")
	i := slices.IndexFunc(old, func(line string) bool { return !strings.Contains(text, line) })
	if i < 0 || len(old) == 1 {
		return errors.New("`old` is not in the file; " + advice)
	}
	return fmt.Errorf("`old` is not in the file, which lacks its line %d, %.80q; %s", i+1, old[i], advice)
}

// reindent words the change from old to replacement in the indentation of the matched lines.
func reindent(file string, matched, old, replacement []string) (string, error) {
	scale := newScale(file, matched, old, replacement)
	origins := diff.Origins(bare(old), bare(replacement))
	var out strings.Builder
	for i, line := range replacement {
		indent, body := cutIndent(line)
		oldIndent, oldBody := cutIndent(old[origins[i]])
		switch {
		case indent == oldIndent && Line(body) == Line(oldBody):
			indent, _ = cutIndent(matched[origins[i]])
		case Line(body) != "":
			var ok bool
			if indent, ok = scale.convert(indent); !ok {
				return "", errors.New("`old` matches only with its lines nested differently, so the indentation of `new` is unclear; give the exact indentation")
			}
		}
		out.WriteString(indent + body)
	}
	return out.String(), nil
}

func cutIndent(line string) (indent, body string) {
	body = strings.TrimLeft(line, " \t")
	return line[:len(line)-len(body)], body
}

// bare strips lines of their indentation and endings.
func bare(lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		_, out[i] = cutIndent(strings.TrimSuffix(line, "\n"))
	}
	return out
}
