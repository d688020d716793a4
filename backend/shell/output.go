package shell

import (
	"fmt"
	"slices"
	"sync"
	"unicode/utf8"
)

const (
	kept       = 64 << 10 // bytes kept at each end of the output
	screenSize = 32 << 10 // bytes that Tail returns
)

// output keeps both ends of a command's cleaned output, in fixed memory.
type output struct {
	mu       sync.Mutex
	terminal terminal
	head     []byte // the start of what has not been taken
	tail     []byte // the end of everything
	untaken  int
}

// write adds raw output. It returns the text to stream, valid until the next write.
func (o *output) write(data []byte) []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.terminal.write(data)
	return o.collect()
}

// finish is the last write.
func (o *output) finish() []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.terminal.finish()
	return o.collect()
}

func (o *output) collect() []byte {
	settled, repeated, stream := o.terminal.flush()
	o.count(settled[repeated:])
	if len(o.tail) > 2*kept {
		o.tail = append(o.tail[:0], last(o.tail, kept)...)
	}
	o.tail = append(o.tail, settled...)
	return stream
}

func (o *output) count(text []byte) {
	if len(o.head) == o.untaken {
		o.head = append(o.head, first(text, kept-len(o.head))...)
	}
	o.untaken += len(text)
}

func (o *output) take(limit int) string {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.count(o.terminal.takeLine())
	head, tail, size := o.head, o.end(), o.untaken
	o.head, o.untaken = nil, 0

	if rest := size - len(head); size <= limit && rest <= len(tail) {
		return string(head) + string(last(tail, rest))
	}
	room := limit - len(omission(size))
	if room < 0 {
		return string(last(tail, min(limit, size)))
	}
	head = first(head, room/2)
	tail = last(tail, room-len(head))
	return string(head) + omission(size-len(head)-len(tail)) + string(tail)
}

func omission(n int) string { return fmt.Sprintf("\n[... %d bytes omitted ...]\n", n) }

func (o *output) latest() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return string(last(o.end(), screenSize))
}

func (o *output) end() []byte { return slices.Concat(last(o.tail, kept), o.terminal.line) }

// first returns the whole characters within the first n bytes of text.
func first(text []byte, n int) []byte {
	n = max(0, min(n, len(text)))
	for n > 0 && n < len(text) && !utf8.RuneStart(text[n]) {
		n--
	}
	return text[:n]
}

// last returns the whole characters within the last n bytes of text.
func last(text []byte, n int) []byte {
	text = text[len(text)-max(0, min(n, len(text))):]
	for len(text) > 0 && !utf8.RuneStart(text[0]) {
		text = text[1:]
	}
	return text
}
