package conversation

import "strings"

// An Attachment names a text or an image that is kept beside the log: a file
// that the user pasted or dropped, or an image that a tool returned.
type Attachment struct {
	ID    string `json:"id"` // the hash of the content
	Name  string `json:"name"`
	MIME  string `json:"mime"` // text/plain, or an image type
	Bytes int    `json:"bytes"`
}

// IsImage reports whether only a model that can see can take the attachment.
func (a Attachment) IsImage() bool { return strings.HasPrefix(a.MIME, "image/") }
