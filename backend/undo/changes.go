package undo

import (
	"maps"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
	"kosmo/backend/workspace/text"
)

// mostCounts is how many comparisons are remembered.
const mostCounts = 50_000

// Kind is what became of a file.
type Kind string

// The kinds.
const (
	Created  Kind = "created"
	Deleted  Kind = "deleted"
	Modified Kind = "modified"
)

// Changed is the net change to a file.
type Changed struct {
	Path      string `json:"path"`
	Kind      Kind   `json:"kind"`
	ByCommand bool   `json:"byCommand,omitempty"` // at least in part
	Binary    bool   `json:"binary,omitempty"`
	Evicted   bool   `json:"evicted,omitempty"` // a copy is gone, so there is no diff
	Added     int    `json:"added"`
	Removed   int    `json:"removed"`
}

// count is a comparison of two contents, without its hunks.
type count struct {
	added, removed int
	binary         bool
}

// Changes gives the net change to each file, in the order of the paths. It does not read the project.
func (v *Vault) Changes(_ *workspace.Workspace, snapshots []conversation.Snapshot) []Changed {
	h := v.history(snapshots)
	maps.DeleteFunc(h.files, func(_ string, t track) bool { return len(t.chain) == 0 })
	return inOrder(h.files, func(t track) Changed { return v.describe(h, t.chain) })
}

// Diff gives the net change to one file. It is empty unless both versions are there, and are text.
func (v *Vault) Diff(_ *workspace.Workspace, snapshots []conversation.Snapshot, path string) conversation.Diff {
	h := v.history(snapshots)
	c := h.files[path].chain
	if len(c) == 0 {
		return conversation.Diff{}
	}
	diff, _, _ := h.compare(c[0].Before, c.last().After)
	return diff
}

func (v *Vault) describe(h *history, c chain) Changed {
	from, to := c[0].Before, c.last().After
	n, ok := v.count(h, from, to)
	changed := Changed{Path: c[0].Path, Kind: Modified, ByCommand: c.has(true), Binary: n.binary, Evicted: !ok, Added: n.added, Removed: n.removed}
	if from == "" && to != "" {
		changed.Kind = Created
	} else if to == "" {
		changed.Kind = Deleted
	}
	return changed
}

func (v *Vault) count(h *history, from, to string) (count, bool) {
	if !h.holds(from) || !h.holds(to) {
		return count{}, false
	}
	pair := [2]string{from, to}
	v.mu.Lock()
	n, ok := v.counts[pair]
	v.mu.Unlock()
	if ok {
		return n, true
	}
	diff, binary, ok := h.compare(from, to)
	if !ok {
		return count{}, false
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if len(v.counts) >= mostCounts {
		clear(v.counts)
	}
	v.counts[pair] = count{diff.Added, diff.Removed, binary}
	return v.counts[pair], true
}

func (h *history) compare(from, to string) (diff conversation.Diff, binary, ok bool) {
	var texts [2]string
	for i, hash := range []string{from, to} {
		data, ok := h.content(hash)
		if !ok {
			return diff, false, false
		}
		decoded, _, isText := text.Decode(data)
		if !isText {
			return diff, true, true
		}
		texts[i] = string(decoded)
	}
	return workspace.Diff(texts[0], texts[1]), false, true
}
