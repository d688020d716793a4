package service

import (
	"cmp"
	"context"
	"errors"

	"kosmo/backend/agent"
	"kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/permission"
	"kosmo/backend/problem"
)

// Problems with a terminal's run.
const (
	NothingToContinue problem.Code = "service.nothingToContinue"
	InUse             problem.Code = "service.inUse"
	UnknownCommand    problem.Code = "service.unknownCommand"
)

// Attachment says which conversation a terminal runs, and on what terms.
type Attachment struct {
	Project  string            `json:"project"`
	Resume   string            `json:"resume"`   // a conversation's id
	Continue bool              `json:"continue"` // the project's latest conversation
	Model    string            `json:"model"`
	Mode     conversation.Mode `json:"mode"`
	Level    model.Level       `json:"level"`
	Allow    []string          `json:"allow"`
	Env      []string          `json:"env"`
}

// Attached is a terminal's hold on a conversation.
type Attached struct {
	Terminal     string      `json:"terminal"`
	Conversation string      `json:"conversation"`
	Model        model.Model `json:"model"`
}

// Command is one line of a terminal's input.
type Command struct {
	Type     string              `json:"type"`
	Text     string              `json:"text,omitempty"`
	ID       string              `json:"id,omitempty"`
	Choice   conversation.Choice `json:"choice,omitempty"`
	Reason   string              `json:"reason,omitempty"`
	Mode     conversation.Mode   `json:"mode,omitempty"`
	Revision int                 `json:"revision,omitempty"`
	Ref      string              `json:"ref,omitempty"`
}

type terminal struct {
	conversation string
	session      *agent.Session
	feed         *agent.Feed
	terms        agent.Terms
}

// Attach joins a terminal to a conversation until ctx ends, which stops its
// turn. A mistake in the attachment or the config is found before anything is stored.
func (s *Service) Attach(ctx context.Context, a Attachment) (Attached, error) {
	terms := agent.Terms{Terminal: agent.NewID(), Env: a.Env, Level: a.Level}
	for _, text := range a.Allow {
		rules, err := permission.ParseAllow(text)
		if err != nil {
			return Attached{}, err
		}
		terms.Allow = append(terms.Allow, rules...)
	}
	status, err := s.toResume(a)
	if err != nil {
		return Attached{}, err
	}
	if status.ID != "" && (status.Activity != conversation.Idle || s.hasTerminal(status.ID)) {
		return Attached{}, InUse.With("id", status.ID)
	}
	mode := cmp.Or(a.Mode, status.Mode, conversation.Agent)
	target, err := s.host.Target(ctx, cmp.Or(a.Model, status.Model), mode, terms)
	if err != nil {
		return Attached{}, err
	}

	open := func() (*agent.Session, func(), error) { return s.sessions.acquire(status.ID) }
	if status.ID == "" {
		open = func() (*agent.Session, func(), error) { return s.sessions.create(status.Project) }
	}
	session, release, err := open()
	if err != nil {
		return Attached{}, err
	}
	if err := errors.Join(session.SetMode(mode), session.SetModel(target.Model.ID)); err != nil {
		release()
		return Attached{}, err
	}
	t := &terminal{session.Summary().ID, session, session.Follow(), terms}
	s.hold(ctx, t, release)
	session.Check(ctx)
	return Attached{terms.Terminal, t.conversation, target.Model}, nil
}

// toResume finds the conversation that an attachment names. For a new one, only Project is set.
func (s *Service) toResume(a Attachment) (status conversation.Status, err error) {
	id := a.Resume
	if id == "" {
		folder, err := s.workspace(a.Project)
		if err != nil {
			return status, err
		}
		if status.Project = folder.Root(); !a.Continue {
			return status, nil
		}
		if id, err = s.latestIn(folder.Root()); err != nil {
			return status, err
		}
	}
	return read(s, id, func(state *conversation.State) conversation.Status { return state.Status })
}

func (s *Service) latestIn(project string) (string, error) {
	summaries, err := s.summariesIn(project)
	for _, summary := range summaries {
		if summary.Title != "" {
			return summary.ID, nil
		}
	}
	return "", cmp.Or(err, error(NothingToContinue.With("project", project)))
}

func (s *Service) hold(ctx context.Context, t *terminal, release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.terminals[t.terms.Terminal] = t
	context.AfterFunc(ctx, func() {
		s.mu.Lock()
		delete(s.terminals, t.terms.Terminal)
		s.mu.Unlock()
		t.session.Leave(t.terms.Terminal)
		t.feed.Close()
		release()
	})
}

func (s *Service) terminal(id string) (*terminal, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if t := s.terminals[id]; t != nil {
		return t, nil
	}
	return nil, agent.Closed
}

func (s *Service) hasTerminal(conversationID string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range s.terminals {
		if t.conversation == conversationID {
			return true
		}
	}
	return false
}

// Command carries out a terminal's command.
func (s *Service) Command(ctx context.Context, terminalID string, c Command) error {
	t, err := s.terminal(terminalID)
	if err != nil {
		return err
	}
	switch c.Type {
	case "send":
		return t.session.Send(c.Text, false, t.terms)
	case "steer":
		return t.session.Steer(c.ID)
	case "edit":
		return t.session.EditQueued(c.ID, c.Text)
	case "remove":
		return t.session.RemoveQueued(c.ID)
	case "stop":
		return t.session.Stop()
	case "resume":
		return t.session.Resume(t.terms)
	case "retry":
		return t.session.Retry(t.terms)
	case "answer":
		return t.session.Answer(c.ID, c.Choice, c.Reason)
	case "unattended":
		return t.session.Unattended(c.ID, terminalID)
	case "approve":
		return t.session.Approve(c.Revision, t.terms)
	case "drop":
		return t.session.DropPlan(c.Revision)
	case "resolve":
		return t.session.ResolveHold(c.ID, c.Choice, t.terms)
	case "rerun":
		return t.session.Rerun(c.Ref, t.terms)
	case "compact":
		return t.session.Compact(ctx, t.terms)
	case "mode":
		return t.session.SetMode(c.Mode)
	}
	return UnknownCommand.With("type", c.Type)
}

// Follow waits for a terminal's next events. After Finish, it gives none once nothing is running.
func (s *Service) Follow(ctx context.Context, terminalID string) ([]conversation.Event, error) {
	t, err := s.terminal(terminalID)
	if err != nil {
		return nil, err
	}
	return t.feed.Next(ctx), nil
}

// Finish says that a terminal will start no more turns.
func (s *Service) Finish(_ context.Context, terminalID string) error {
	t, err := s.terminal(terminalID)
	if err == nil {
		t.feed.Finish()
	}
	return err
}
