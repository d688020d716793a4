package agent

import (
	"errors"
	"strings"

	"kosmo/backend/conversation"
)

// MaxMessage is the size of the largest message, in bytes.
const MaxMessage = 1 << 20

// CleanMessage gives a message as it would be stored, or the reason that it cannot be sent.
func CleanMessage(text string) (string, error) {
	switch {
	case len(text) > MaxMessage:
		return "", LongMessage.With("size", len(text)>>10, "limit", MaxMessage>>10)
	case strings.TrimSpace(text) == "":
		return "", EmptyMessage
	}
	return strings.ToValidUTF8(text, "\uFFFD"), nil
}

const maxAttachments = 20

// clean checks a new message, which may be attachments alone, and gives it an id.
func clean(message conversation.Message) (_ conversation.Message, err error) {
	if len(message.Attachments) > maxAttachments {
		return message, ManyAttachments.With("limit", maxAttachments)
	}
	message.ID = NewID()
	if message.Text, err = CleanMessage(message.Text); errors.Is(err, EmptyMessage) && len(message.Attachments) > 0 {
		return message, nil
	}
	return message, err
}

// Send starts a turn with a message or, while one runs, queues it. With steer
// set, it goes on into the running turn. A paused queue stays paused.
func (s *Session) Send(text string, steer bool, terms Terms, attachments ...conversation.Attachment) error {
	message, err := clean(conversation.Message{Text: text, Attachments: attachments})
	if err != nil {
		return err
	}
	id := message.ID
	return s.afterStop(func() error {
		if s.turn == nil {
			return s.start(terms, message)
		}
		if err := s.commit(conversation.MessageQueued{ID: id, Text: message.Text, Attachments: attachments}); err != nil {
			return err
		}
		s.terms[id] = terms
		if steer && s.state.Turn != nil {
			s.settle(conversation.MessageSteered{ID: id})
			s.withdraw()
		}
		return nil
	})
}

// Steer sends a queued message to the running turn.
func (s *Session) Steer(id string) error {
	return s.onQueued(id, func() error {
		if s.state.Turn == nil {
			return NoTurn
		}
		err := s.commit(conversation.MessageSteered{ID: id})
		if err == nil {
			s.withdraw()
		}
		return err
	})
}

// EditQueued changes a message that is still waiting.
func (s *Session) EditQueued(id, text string) error {
	text, err := CleanMessage(text)
	if err != nil {
		return err
	}
	return s.onQueued(id, func() error { return s.commit(conversation.MessageEdited{ID: id, Text: text}) })
}

// RemoveQueued drops a message that is still waiting.
func (s *Session) RemoveQueued(id string) error {
	return s.onQueued(id, func() error { return s.commit(conversation.MessageRemoved{ID: id}) })
}

func (s *Session) onQueued(id string, do func() error) error {
	return s.command(func() error {
		if !s.state.IsQueued(id) {
			return NotQueued
		}
		return do()
	})
}

// Resume lets a paused queue go on, on the terms of whoever resumes it.
func (s *Session) Resume(terms Terms) error {
	return s.afterStop(func() error {
		if !s.state.Paused {
			return nil
		}
		if err := s.commit(conversation.QueueResumed{}); err != nil {
			return err
		}
		for _, queued := range s.state.Queue {
			s.terms[queued.ID] = terms
		}
		return s.advance()
	})
}

// Retry goes on from a turn that did not finish, with no new message.
func (s *Session) Retry(terms Terms) error {
	return s.afterStop(func() error {
		switch {
		case s.turn != nil:
			return Busy
		case !s.state.Unfinished():
			return NothingToRetry
		}
		return s.start(terms)
	})
}

// advance starts the next queued message's turn, if it is due.
func (s *Session) advance() error {
	if s.turn != nil || s.state.Paused || len(s.state.Queue) == 0 {
		return nil
	}
	next := s.state.Queue[0]
	err := s.start(s.terms[next.ID], conversation.Message{ID: next.ID, Text: next.Text, Attachments: next.Attachments})
	if err != nil {
		s.settle(conversation.QueuePaused{})
	}
	delete(s.terms, next.ID)
	return err
}

// steering gives the events that deliver the messages sent to the turn. It needs the lock.
func (t *turn) steering() (messages []conversation.Body) {
	for _, queued := range t.state.Queue {
		if queued.Steering {
			messages = append(messages, conversation.Message{ID: queued.ID, Text: queued.Text, Attachments: queued.Attachments, Steered: true})
			delete(t.Session.terms, queued.ID)
			t.waiting, t.failures = false, failures{}
		}
	}
	return messages
}
