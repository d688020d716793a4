package mcp

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"kosmo/backend/shell"
)

const (
	exitGrace     = 250 * time.Millisecond // for a server to exit at the end of its input, and to be heard out
	maxUnanswered = 32                     // requests from the server; further ones are dropped
	notFound      = 127                    // bash's status
)

// stdio is the transport to a server's process. Unlike the SDK's, it outlasts
// junk and oversized lines, queues no notifications, and never blocks a cancelled caller.
type stdio struct {
	*shell.Server
	link       *link
	lines      *bufio.Reader
	outgoing   chan []byte
	unanswered atomic.Int32
	closed     chan struct{}
	closing    sync.Once
}

func startStdio(runner *shell.Runner, l *link) (*stdio, error) {
	if err := l.ctx.Err(); err != nil {
		return nil, err
	}
	spec := shell.ServerSpec{Args: l.Command, Dir: l.Dir, Env: l.environment}
	for name, value := range l.Env {
		spec.Own = append(spec.Own, name+"="+value)
	}
	process, err := runner.Serve(spec)
	if err != nil {
		return nil, err
	}
	s := &stdio{
		Server: process, link: l, lines: bufio.NewReaderSize(process.Stdout, 64<<10),
		outgoing: make(chan []byte), closed: make(chan struct{}),
	}
	go s.send()
	go s.watch()
	return s, nil
}

// watch closes the transport when the process or the link ends, though a child may still hold its output.
func (s *stdio) watch() {
	select {
	case <-s.Done():
		pause(s.link.ctx, exitGrace)
	case <-s.link.ctx.Done():
	}
	_ = s.Close()
}

func (s *stdio) send() {
	for {
		select {
		case line := <-s.outgoing:
			_, _ = s.Stdin.Write(line) // Read reports a server that is gone
		case <-s.closed:
			return
		}
	}
}

func (s *stdio) Connect(context.Context) (sdk.Connection, error) { return s, nil }

func (s *stdio) SessionID() string { return "" }

func (s *stdio) Write(ctx context.Context, message jsonrpc.Message) error {
	if _, isAnswer := message.(*jsonrpc.Response); isAnswer {
		defer s.unanswered.Add(-1)
	}
	line, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	select {
	case s.outgoing <- append(line, '\n'):
		return nil
	case <-s.closed:
		return io.ErrClosedPipe
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (s *stdio) Read(context.Context) (jsonrpc.Message, error) {
	for {
		line, end, err := readLine(s.lines, maxMessage)
		switch {
		case err != nil:
			return nil, s.gone()
		case end != nil:
			if refusal := refuseOversized(line, end); refusal != nil {
				return refusal, nil
			}
		default:
			if message := s.admit(line); message != nil {
				return message, nil
			}
		}
	}
}

// admit returns a line's message, if it has one that the client should hear.
func (s *stdio) admit(line []byte) jsonrpc.Message {
	line = line[max(0, bytes.IndexByte(line, '{')):] // a prompt or a progress bar may precede it
	if !bytes.HasPrefix(line, []byte("{")) {
		return nil
	}
	if !gjson.GetBytes(line, "id").Exists() {
		if gjson.GetBytes(line, "method").Str == "notifications/tools/list_changed" {
			s.link.toolsChanged()
		}
		return nil
	}
	message, err := jsonrpc.DecodeMessage(line)
	if err != nil {
		return nil
	}
	if request, ok := message.(*jsonrpc.Request); ok {
		if !request.IsCall() || s.unanswered.Load() >= maxUnanswered {
			return nil
		}
		s.unanswered.Add(1)
	}
	return message
}

// gone ends the link with the reason why the server's output ended, unless Kosmo closed it.
func (s *stdio) gone() error {
	select {
	case <-s.Done():
	case <-time.After(exitGrace):
	}
	var cause error = Exited.With("status", s.Exit())
	switch s.Exit() {
	case -1:
		cause = Broken.With("cause", io.EOF)
	case notFound:
		cause = NoProgram.With("program", s.link.secrets.redact(s.link.Command[0]))
	}
	select {
	case <-s.closed:
	default:
		s.link.end(cause)
	}
	return cause
}

// Close ends the server's input, and then the server and all that it started.
func (s *stdio) Close() error {
	s.closing.Do(func() {
		close(s.closed)
		_ = s.Stdin.Close()
		select {
		case <-s.Done():
		case <-time.After(exitGrace):
		}
		s.Stop()
		_ = s.Stdout.Close()
	})
	return nil
}

// readLine returns the next line. Of one over the limit it returns the start, and also the end.
func readLine(r *bufio.Reader, limit int) (line, end []byte, err error) {
	const kept = 128
	for {
		piece, err := r.ReadSlice('\n')
		full := errors.Is(err, bufio.ErrBufferFull)
		switch {
		case line == nil && !full && len(piece) <= limit:
			return piece, nil, err
		case end != nil:
			end = append(end, piece...)
		case len(line)+len(piece) > limit:
			line = append(line, piece...)
			line, end = bytes.Clone(line[:min(kept, len(line))]), line
		default:
			line = append(line, piece...)
		}
		if end = bytes.Clone(end[max(0, len(end)-kept):]); !full {
			return line, end, err
		}
	}
}

// refuseOversized makes a failure for the call that a line answers. Servers put its id first or last.
func refuseOversized(start, end []byte) jsonrpc.Message {
	const version, id = `"jsonrpc"\s*:\s*"2\.0"`, `"id"\s*:\s*(\d+)`
	found := regexp.MustCompile(`^\{\s*(?:` + version + `\s*,\s*)?` + id).FindSubmatch(start)
	if found == nil {
		found = regexp.MustCompile(id + `\s*(?:,\s*` + version + `\s*)?\}\s*$`).FindSubmatch(end)
	}
	if found == nil {
		return nil
	}
	number, _ := strconv.ParseFloat(string(found[1]), 64) // one out of range answers no call
	call, _ := jsonrpc.MakeID(number)
	return &jsonrpc.Response{ID: call, Error: errOversized}
}
