package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"reflect"
	"time"

	"kosmo/backend/problem"
	"kosmo/backend/settings"
)

const (
	firstWait  = 3 * time.Second // for the tools of a server that has never been seen
	maxBackoff = time.Minute     // a server that lasts this long is forgiven its failures
)

// server is one definition through all its links. The hub's lock guards what changes.
type server struct {
	definition
	hub *Hub

	link     *link     // the latest; nil until it is started
	tools    []listed  // the last that it listed, in this run of Kosmo or an earlier one
	awaited  time.Time // until when its first list is waited for
	failures int
	retryAt  time.Time
}

func (h *Hub) newServer(d definition) *server {
	s := &server{definition: d, hub: h}
	if !d.runnable() {
		return s
	}
	cached, err := os.ReadFile(h.cacheFile(d))
	if err != nil || json.Unmarshal(cached, &s.tools) != nil {
		s.tools, s.awaited = nil, time.Now().Add(firstWait)
	}
	return s
}

// cacheFile is shared by the projects that each run this server, so only the first waits for it.
func (h *Hub) cacheFile(d definition) string { return h.dataFile("tools", d.identity+".json") }

// wake starts a server that is not running, unless it is backing off.
func (s *server) wake() {
	if !s.runnable() || s.hub.closed || s.hub.servers[s.place] != s {
		return
	}
	if s.link != nil && (s.link.failure == nil || time.Now().Before(s.retryAt)) {
		return
	}
	l := newLink()
	s.link = l
	s.hub.changed()
	s.hub.links.Go(func() {
		defer l.close()
		s.ended(l, s.serve(l))
	})
}

// stop ends the server's link in the background, and forgets its failures.
func (s *server) stop() {
	if s.link != nil {
		s.link.end(errStopped)
	}
	s.link, s.failures = nil, 0
}

// serve connects, and keeps the list of tools current until the link ends.
func (s *server) serve(l *link) error {
	slow := time.AfterFunc(startPatience, func() { l.end(TooSlow.With("seconds", startPatience.Seconds())) })
	defer slow.Stop()
	resolved, err := s.hub.resolve(l.ctx, s.definition)
	s.update(func() { l.launch = resolved })
	if err != nil {
		return err
	}
	if err := s.connect(l); err != nil {
		return l.explain(err)
	}
	if err := s.list(l); err != nil {
		return l.explain(err)
	}
	slow.Stop()
	for {
		select {
		case <-l.ctx.Done():
			return context.Cause(l.ctx)
		case <-l.stale:
			_ = s.list(l) // if this fails, the last list stands
			pause(l.ctx, relistGap)
		}
	}
}

func (s *server) list(l *link) error {
	tools, err := l.listTools()
	if err != nil {
		return err
	}
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	if s.link == l && !reflect.DeepEqual(tools, s.tools) {
		s.keep(tools)
	}
	if !l.ready {
		l.ready, s.awaited = true, time.Time{}
		close(l.settled)
		s.hub.changed()
	}
	return nil
}

func (s *server) keep(tools []listed) {
	s.tools = tools
	if data, err := json.Marshal(tools); err == nil {
		_ = settings.WriteFile(s.hub.cacheFile(s.definition), data) // without it, the next run waits once more
	}
	s.hub.changed()
}

// ended records why a link is over, and when the next may begin.
func (s *server) ended(l *link, cause error) {
	l.end(cause)
	s.update(func() {
		l.failure = problem.From(cause)
		close(l.over)
		if !l.ready {
			close(l.settled)
		}
		if s.link != l {
			return
		}
		if l.ready && time.Since(l.begun) > maxBackoff || errors.Is(cause, Forgotten) {
			s.failures = 0
		}
		s.retryAt, s.awaited = time.Now().Add(backoff(s.failures)), time.Time{}
		s.failures++
	})
}

// backoff is nothing after the first failure, then 1, 2, 4 seconds and so on.
func backoff(earlierFailures int) time.Duration {
	return min(time.Second*(1<<min(earlierFailures, 10)/2), maxBackoff)
}

func (s *server) update(change func()) {
	s.hub.mu.Lock()
	defer s.hub.mu.Unlock()
	change()
	s.hub.changed()
}

func pause(ctx context.Context, d time.Duration) {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
}
