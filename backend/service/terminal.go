package service

import (
	"cmp"
	"context"
	"errors"
	"time"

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
	if status.ID != "" && !s.isFree(ctx, status.ID) {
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
		s.listsChanged()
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

// isFree reports whether nothing runs in a conversation, allowing a moment for a terminal that has just left it.
func (s *Service) isFree(ctx context.Context, id string) (free bool) {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	s.sidebar.Until(ctx, func() bool {
		attached := s.hasTerminal(id)
		s.mu.Lock()
		defer s.mu.Unlock()
		free = !attached && s.activity[id] == ""
		return free
	})
	return free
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
