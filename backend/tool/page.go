package tool

import (
	"fmt"
	"strings"
)

// noteRoom is kept free on a page for the note that says how to get the rest.
const noteRoom = 256

// page collects the whole lines of an output, for as long as they fit.
type page struct {
	text strings.Builder
	room int
}

func newPage(limit int) *page { return &page{room: limit - noteRoom} }

// add adds a line made of parts, unless it does not fit.
func (p *page) add(parts ...string) bool {
	size := len("\n")
	for i, part := range parts {
		parts[i] = valid(part)
		size += len(parts[i])
	}
	if size > p.room {
		return false
	}
	p.room -= size
	for _, part := range parts {
		p.text.WriteString(part)
	}
	p.text.WriteByte('\n')
	return true
}

// note adds a remark of Kosmo's own, of less than noteRoom bytes.
func (p *page) note(format string, args ...any) {
	p.text.WriteString("[" + fmt.Sprintf(format, args...) + "]\n")
}

func (p *page) String() string { return strings.TrimSuffix(p.text.String(), "\n") }

// count words a number of things.
func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
