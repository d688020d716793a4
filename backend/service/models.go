package service

import (
	"context"

	"kosmo/backend/model"
	"kosmo/backend/roster"
)

// Models is the roster at one version.
type Models struct {
	Version int `json:"version"`
	roster.Overview
}

// Models waits for the providers, their models or the settings to change.
func (s *Service) Models(ctx context.Context, since int) (Models, error) {
	version := s.models.Poll(ctx, since)
	return Models{version, s.host.Roster.Overview()}, nil
}

// RefreshModels looks for providers again, and fetches their listings.
func (s *Service) RefreshModels(ctx context.Context) error {
	s.host.Roster.Refresh(ctx)
	return nil
}

// FindModels refreshes the roster, and gives it.
func (s *Service) FindModels(ctx context.Context) (roster.Overview, error) {
	s.host.Roster.Refresh(ctx)
	return s.host.Roster.Overview(), nil
}

// Connect tests a provider and, if it answers, saves it.
func (s *Service) Connect(ctx context.Context, connection roster.Connection) (roster.Provider, error) {
	return s.host.Roster.Connect(ctx, connection)
}

// TestProvider checks a provider's address and key.
func (s *Service) TestProvider(ctx context.Context, id string) error {
	return s.host.Roster.Test(ctx, id)
}

// Disconnect removes a provider and its key.
func (s *Service) Disconnect(_ context.Context, id string) error { return s.host.Roster.Disconnect(id) }

// SetDefaultModel saves the model for new conversations.
func (s *Service) SetDefaultModel(_ context.Context, modelID string) error {
	return s.host.Roster.SetDefault(modelID)
}

// SetLevel saves a model's reasoning level, which holds from the next turn.
func (s *Service) SetLevel(_ context.Context, modelID string, level model.Level) error {
	return s.host.Roster.SetLevel(modelID, level)
}

// SetLanguage saves the language; empty follows the system.
func (s *Service) SetLanguage(_ context.Context, language string) error {
	return s.host.Roster.SetLanguage(language)
}

// StartOllama starts an installed Ollama, and returns once it answers.
func (s *Service) StartOllama(ctx context.Context) error { return s.host.Roster.StartOllama(ctx) }

// PullModel has Ollama download the suggested model. A pull that is cancelled is no error.
func (s *Service) PullModel(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s.swapPull(cancel)()
	if err := s.host.Roster.PullSuggested(ctx); ctx.Err() == nil {
		return err
	}
	return nil
}

// CancelPull ends the download.
func (s *Service) CancelPull(context.Context) error {
	s.swapPull(func() {})()
	return nil
}

func (s *Service) swapPull(next context.CancelFunc) (previous context.CancelFunc) {
	s.mu.Lock()
	defer s.mu.Unlock()
	previous, s.cancelPull = s.cancelPull, next
	return previous
}
