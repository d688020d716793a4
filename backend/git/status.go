package git

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// Git's modes.
const (
	absent     = "000000"
	linkMode   = "120000"
	moduleMode = "160000"
)

// change is a File, with what it takes to compare it.
type change struct {
	File
	blob             string // its content in HEAD; empty if it has none
	oldMode, newMode string
	diff             conversation.Diff
	undone           bool // git lists it, but it is as in HEAD
}

// status gives paths from the top of the repository. To see whether a submodule is
// dirty git would run in it, under that one's configuration, so only its commit counts.
func (r *repository) status(ctx context.Context, args ...string) ([]*change, error) {
	output, err := r.run(ctx, "", maxListBytes, append([]string{"status", "--porcelain=v2", "-z", "--ignore-submodules=dirty"}, args...)...)
	if err != nil {
		return nil, err
	}
	return parseStatus(string(output)), nil
}

// changes gives paths from the project's root.
func (r *repository) changes(ctx context.Context) ([]*change, error) {
	changes, err := r.status(ctx, "--untracked-files=all", "--find-renames", "--", ".")
	for _, c := range changes {
		c.Path, c.From = strings.TrimPrefix(c.Path, r.prefix), strings.TrimPrefix(c.From, r.prefix)
		c.Secret = workspace.IsSecret(r.abs(c.Path)) || c.From != "" && workspace.IsSecret(r.abs(c.From))
	}
	return slices.DeleteFunc(changes, func(c *change) bool { return !filepath.IsLocal(c.Path) }), err
}

func (r *repository) abs(path string) string {
	return filepath.Join(r.project.Root(), filepath.FromSlash(path))
}

// parseStatus reads version 2 of the porcelain format, and gives one change for each path, in order.
func parseStatus(output string) []*change {
	byPath := map[string]*change{}
	for output != "" {
		var line, from string
		if line, output, _ = strings.Cut(output, "\x00"); strings.HasPrefix(line, "2 ") {
			from, output, _ = strings.Cut(output, "\x00")
		}
		c := parseLine(line, from)
		if c == nil {
			continue
		}
		if earlier := byPath[c.Path]; earlier != nil && earlier.blob != "" { // out of the index, but still on disk
			c.blob, c.oldMode = earlier.blob, earlier.oldMode
		}
		byPath[c.Path] = c
	}
	return slices.SortedFunc(maps.Values(byPath), func(a, b *change) int { return strings.Compare(a.Path, b.Path) })
}

// parseLine gives nil for what is no change against HEAD.
func parseLine(line, from string) *change {
	var c change
	kind, rest, _ := strings.Cut(line, " ")
	fields := func(n int) []string { return append(strings.SplitN(rest, " ", n), make([]string, n)...) }
	switch kind {
	case "?":
		c = change{File: File{Path: strings.TrimSuffix(rest, "/"), Status: Untracked}, oldMode: absent}
		if c.Path != rest {
			c.newMode = moduleMode
		}
	case "1":
		f := fields(8)
		c = change{File: File{Path: f[7], Status: Modified}, oldMode: f[2], newMode: f[4], blob: f[5]}
	case "2":
		f := fields(9)
		c = change{File: File{Path: f[8], Status: Renamed, From: from}, oldMode: f[2], newMode: f[4], blob: f[5]}
	case "u": // our side of a conflict is HEAD
		f := fields(10)
		c = change{File: File{Path: f[9], Status: Conflicted}, oldMode: f[3], newMode: f[5], blob: f[7]}
	}
	if c.settle(); c.Path == "" || c.Status == Deleted && c.oldMode == absent {
		return nil
	}
	return &c
}

// onlyContent reports whether nothing but its content can differ from HEAD.
func (c *change) onlyContent() bool { return c.Status == Modified && c.oldMode == c.newMode }

// settle derives what follows from the modes.
func (c *change) settle() {
	switch {
	case c.newMode == absent && c.Status == Renamed:
		c.Path, c.From, c.Status = c.From, "", Deleted
	case c.newMode == absent && c.Status == Modified:
		c.Status = Deleted
	case c.oldMode == absent && c.Status == Modified:
		c.Status = Added
	}
	switch {
	case c.oldMode == linkMode || c.newMode == linkMode:
		c.Omitted = Link
	case c.oldMode == moduleMode || c.newMode == moduleMode:
		c.Omitted = Repository
	}
	if c.oldMode == absent {
		c.blob = ""
	}
}
