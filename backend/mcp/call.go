package mcp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	callPatience    = 10 * time.Minute
	backoffPatience = 2 * time.Second // the most that a call waits for a server to be tried again
)

var (
	errOversized  = fmt.Errorf("its answer is over %d MB: ask for less", maxMessage>>20)
	errTurnedAway = errors.New("it turned the call away")
	errNoAnswer   = fmt.Errorf("it gave no answer in %.0f minutes", callPatience.Minutes())
)

// Call calls a tool by the Name that Tools gave it, restarting its server if
// need be. Cancelling ctx tells the server, and returns ctx's error at once.
// The other errors are for the model. A call that may have acted is never repeated.
func (h *Hub) Call(ctx context.Context, project, name string, args json.RawMessage) (Result, error) {
	tool, ok := h.find(project, name)
	if !ok {
		return Result{}, fmt.Errorf("there is no tool %s now: its MCP server may have been switched off or changed", name)
	}
	arguments, err := tool.arguments(args)
	if err != nil {
		return Result{}, err
	}
	limited, cancel := context.WithTimeoutCause(ctx, callPatience, errNoAnswer)
	defer cancel()
	result, err := tool.server.call(limited, tool.Tool, arguments)
	switch {
	case err == nil:
		return result, nil
	case ctx.Err() != nil:
		return Result{}, ctx.Err()
	}
	return Result{}, fmt.Errorf("the MCP server %s failed: %w", tool.Server, err)
}

// arguments are a call's, each exactly as the model wrote it.
type arguments map[string]json.RawMessage

func (t Tool) arguments(args json.RawMessage) (arguments, error) {
	var given arguments
	if len(bytes.TrimSpace(args)) > 0 && json.Unmarshal(args, &given) != nil {
		return nil, errors.New("the arguments must be a JSON object")
	}
	named := arguments{}
	for name, value := range given {
		named[cmp.Or(t.renamed[name], name)] = value
	}
	return named, nil
}

func (h *Hub) find(project, name string) (Tool, bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	servers, _ := h.survey(project)
	tools := offer(servers)
	if at := slices.IndexFunc(tools, func(t Tool) bool { return t.Name == name }); at >= 0 {
		return tools[at], true
	}
	return Tool{}, false
}

func (s *server) call(ctx context.Context, tool string, args arguments) (Result, error) {
	l, err := s.await(ctx)
	if err != nil {
		return Result{}, err
	}
	result, err := l.call(ctx, tool, args)
	if errors.Is(err, errTurnedAway) {
		l.end(Forgotten)
		if l, err = s.await(ctx); err != nil {
			return Result{}, err
		}
		result, err = l.call(ctx, tool, args)
	}
	if err == nil {
		s.hub.mu.Lock()
		s.failures = 0
		s.hub.mu.Unlock()
	}
	return result, err
}

// await returns a link that is ready.
func (s *server) await(ctx context.Context) (*link, error) {
	l, _ := s.current()
	if l != nil && l.ctx.Err() != nil {
		select {
		case <-l.over:
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
		var wait time.Duration
		if l, wait = s.current(); l != nil && 0 < wait && wait <= backoffPatience {
			pause(ctx, wait)
			l, _ = s.current()
		}
	}
	if l == nil {
		return nil, errStopped
	}
	select {
	case <-l.settled:
		return l, context.Cause(l.ctx)
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

// current wakes the server, and says how long it will back off.
func (s *server) current() (*link, time.Duration) {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	s.wake()
	return s.link, time.Until(s.retryAt)
}

func (l *link) call(ctx context.Context, tool string, args arguments) (Result, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(l.ctx, func() { cancel(context.Cause(l.ctx)) })()
	answer, err := l.session.CallTool(context.WithValue(ctx, abortKey{}, cancel), &sdk.CallToolParams{Name: tool, Arguments: args})
	switch {
	case err == nil:
		return resultOf(answer, l.secrets), nil
	case ctx.Err() != nil || l.ctx.Err() != nil:
		return Result{}, cmp.Or(context.Cause(ctx), context.Cause(l.ctx))
	}
	return Result{}, errors.New(clip(l.secrets.redact(err.Error()), maxDescription))
}
