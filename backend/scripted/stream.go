package scripted

import (
	"fmt"
	"iter"
	"net/http"
	"slices"
	"time"
)

// stream is one reply on its way to the client.
type stream struct {
	Reply
	request Request
	w       http.ResponseWriter
	closing <-chan struct{}
	left    bool
}

func (s *stream) send(format string, args ...any) {
	if s.left {
		return
	}
	_, _ = fmt.Fprintf(s.w, format, args...)
	s.left = http.NewResponseController(s.w).Flush() != nil
	if s.Pace > 0 {
		wait(s, time.After(s.Pace))
	}
}

func wait[T any](s *stream, until <-chan T) {
	select {
	case <-until:
	case <-s.request.Done:
		s.left = true
	case <-s.closing:
		s.left = true
	}
}

func (s *stream) data(v object) { s.send("data: %s\n\n", encode(v)) }

func (s *stream) event(kind string, v object) {
	v["type"] = kind
	s.send("event: %s\ndata: %s\n\n", kind, encode(v))
}

func (s *stream) hold() {
	if s.Hold != nil {
		wait(s, s.Hold)
	}
}

// stop picks the protocol's word for how the reply ends.
func (s *stream) stop(finished, calls, truncated, declined string) string {
	switch {
	case s.Truncated:
		return truncated
	case s.Declined:
		return declined
	case len(s.Calls) > 0:
		return calls
	}
	return finished
}

func (s *stream) reasoningTokens() int { return tokens(len(s.Reasoning)) }

// outputTokens includes the reasoning.
func (s *stream) outputTokens() int {
	size := len(s.Text)
	for _, call := range s.Calls {
		size += len(call.Name) + len(call.Args)
	}
	return tokens(size) + s.reasoningTokens()
}

// chunks cuts text into pieces of a few characters, or into a thousand if it is long.
func chunks(text string) []string {
	var pieces []string
	for piece := range slices.Chunk([]rune(text), max(5, len(text)/1000)) {
		pieces = append(pieces, string(piece))
	}
	return pieces
}

// interleaved yields a piece of each call's arguments in turn, with the call's index.
func (s *stream) interleaved() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		var pieces [][]string
		rounds := 0
		for i, call := range s.Calls {
			pieces = append(pieces, chunks(call.Args))
			rounds = max(rounds, len(pieces[i]))
		}
		for round := range rounds {
			for i, p := range pieces {
				if round < len(p) && !yield(i, p[round]) {
					return
				}
			}
		}
	}
}
