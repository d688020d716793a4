package provider

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/openai/openai-go/v3/packages/ssestream"
)

// stream passes each event of a response to handle. The stream was cut unless, by its end, it is complete.
func (s *server) stream(ctx context.Context, u *url.URL, body []byte, handle func([]byte) error, complete func() bool) error {
	return s.send(ctx, u, body, replyPatience, func(r io.Reader) error {
		err := readEvents(io.LimitReader(r, maxStream), func(event []byte) error {
			if err := ctx.Err(); err != nil {
				return err // events may be waiting in the buffer
			}
			return handle(event)
		})
		if _, reported := errors.AsType[*failure](err); complete() && !reported && ctx.Err() == nil {
			return nil
		}
		return err
	})
}

// readEvents reads server-sent events or a run of JSON values, until an error, which at their end is io.EOF.
// It goes by the content, as servers send errors in either form and label both carelessly.
func readEvents(r io.Reader, handle func([]byte) error) error {
	buffered := bufio.NewReader(r)
	first := ' '
	for strings.ContainsRune(space+"\ufeff", first) {
		var err error
		if first, _, err = buffered.ReadRune(); err != nil {
			return err
		}
	}
	_ = buffered.UnreadRune() // cannot fail after a read
	switch first {
	case '{':
		return readValues(buffered, handle)
	case 'd', 'e', 'i', 'r', ':': // data, event, id, retry or a comment
		return readServerSent(buffered, handle)
	}
	return errNotAnAPI
}

func readServerSent(r io.Reader, handle func([]byte) error) error {
	// The blank line delivers a last event that lacks its own.
	events := ssestream.NewDecoder(&http.Response{Body: io.NopCloser(io.MultiReader(r, strings.NewReader("\n\n")))})
	for events.Next() {
		if data := bytes.TrimSpace(events.Event().Data); len(data) > 0 {
			if err := handle(data); err != nil {
				return err
			}
		}
	}
	if err := events.Err(); err != nil {
		return err
	}
	return io.EOF
}

func readValues(r io.Reader, handle func([]byte) error) error {
	for values := json.NewDecoder(r); ; {
		var value json.RawMessage
		if err := values.Decode(&value); err != nil {
			return err
		}
		if err := handle(value); err != nil {
			return err
		}
	}
}
