package mcp

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	maxText   = 1 << 20
	maxImages = 8
	maxImage  = 5 << 20
)

// Result is what a tool answered, with the server's keys taken out.
type Result struct {
	Text   string // at most about 1 MB; it names whatever was left out
	Failed bool
	Images []Image
}

// Image is a PNG, JPEG, GIF or WebP picture.
type Image struct {
	MIME string
	Data []byte
}

func resultOf(answer *sdk.CallToolResult, keys secrets) Result {
	r := Result{Failed: answer.IsError}
	var parts []string
	for _, content := range answer.Content {
		if text := r.take(content); text != "" {
			parts = append(parts, text)
		}
	}
	if len(parts) == 0 && answer.StructuredContent != nil {
		data, _ := json.Marshal(answer.StructuredContent) // it came from JSON
		parts = append(parts, string(data))
	}
	text := keys.redact(strings.Join(parts, "\n"))
	if r.Text = clip(text, maxText); len(text) > maxText {
		r.Text += fmt.Sprintf("\n[%d more bytes were left out]", len(text)-maxText)
	}
	return r
}

// take keeps a piece of content if it is an image, and returns its text otherwise.
func (r *Result) take(content sdk.Content) string {
	switch c := content.(type) {
	case *sdk.TextContent:
		return c.Text
	case *sdk.ImageContent:
		return r.takeBinary(c.MIMEType, c.Data)
	case *sdk.AudioContent:
		return r.takeBinary(c.MIMEType, c.Data)
	case *sdk.ResourceLink:
		return strings.TrimSpace(fmt.Sprintf("[%s](%s) %s", c.Name, c.URI, c.Description))
	case *sdk.EmbeddedResource:
		if c.Resource != nil && c.Resource.Blob != nil {
			return strings.TrimSpace(c.Resource.URI + "\n" + r.takeBinary(c.Resource.MIMEType, c.Resource.Blob))
		} else if c.Resource != nil {
			return c.Resource.URI + "\n" + c.Resource.Text
		}
	}
	return ""
}

// takeBinary goes by the bytes, since a provider refuses an image that is not what it is said to be.
func (r *Result) takeBinary(claimed string, data []byte) string {
	actual := http.DetectContentType(data)
	isImage := slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, actual)
	switch {
	case isImage && len(data) <= maxImage && len(r.Images) < maxImages:
		r.Images = append(r.Images, Image{actual, data})
		return ""
	case strings.HasPrefix(claimed, "text/") && strings.HasPrefix(actual, "text/"):
		return string(data)
	}
	return fmt.Sprintf("[%d bytes of %s were left out]", len(data), cmp.Or(claimed, actual))
}
