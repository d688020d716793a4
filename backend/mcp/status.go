package mcp

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"kosmo/backend/problem"
	"kosmo/backend/prompt"
)

const maxLog = 4 << 10

// State is how a server is doing.
type State string

// The states.
const (
	Off          State = "off"
	NeedsConsent State = "needsConsent"
	NeedsProject State = "needsProject" // it runs once for each project, and none was given
	Starting     State = "starting"
	Ready        State = "ready"
	Failed       State = "failed"
)

// Status is what Settings shows. It holds no secret, and no list in it is nil.
type Status struct {
	Servers  []ServerStatus     `json:"servers"`
	Problems []*problem.Problem `json:"problems"` // with config.toml or .mcp.json as a whole
}

// ServerStatus describes one server. A ${VARIABLE} stands in for each key.
type ServerStatus struct {
	Name    string   `json:"name"`
	Source  Source   `json:"source"`
	Command string   `json:"command,omitempty"`
	URL     string   `json:"url,omitempty"`
	Details []string `json:"details"` // its folder, variables and headers, which consent covers too

	Enabled bool             `json:"enabled"`
	State   State            `json:"state"`
	Problem *problem.Problem `json:"problem,omitempty"` // why it failed or, if it has not, a warning
	Log     string           `json:"log,omitempty"`     // the end of its stderr
	Unsaved []string         `json:"unsaved"`           // variables to set, as no keyring holds their keys

	Tools  []ToolStatus `json:"tools"`
	Tokens int          `json:"tokens"` // about what its tools add to each request
}

// ToolStatus describes a tool that is on offer.
type ToolStatus struct {
	Name        string `json:"name"` // the server's own name for it
	Description string `json:"description"`
	Tokens      int    `json:"tokens"`
}

// Status describes the user's servers and the project's, if one is given, by
// name. It starts those that have not been tried, and waits for none.
func (h *Hub) Status(project string) Status {
	h.mu.Lock()
	defer h.mu.Unlock()
	servers, problems := h.begin(project)
	status := Status{Servers: []ServerStatus{}, Problems: append([]*problem.Problem{}, problems...)}
	tools := offer(servers)
	for _, s := range servers {
		if s.source == Project {
			h.projects[project].shown[s.name] = s.identity
		}
		status.Servers = append(status.Servers, s.status(tools))
	}
	return status
}

func (s *server) status(offered []Tool) ServerStatus {
	status := s.describe()
	status.State, status.Problem = s.state()
	if l := s.link; l != nil {
		status.Unsaved = append(status.Unsaved, l.unsaved...)
		if l.process != nil {
			log := l.secrets.redact(l.process.Tail())
			status.Log = strings.ToValidUTF8(log[max(0, len(log)-maxLog):], "")
		}
	}
	for _, t := range offered {
		if t.server == s {
			tokens := prompt.Tokens(len(t.Name) + len(t.Description) + len(t.Schema))
			status.Tools = append(status.Tools, ToolStatus{t.Tool, t.Description, tokens})
			status.Tokens += tokens
		}
	}
	if left := len(s.tools) - len(status.Tools); left > 0 && status.Problem == nil {
		status.Problem = TooManyTools.With("left", left, "limit", maxTools)
	}
	return status
}

func (s *server) state() (State, *problem.Problem) {
	switch {
	case s.Mistake != nil:
		return Failed, s.Mistake
	case s.Off && s.source == Project && s.hub.answer(s.definition) == unasked:
		return NeedsConsent, nil
	case !s.Off && !s.runnable():
		return NeedsProject, nil
	case s.link == nil:
		return Off, nil
	case s.link.failure != nil:
		return Failed, s.link.failure
	case s.link.ready:
		return Ready, nil
	}
	return Starting, nil
}

func (d definition) describe() ServerStatus {
	table, keys := conceal(d.name, d.Server)
	if d.source == Project {
		table = rewrite(table, keys.disclose)
	}
	status := ServerStatus{
		Name: d.name, Source: d.source, Enabled: !d.Off, URL: shown(table.URL),
		Details: []string{}, Unsaved: []string{}, Tools: []ToolStatus{},
	}
	for i, word := range table.Command {
		if table.Command[i] = shown(word); word == "" || strings.Contains(word, " ") {
			table.Command[i] = strconv.Quote(word)
		}
	}
	status.Command = strings.Join(table.Command, " ")
	if table.Dir != "" {
		status.Details = append(status.Details, "cd "+shown(table.Dir))
	}
	for _, name := range slices.Sorted(maps.Keys(table.Env)) {
		status.Details = append(status.Details, shown(name)+"="+shown(table.Env[name]))
	}
	for _, name := range slices.Sorted(maps.Keys(table.Headers)) {
		status.Details = append(status.Details, shown(name)+": "+shown(table.Headers[name]))
	}
	return status
}

// shown spells out the characters that could hide part of what the user consents to.
func shown(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return text
}
