package provider

import (
	"bytes"
	"encoding/base64"
	"slices"

	"github.com/tmc/langchaingo/llms"
)

// imageTokens is about the most that a model counts for one image.
const imageTokens = 5000

// image is an image that a user shows, with its place among the turn's texts.
type image struct {
	llms.BinaryContent
	after int // how many texts precede it
}

func (i image) equal(j image) bool {
	return i.after == j.after && sameImage(i.BinaryContent, j.BinaryContent)
}

func sameImage(a, b llms.BinaryContent) bool {
	return a.MIMEType == b.MIMEType && bytes.Equal(a.Data, b.Data)
}

func dataURL(i llms.BinaryContent) string {
	return "data:" + i.MIMEType + ";base64," + base64.StdEncoding.EncodeToString(i.Data)
}

// said words a user's texts and images in their order.
func (t turn) said(text func(string) any, image func(llms.BinaryContent) any) []any {
	var parts []any
	done := 0
	textUpTo := func(end int) {
		for ; done < end; done++ {
			parts = append(parts, text(t.texts[done]))
		}
	}
	for _, i := range t.images {
		textUpTo(i.after)
		parts = append(parts, image(i.BinaryContent))
	}
	textUpTo(len(t.texts))
	return parts
}

// content words a result as a plain string or, if it has images, as a list of parts.
func (r Result) content(text func(string) any, image func(llms.BinaryContent) any) any {
	if len(r.Images) == 0 {
		return r.Content
	}
	parts := []any{text(r.Content)}
	for _, i := range r.Images {
		parts = append(parts, image(i))
	}
	return parts
}

// withImagesAfterResults is for where a result can hold only text. It moves the
// results' images to the start of what the user says, each under its call's name.
func (t turn) withImagesAfterResults() turn {
	moved := turn{role: t.role, cached: t.cached, replay: t.replay}
	t.results = slices.Clone(t.results)
	for n, r := range t.results {
		if len(r.Images) > 0 {
			moved.texts = append(moved.texts, "[Not from the user: part of the result of "+r.Name+", call "+r.ToolCallID+".]")
		}
		for _, i := range r.Images {
			moved.images = append(moved.images, image{i, len(moved.texts)})
		}
		t.results[n].Images = nil
	}
	moved.add(t)
	return moved
}

// weight is the size of a text that would take as much of the window as the turn does.
func (t encodedTurn) weight() int {
	size := len(t.json)
	count := func(i llms.BinaryContent) {
		size += imageTokens*bytesPerToken - base64.StdEncoding.EncodedLen(len(i.Data))
	}
	for _, i := range t.images {
		count(i.BinaryContent)
	}
	for _, r := range t.results {
		for _, i := range r.Images {
			count(i)
		}
	}
	return size
}
