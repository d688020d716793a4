package git

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"kosmo/backend/workspace"
	"kosmo/backend/workspace/disk"
	"kosmo/backend/workspace/text"
)

// compare fills in the diffs, as far as the limits allow.
func (r *repository) compare(ctx context.Context, changes []*change, secrets secretTexts) error {
	queue := slices.DeleteFunc(trackedFirst(changes), func(c *change) bool { return c.Secret || c.Omitted != "" })
	old, err := r.blobs(ctx, blobIDs(queue[:min(len(queue), maxCompared)]))
	if err != nil {
		return err
	}
	room := maxSideBytes
	for i, c := range queue {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if c.Omitted = old[c.blob].omitted; i >= maxCompared || room <= 0 {
			c.Omitted = Excess
		}
		if p, ok := parsePointer(old[c.blob].data); ok && c.Omitted == "" {
			c.Omitted, c.undone = Large, c.onlyContent() && p.names(r.project, r.abs(c.Path))
		}
		if c.Omitted == "" {
			now := r.onDisk(c)
			room -= len(now.data)
			c.compare(old[c.blob].data, now, secrets)
		}
	}
	return nil
}

// trackedFirst gives a copy in which no folder of generated files can crowd out the real work.
func trackedFirst(changes []*change) []*change {
	var tracked, untracked []*change
	for _, c := range changes {
		if c.Status == Untracked {
			untracked = append(untracked, c)
		} else {
			tracked = append(tracked, c)
		}
	}
	return append(tracked, untracked...)
}

func blobIDs(changes []*change) (ids []string) {
	for _, c := range changes {
		if c.blob != "" {
			ids = append(ids, c.blob)
		}
	}
	return ids
}

// onDisk follows no link, in any part of the path.
func (r *repository) onDisk(c *change) blob {
	if c.newMode == absent {
		return blob{}
	}
	switch data, err := disk.Head(r.abs(c.Path), maxFileBytes+1); {
	case errors.Is(err, disk.ErrLink):
		return blob{omitted: Link}
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return blob{omitted: Unreadable}
	case len(data) > maxFileBytes:
		return blob{data, Large}
	default:
		return blob{data: data}
	}
}

func (c *change) compare(old []byte, now blob, secrets secretTexts) {
	if c.Omitted = now.omitted; c.Omitted != "" {
		return
	}
	before, wasText := decode(old)
	after, isText := decode(now.data)
	switch {
	case c.onlyContent() && bytes.Equal(old, now.data):
		c.undone = true
	case !wasText || !isText:
		c.Binary = true
	case secrets.movedInto(before, after):
		c.Secret = true
	default:
		c.diff = workspace.Diff(before, after)
		c.Added, c.Removed = c.diff.Added, c.diff.Removed
	}
}

// decode gives text with \n endings, so that a CRLF checkout compares equal to what was committed.
func decode(data []byte) (string, bool) {
	decoded, _, ok := text.Decode(data)
	return strings.ReplaceAll(string(decoded), "\r\n", "\n"), ok
}
