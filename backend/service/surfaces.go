package service

import (
	"context"
	"errors"
	"os"
	"slices"

	"kosmo/backend/agent"
	"kosmo/backend/conversation"
)

// Surface is a small chat that has a conversation of its own.
type Surface string

// The surfaces.
const (
	AssistantSurface Surface = "assistant"
	WidgetSurface    Surface = "widget"
)

func (f Surface) key() string { return "conversation of " + string(f) }

// SurfaceConversation gives the conversation that a surface shows, starting one with no project if it has none.
func (s *Service) SurfaceConversation(ctx context.Context, surface Surface) (conversation.Summary, error) {
	if summary, ok := s.heldBy(surface); ok {
		return summary, nil
	}
	return s.NewSurfaceConversation(ctx, surface, "")
}

// NewSurfaceConversation gives a surface an empty conversation in a project or,
// for a quick question, in none. One with no project starts in Chat.
func (s *Service) NewSurfaceConversation(_ context.Context, surface Surface, project string) (conversation.Summary, error) {
	mode := conversation.Agent
	if project == "" || project == s.quickFolder {
		if err := os.MkdirAll(s.quickFolder, 0o700); err != nil {
			return conversation.Summary{}, err
		}
		project, mode = s.quickFolder, conversation.Chat
	}
	folder, err := s.workspace(project)
	if err != nil {
		return conversation.Summary{}, err
	}
	summary, ok := s.heldBy(surface)
	if !ok || summary.Title != "" {
		if summary, err = s.create(folder.Root()); err != nil {
			return summary, err
		}
	}
	err = s.on(summary.ID, func(session *agent.Session) error {
		defer func() { summary = session.Summary() }()
		return errors.Join(session.Place(folder.Root()), session.SetMode(mode), s.host.Store.SavePreference(surface.key(), summary.ID))
	})
	s.listsChanged()
	return summary, err
}

func (s *Service) heldBy(surface Surface) (conversation.Summary, bool) {
	id, err := s.host.Store.Preference(surface.key())
	if err != nil || id == "" {
		return conversation.Summary{}, false
	}
	summary, err := s.host.Store.Summary(id)
	return summary, err == nil && summary.ID != ""
}

// unusedOnSurface reports whether a conversation is empty and waits on a surface, where no list should show it.
func (s *Service) unusedOnSurface(summary conversation.Summary) bool {
	return summary.Title == "" && slices.ContainsFunc([]Surface{AssistantSurface, WidgetSurface}, func(surface Surface) bool {
		held, _ := s.heldBy(surface)
		return held.ID == summary.ID
	})
}
