package text

import (
	"slices"
	"strings"

	"kosmo/backend/workspace/diff"
)

// Rewrite gives content as the new text of a file that held before, with that
// file's line endings. A byte order mark is the Encoding's to add.
func Rewrite(before, content string) string {
	content = strings.TrimPrefix(content, BOM)
	if !strings.Contains(before, "\n") {
		return content
	}
	return withEndings(before, toLF(content), endingAt(before, 0))
}

// Line strips the ending from a line.
func Line(line string) string {
	return strings.TrimSuffix(line, ending(line))
}

func toLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

func ending(line string) string {
	switch {
	case strings.HasSuffix(line, "\r\n"):
		return "\r\n"
	case strings.HasSuffix(line, "\n"):
		return "\n"
	}
	return ""
}

// endingAt is the ending of the line that holds offset or, if it has none, of the line before.
func endingAt(text string, offset int) string {
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		return ending(text[:offset+i+1])
	}
	if i := strings.LastIndexByte(text, '\n'); i >= 0 {
		return ending(text[:i+1])
	}
	return "\n"
}

// withEndings gives each line of after, which has \n endings, the ending of the
// line of before that it keeps or replaces. Other lines follow their neighbours,
// and take fallback if before has no ending at all.
func withEndings(before, after, fallback string) string {
	switch all, crlf := strings.Count(before, "\n"), strings.Count(before, "\r\n"); {
	case all == 0:
		return strings.ReplaceAll(after, "\n", fallback)
	case crlf == 0:
		return after
	case crlf == all:
		return strings.ReplaceAll(after, "\n", "\r\n")
	}
	old, lines := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	origins := diff.Origins(slices.Collect(strings.Lines(toLF(before))), lines)
	last := strings.Count(before, "\n") - 1
	for i, line := range lines {
		if body, ok := strings.CutSuffix(line, "\n"); ok {
			lines[i] = body + ending(old[min(origins[i], last)])
		}
	}
	return strings.Join(lines, "")
}

// cursor maps rising offsets in toLF(text) to offsets in text.
type cursor struct {
	text      string
	raw, flat int
}

func (c *cursor) seek(flat int) int {
	for ; c.flat < flat; c.flat++ {
		if strings.HasPrefix(c.text[c.raw:], "\r\n") {
			c.raw++
		}
		c.raw++
	}
	return c.raw
}
