package service

import (
	"context"
	"errors"

	"kosmo/backend/agent"
	"kosmo/backend/conversation"
	"kosmo/backend/problem"
)

// ModelNotChosen keeps a window from spending on a model that the user has not seen.
const ModelNotChosen problem.Code = "service.modelNotChosen"

// NewConversation gives an empty conversation in a project, making one only if there is none.
func (s *Service) NewConversation(_ context.Context, project string) (conversation.Summary, error) {
	folder, err := s.workspace(project)
	if err != nil {
		return conversation.Summary{}, err
	}
	summaries, err := s.summariesIn(folder.Root())
	if err != nil {
		return conversation.Summary{}, err
	}
	for _, summary := range summaries {
		if summary.Title == "" && !s.hasTerminal(summary.ID) && !s.unusedOnSurface(summary) {
			return summary, nil
		}
	}
	return s.create(folder.Root())
}

func (s *Service) create(project string) (conversation.Summary, error) {
	session, release, err := s.sessions.create(project)
	if err != nil {
		return conversation.Summary{}, err
	}
	defer release()
	return session.Summary(), nil
}

// Rename sets a conversation's title.
func (s *Service) Rename(_ context.Context, id, title string) error {
	return s.on(id, func(session *agent.Session) error { return session.Rename(title) })
}

// MarkRead says that the user is looking at a conversation.
func (s *Service) MarkRead(_ context.Context, id string) error {
	return s.on(id, (*agent.Session).MarkRead)
}

// Delete stops a conversation and erases it, with its attachments and snapshots.
func (s *Service) Delete(_ context.Context, id string) error {
	defer s.listsChanged()
	return s.sessions.remove(id, func() error {
		s.host.Vault.Forget(id)
		return errors.Join(s.host.Shelf.Forget(id), s.host.Store.Delete(id), s.index.Forget(id))
	})
}

// View waits for a conversation to change, and gives the change.
func (s *Service) View(ctx context.Context, id string, since int) (view conversation.View, err error) {
	err = s.on(id, func(session *agent.Session) error {
		if since == 0 {
			session.Watch()
		}
		view = session.View(ctx, since)
		return nil
	})
	return view, err
}

// Items gives the transcript's rows from one index up to, but not including, another.
func (s *Service) Items(_ context.Context, id string, from, to int) ([]conversation.Item, error) {
	return read(s, id, func(state *conversation.State) []conversation.Item { return state.Items(from, to) })
}

// Output gives the result of the call in a row.
func (s *Service) Output(_ context.Context, id string, index int) (string, error) {
	return read(s, id, func(state *conversation.State) string { return state.Output(index) })
}

// Events gives a conversation's whole log.
func (s *Service) Events(_ context.Context, id string) (events []conversation.Event, err error) {
	err = s.on(id, func(*agent.Session) error { // loading it closes a turn that crashed
		_, events, err = s.host.Store.OpenLog(id)
		return err
	})
	return events, err
}

func read[T any](s *Service, id string, look func(*conversation.State) T) (value T, err error) {
	err = s.on(id, func(session *agent.Session) error {
		session.Read(func(state *conversation.State) { value = look(state) })
		return nil
	})
	return value, err
}

// Send starts a turn with a message, or queues it.
func (s *Service) Send(_ context.Context, id, text string, attachments []conversation.Attachment) error {
	return s.send(id, text, false, attachments)
}

// SendToTurn puts a message into the running turn, or starts one.
func (s *Service) SendToTurn(_ context.Context, id, text string, attachments []conversation.Attachment) error {
	return s.send(id, text, true, attachments)
}

func (s *Service) send(id, text string, steer bool, attachments []conversation.Attachment) error {
	return s.on(id, func(session *agent.Session) error {
		var model string
		session.Read(func(state *conversation.State) { model = state.Model })
		if model == "" && !s.host.Roster.Overview().Chosen {
			return ModelNotChosen
		}
		return session.Send(text, steer, agent.Terms{}, attachments...)
	})
}

// Steer puts a queued message into the running turn.
func (s *Service) Steer(_ context.Context, id, messageID string) error {
	return s.on(id, func(session *agent.Session) error { return session.Steer(messageID) })
}

// EditQueued changes a queued message.
func (s *Service) EditQueued(_ context.Context, id, messageID, text string) error {
	return s.on(id, func(session *agent.Session) error { return session.EditQueued(messageID, text) })
}

// RemoveQueued drops a queued message.
func (s *Service) RemoveQueued(_ context.Context, id, messageID string) error {
	return s.on(id, func(session *agent.Session) error { return session.RemoveQueued(messageID) })
}

// Stop interrupts the running turn, if there is one.
func (s *Service) Stop(_ context.Context, id string) error { return s.on(id, (*agent.Session).Stop) }

// Resume lets a paused queue go on.
func (s *Service) Resume(_ context.Context, id string) error {
	return s.on(id, func(session *agent.Session) error { return session.Resume(agent.Terms{}) })
}

// Retry goes on from a turn that did not finish.
func (s *Service) Retry(_ context.Context, id string) error {
	return s.on(id, func(session *agent.Session) error { return session.Retry(agent.Terms{}) })
}

// Answer answers an open question. The model reads the reason for a denial.
func (s *Service) Answer(_ context.Context, id, questionID string, choice conversation.Choice, reason string) error {
	return s.on(id, func(session *agent.Session) error { return session.Answer(questionID, choice, reason) })
}

// SetMode sets a conversation's mode.
func (s *Service) SetMode(_ context.Context, id string, mode conversation.Mode) error {
	return s.on(id, func(session *agent.Session) error { return session.SetMode(mode) })
}

// SetModel sets a conversation's model, from its next turn.
func (s *Service) SetModel(_ context.Context, id, modelID string) error {
	return s.on(id, func(session *agent.Session) error { return session.SetModel(modelID) })
}

// StopJob ends a background command.
func (s *Service) StopJob(_ context.Context, id string, job int) error {
	return s.on(id, func(session *agent.Session) error { return session.StopJob(job) })
}

// JobOutput gives the end of a background command's output.
func (s *Service) JobOutput(_ context.Context, id string, job int) (output string, err error) {
	err = s.on(id, func(session *agent.Session) error {
		output, err = session.JobOutput(job)
		return err
	})
	return output, err
}

// Draft gives what was typed in a conversation and not sent.
func (s *Service) Draft(_ context.Context, id string) (string, error) { return s.host.Store.Draft(id) }

// SaveDraft keeps what is typed in a conversation, unless that has been deleted meanwhile.
func (s *Service) SaveDraft(_ context.Context, id, text string) error {
	return s.host.Store.SaveDraft(id, text)
}

// Compact starts to summarise the early part of a conversation.
func (s *Service) Compact(ctx context.Context, id string) error {
	return s.on(id, func(session *agent.Session) error { return session.Compact(ctx, agent.Terms{}) })
}
