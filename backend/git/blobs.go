package git

import (
	"bytes"
	"context"
	"errors"
	"strconv"
	"strings"
)

// blob is a file's content in HEAD, or why it was not read.
type blob struct {
	data    []byte
	omitted Omission
}

// blobs reads as many of the objects as the limits allow, the first ones first.
func (r *repository) blobs(ctx context.Context, ids []string) (map[string]blob, error) {
	blobs := map[string]blob{}
	sizes, err := r.sizes(ctx, ids)
	if err != nil {
		return nil, err
	}
	var chosen []string
	total := 0
	for _, id := range ids {
		switch size, found := sizes[id]; {
		case !found:
			blobs[id] = blob{omitted: Unreadable}
		case size > maxFileBytes:
			blobs[id] = blob{omitted: Large}
		case total+size > maxSideBytes:
			blobs[id] = blob{omitted: Excess}
		default:
			chosen, total = append(chosen, id), total+size
		}
	}
	if len(chosen) == 0 {
		return blobs, nil
	}
	output, err := r.run(ctx, lines(chosen), total+2*len(chosen), "cat-file", "--batch=")
	if err != nil {
		return nil, err
	}
	for _, id := range chosen { // each is an empty heading, its content and a line break
		if len(output) < sizes[id]+2 {
			return nil, Failed.With("cause", "object "+id+" is cut short")
		}
		blobs[id], output = blob{data: output[1 : 1+sizes[id]]}, output[sizes[id]+2:]
	}
	return blobs, nil
}

// sizes leaves out the objects that are missing. Git stops at one that a partial
// clone has yet to fetch, and is then asked for the rest.
func (r *repository) sizes(ctx context.Context, ids []string) (map[string]int, error) {
	sizes := map[string]int{}
	for len(ids) > 0 {
		output, err := r.run(ctx, lines(ids), maxListBytes, "cat-file", "--batch-check=%(objectsize)")
		if err != nil && !errors.Is(err, Failed) {
			return nil, err
		}
		answered := 0
		for line := range bytes.Lines(output) {
			if size, err := strconv.Atoi(string(bytes.TrimSpace(line))); err == nil && size >= 0 && answered < len(ids) {
				sizes[ids[answered]] = size
			}
			answered++
		}
		ids = ids[min(len(ids), answered+1):]
	}
	return sizes, nil
}

func lines(ids []string) string { return strings.Join(ids, "\n") + "\n" }
