package git

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"kosmo/backend/workspace"
)

const cutNote = "[the rest of this file's diff is left out]\n"

// Patch gives all the changes for a model to read, in at most limit bytes. Small diffs
// are whole, large ones share the rest equally, and the text says what it leaves out.
func Patch(ctx context.Context, w *workspace.Workspace, limit int) (string, error) {
	changes, err := read(ctx, w, func(*change) bool { return true })
	if err != nil {
		return "", err
	}
	return workspace.Clip(render(changes, limit), limit), nil
}

func render(changes []*change, limit int) string {
	if len(changes) == 0 {
		return "There are no uncommitted changes.\n"
	}
	changes = trackedFirst(changes)
	listed, footer := changes, ""
	if size(changes, (*change).whole) > limit && size(changes, (*change).least) > limit/2 {
		listed, footer = shortlist(changes, limit/2)
	}
	var patch strings.Builder
	for i, share := range shares(listed, limit-len(footer)-size(listed, (*change).least)) {
		patch.WriteString(listed[i].within(len(listed[i].least()) + share))
	}
	return patch.String() + footer
}

func size(changes []*change, text func(*change) string) (total int) {
	for _, c := range changes {
		total += len(text(c))
	}
	return total
}

// shortlist keeps as many files as can be named in room bytes.
func shortlist(changes []*change, room int) (listed []*change, footer string) {
	for i, c := range changes {
		if room -= len(c.least()); room < 0 {
			return changes[:i], fmt.Sprintf("[%d more changed files are left out]\n", len(changes)-i)
		}
	}
	return changes, ""
}

// shares divides room among the files. What one does not need goes to those that need more.
func shares(changes []*change, room int) []int {
	shares, order := make([]int, len(changes)), make([]int, len(changes))
	for i, c := range changes {
		shares[i], order[i] = len(c.whole())-len(c.least()), i
	}
	slices.SortStableFunc(order, func(a, b int) int { return shares[a] - shares[b] })
	for n, i := range order {
		shares[i] = min(shares[i], max(room, 0)/(len(order)-n))
		room -= shares[i]
	}
	return shares
}

func (c *change) whole() string {
	if c.diff.Clipped {
		return c.heading() + c.diff.Hunks + cutNote
	}
	return c.heading() + c.diff.Hunks
}

// least is the shortest that can be said of the file.
func (c *change) least() string {
	if len(c.diff.Hunks) <= len(cutNote) && !c.diff.Clipped {
		return c.whole()
	}
	return c.heading() + cutNote
}

// within gives as many whole lines of the diff as fit in limit bytes, which must allow for least.
func (c *change) within(limit int) string {
	if whole := c.whole(); len(whole) <= limit {
		return whole
	}
	hunks := c.diff.Hunks[:limit-len(c.least())]
	return c.heading() + hunks[:strings.LastIndexByte(hunks, '\n')+1] + cutNote
}

func (c *change) heading() string {
	what := string(c.Status)
	if c.From != "" {
		what += " from " + quote(c.From)
	}
	if c.Status == Modified && c.oldMode != c.newMode {
		what += ", mode " + c.oldMode + " to " + c.newMode
	}
	return fmt.Sprintf("=== %s (%s; %s)\n", quote(c.Path), what, cmp.Or(c.withoutDiff(), fmt.Sprintf("+%d -%d", c.Added, c.Removed)))
}

// withoutDiff says why the file has no diff.
func (c *change) withoutDiff() string {
	switch {
	case c.Secret:
		return "secret, content withheld"
	case c.Binary:
		return "binary"
	case c.Omitted == Link:
		return "symbolic link, not followed"
	case c.Omitted == Repository:
		return "another repository, not entered"
	case c.Omitted == Large:
		return "too large to compare"
	case c.Omitted == Excess:
		return "not compared, as too much has changed"
	case c.Omitted == Unreadable:
		return "could not be read"
	case c.onlyContent() && c.Added+c.Removed == 0:
		return "only line endings or encoding differ"
	}
	return ""
}

// quote keeps an odd name on one line.
func quote(path string) string {
	if quoted := strconv.Quote(path); quoted[1:len(quoted)-1] != path {
		return quoted
	}
	return path
}
