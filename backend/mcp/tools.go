package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

const (
	maxName        = 64
	maxDescription = 4 << 10
	// maxTools leaves room for Kosmo's own within the 128 that OpenAI takes.
	maxTools = 112
)

// Tool is a server's tool as a model is offered it. Callers must not change its Schema.
type Tool struct {
	Name        string // SERVER__TOOL, unique, and valid for every provider
	Server      string
	Tool        string // the server's own name for it
	Description string
	Schema      json.RawMessage
	Grant       string // the server's name and identity, so that a grant does not pass to a namesake

	server  *server
	renamed map[string]string
}

// listed is a tool as it is cached.
type listed struct {
	Name        string            `json:"name"`
	Description string            `json:"description"`
	Schema      json.RawMessage   `json:"schema"`
	Renamed     map[string]string `json:"renamed,omitempty"` // the server's names for arguments that Schema calls otherwise
}

// Tools returns a project's tools by name, the same for as long as nothing
// changes, and starts what is not running. It waits only for a server that has
// never been seen, and only during that server's first three seconds.
func (h *Hub) Tools(ctx context.Context, project string) []Tool {
	h.mu.Lock()
	defer h.mu.Unlock()
	servers, _ := h.survey(project)
	for _, s := range servers {
		s.wake()
	}
	for _, s := range servers {
		if l, wait := s.link, time.Until(s.awaited); l != nil && wait > 0 {
			h.mu.Unlock()
			select {
			case <-l.settled:
			case <-ctx.Done():
			case <-time.After(wait):
			}
			h.mu.Lock()
			if s.tools == nil && s.link == l && l.failure == nil && time.Until(s.awaited) <= 0 {
				s.keep([]listed{}) // so that no later run of Kosmo waits for it either
			}
		}
	}
	tools := offer(servers)
	slices.SortFunc(tools, func(a, b Tool) int { return cmp.Compare(a.Name, b.Name) })
	return tools
}

// offer names the tools of servers, in their order, up to the limit.
func offer(servers []*server) (tools []Tool) {
	taken := map[string]bool{}
	for _, s := range servers {
		for _, t := range s.tools[:min(len(s.tools), maxTools-len(tools))] {
			name := toolName(s.name, t.Name, taken)
			taken[name] = true
			tools = append(tools, Tool{name, s.name, t.Name, t.Description, t.Schema, s.name + "@" + s.identity, s, t.Renamed})
		}
	}
	return tools
}

// toolName is SERVER__TOOL, with a mark at its end if that is too long or taken.
func toolName(server, tool string, taken map[string]bool) string {
	const maxServer = 24
	prefix, suffix := identifier(server), "__"+identifier(tool)
	if prefix == "" || prefix[0] <= '9' { // Gemini takes no digit or dash here
		prefix = "_" + prefix
	}
	name := prefix + suffix
	for mark := digest(server, tool); len(name) > maxName || taken[name]; mark = digest(mark) {
		name = marked(prefix[:min(len(prefix), maxServer)]+suffix, mark)
	}
	return name
}

// marked ends a name with the start of a digest, within the longest name allowed.
func marked(name, mark string) string {
	mark = "_" + mark[:6]
	return name[:min(len(name), maxName-len(mark))] + mark
}

// identifier replaces all but A-Z, a-z, 0-9, _ and -.
func identifier(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || r == '-' {
			return r
		}
		return '_'
	}, name)
}

// clip returns valid text of about limit bytes at most.
func clip(text string, limit int) string {
	if len(text) > limit {
		return strings.ToValidUTF8(text[:limit], "") + "…"
	}
	return strings.ToValidUTF8(text, "\ufffd")
}
