package shell

import (
	"slices"
	"unicode/utf8"
)

// maxLine is the length past which a line is final, even if a carriage return follows.
const maxLine = 4 << 10

// escape is how far into an escape sequence the terminal is.
type escape int

const (
	noEscape   escape = iota
	afterESC          // up to a final byte
	inSequence        // ESC [, up to a final byte
	inString          // ESC ] and its kin, up to BEL or ESC
)

// terminal turns raw output into the plain UTF-8 text that a terminal would be
// left showing: no escape sequences, and only the last state of a progress line.
type terminal struct {
	partial []byte // the start of a character that the next write completes
	escape  escape

	line     []byte // may yet be overwritten
	returned bool   // the next character starts the line afresh
	progress bool   // the line has been returned to, so it is streamed only when it ends
	streamed int    // bytes of line already streamed
	taken    int    // bytes of line already taken

	settled  []byte // final text since the last flush
	repeated int    // bytes of settled that were taken while in line
	stream   []byte // text to stream since the last flush
}

func (t *terminal) write(data []byte) {
	if len(t.partial) > 0 {
		data, t.partial = slices.Concat(t.partial, data), nil
	}
	for len(data) > 0 {
		n := 1
		if t.escape == noEscape || !t.swallow(data[0]) {
			n = t.next(data)
		}
		data = data[n:]
	}
}

// next handles the start of data, and returns how many bytes that was.
func (t *terminal) next(data []byte) int {
	if n := plainPrefix(data); n > 0 {
		t.print(data[:n])
		return n
	}
	switch c := data[0]; {
	case c == '\n':
		t.line = append(t.line, c)
		t.settle()
	case c == '\r':
		t.returned = true
	case c == '\b':
		_, size := utf8.DecodeLastRune(t.line)
		t.truncate(len(t.line) - size)
	case c == '\x1b':
		t.escape = afterESC
	case !utf8.FullRune(data):
		t.partial = slices.Clone(data)
		return len(data)
	case c == 0 || c >= utf8.RuneSelf:
		t.print([]byte(string(utf8.RuneError)))
	}
	return 1
}

// plainPrefix measures the valid, printable text that data starts with.
func plainPrefix(data []byte) (n int) {
	for n < len(data) {
		switch c := data[n]; {
		case c >= ' ' && c < '\x7f' || c == '\t':
			n++
		case c < utf8.RuneSelf:
			return n
		default:
			_, size := utf8.DecodeRune(data[n:])
			if size == 1 {
				return n
			}
			n += size
		}
	}
	return n
}

// swallow reports whether c belongs to the open escape sequence. A line break
// never does, so a stray ESC in binary data hides one line at most.
func (t *terminal) swallow(c byte) bool {
	switch {
	case c == '\n' || c == '\x1b' || t.escape != inString && (c < ' ' || c > '~'):
		t.escape = noEscape
		return false
	case t.escape == inString:
		if c == '\a' {
			t.escape = noEscape
		}
	case t.escape == afterESC && c == '[':
		t.escape = inSequence
	case t.escape == afterESC && (c == ']' || c == 'P' || c == 'X' || c == '^' || c == '_'):
		t.escape = inString
	case t.escape == afterESC && c >= '0':
		t.escape = noEscape
	case c >= '@':
		t.escape = noEscape
		t.returned = t.returned || c == 'G' // "cursor to column", as spinners use it
	}
	return true
}

func (t *terminal) print(text []byte) {
	if t.returned {
		t.returned, t.progress = false, true
		t.truncate(0)
	}
	t.line = append(t.line, text...)
	if len(t.line) > maxLine {
		t.settle()
	}
}

func (t *terminal) truncate(n int) {
	if t.streamed > n { // what was streamed cannot be taken back
		t.stream = append(t.stream, '\n')
		t.streamed, t.progress = 0, true
	}
	t.line, t.taken = t.line[:n], min(t.taken, n)
}

func (t *terminal) settle() {
	t.settled = append(t.settled, t.line...)
	t.stream = append(t.stream, t.line[t.streamed:]...)
	t.repeated += t.taken
	t.line, t.streamed, t.taken, t.returned, t.progress = t.line[:0], 0, 0, false, false
}

func (t *terminal) finish() {
	for range t.partial {
		t.print([]byte(string(utf8.RuneError)))
	}
	t.partial = nil
	t.settle()
}

// flush hands over what the writes produced. The slices are valid until the next write.
func (t *terminal) flush() (settled []byte, repeated int, stream []byte) {
	if !t.progress && !t.returned {
		t.stream = append(t.stream, t.line[t.streamed:]...)
		t.streamed = len(t.line)
	}
	settled, repeated, stream = t.settled, t.repeated, t.stream
	t.settled, t.repeated, t.stream = t.settled[:0], 0, t.stream[:0]
	return settled, repeated, stream
}

// takeLine returns what is new in the unfinished line.
func (t *terminal) takeLine() []byte {
	text := t.line[t.taken:]
	t.taken = len(t.line)
	return text
}
