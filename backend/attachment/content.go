package attachment

import (
	"bytes"
	"cmp"
	"strings"
	"unicode"

	"kosmo/backend/problem"
	"kosmo/backend/workspace"
	"kosmo/backend/workspace/text"
)

// The sizes of the largest files that can be added.
const (
	MaxTextBytes  = 8 << 20
	MaxImageBytes = 32 << 20
)

// Why a file cannot be attached.
const (
	Empty       problem.Code = "attachment.empty"
	Unsupported problem.Code = "attachment.unsupported"
	TooLarge    problem.Code = "attachment.tooLarge"
)

// convert gives a file as it is kept.
func convert(name string, data []byte) (mime string, kept []byte, err error) {
	isImage, limit := IsImage(data), MaxTextBytes
	if isImage {
		limit = MaxImageBytes
	} else if bytes.HasPrefix(data, []byte("%PDF-")) || text.Binary(data[:min(len(data), 4096)]) {
		return "", nil, Unsupported.With("name", name)
	}
	if len(data) > limit {
		return "", nil, TooLarge.With("name", name, "megabytes", limit>>20)
	}
	if isImage {
		return convertImage(name, data)
	}
	decoded, _, ok := text.Decode(data)
	switch {
	case !ok:
		return "", nil, Unsupported.With("name", name)
	case len(decoded) == 0:
		return "", nil, Empty.With("name", name)
	}
	return "text/plain", []byte(text.Plain(string(decoded))), nil
}

// label makes a file's name one short line, without its folders or anything that would hide or reorder text.
func label(name string) string {
	const longest = 200
	name = strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return -1
		}
		return r
	}, name[strings.LastIndexAny(name, `/\`)+1:])
	return cmp.Or(strings.TrimSpace(workspace.Clip(name, longest)), "attachment")
}
