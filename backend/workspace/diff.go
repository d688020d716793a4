package workspace

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace/diff"
	"kosmo/backend/workspace/text"
)

const (
	maxDiffBytes = 64 << 10
	maxDiffLine  = 4 << 10
	diffContext  = 3
)

// Diff compares two texts for people to read. It keeps at most 64 KB of hunks, and 4 KB of a line.
func Diff(before, after string) conversation.Diff {
	a, b := slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
	changes := diff.Lines(a, b)
	var out hunks
	for _, c := range changes {
		out.Removed += c.End - c.Start
		out.Added += c.ReplEnd - c.ReplStart
	}
	for len(changes) > 0 && !out.full {
		n := 1
		for n < len(changes) && changes[n].Start-changes[n-1].End <= 2*diffContext {
			n++
		}
		out.hunk(a, b, changes[:n])
		changes = changes[n:]
	}
	out.Hunks = out.text.String()
	return out.Diff
}

// hunks writes a unified diff until it is full.
type hunks struct {
	conversation.Diff
	text strings.Builder
	full bool
}

func (h *hunks) hunk(a, b []string, changes []diff.Change) {
	first, last := changes[0], changes[len(changes)-1]
	lead, trail := min(diffContext, first.Start), min(diffContext, len(a)-last.End)
	h.add(fmt.Sprintf("@@ -%s +%s @@\n", span(first.Start-lead, last.End+trail), span(first.ReplStart-lead, last.ReplEnd+trail)))
	at := first.Start - lead
	for _, c := range changes {
		h.lines(" ", a[at:c.Start])
		h.lines("-", a[c.Start:c.End])
		h.lines("+", b[c.ReplStart:c.ReplEnd])
		at = c.End
	}
	h.lines(" ", a[at:at+trail])
}

func (h *hunks) lines(sign string, lines []string) {
	for _, line := range lines {
		if h.full {
			return
		}
		body := strings.ToValidUTF8(text.Line(line), "\uFFFD")
		if len(body) > maxDiffLine {
			body, h.Clipped = Clip(body, maxDiffLine)+"…", true
		}
		h.add(sign + body + "\n")
		if !strings.HasSuffix(line, "\n") {
			h.add("\\ No newline at end of file\n")
		}
	}
}

func (h *hunks) add(line string) {
	if h.full || h.text.Len()+len(line) > maxDiffBytes {
		h.full, h.Clipped = true, true
		return
	}
	h.text.WriteString(line)
}

// span words lines from to to, counted from 0, for a hunk's header.
func span(from, to int) string {
	if from == to {
		return fmt.Sprintf("%d,0", from)
	}
	return fmt.Sprintf("%d,%d", from+1, to-from)
}

// Clip gives at most limit bytes of text, ending on a character boundary.
func Clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	end := max(limit, 0)
	for end > 0 && end > limit-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}
