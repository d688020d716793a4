package agent

import (
	"slices"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// withdrawn is the choice that a turn receives when its question is closed unanswered.
const withdrawn conversation.Choice = ""

const maxReason = 4 << 10

// Answer answers the open question. Any other id is refused, and saves nothing.
func (s *Session) Answer(id string, choice conversation.Choice, reason string) error {
	return s.onQuestion(id, func(question *conversation.Question) error { return s.answer(question, choice, reason) })
}

// Unattended says that nobody is at a terminal to answer the open question. If the
// turn is that terminal's, a permission is denied, and a hold fails the turn.
func (s *Session) Unattended(id, terminal string) error {
	return s.onQuestion(id, func(question *conversation.Question) error {
		if s.turn.terms.Terminal != terminal {
			return nil
		}
		if question.Kind != conversation.AskEvidence {
			return s.answer(question, conversation.Deny, "nobody is at this run to answer")
		}
		s.stop(HeldUnattended.With("step", question.Step, "ref", question.Evidence[0].Ref))
		return nil
	})
}

func (s *Session) onQuestion(id string, do func(*conversation.Question) error) error {
	return s.command(func() error {
		if s.state.Question == nil || s.state.Question.ID != id {
			return NoQuestion
		}
		return do(s.state.Question)
	})
}

func (s *Session) answer(question *conversation.Question, choice conversation.Choice, reason string) error {
	if !slices.Contains(question.Choices, choice) {
		return BadChoice.With("choice", choice, "choices", question.Choices)
	}
	if err := s.saveGrants(question, choice); err != nil {
		return err
	}
	answer := conversation.Answered{ID: question.ID, Choice: choice, Reason: workspace.Clip(strings.TrimSpace(reason), maxReason)}
	events := []conversation.Body{answer}
	switch {
	case question.Kind == conversation.AskEvidence:
		events = append(events, s.resolution(choice)...)
	case choice == conversation.ThisFile:
		events = append(events, conversation.PathAllowed{Path: question.Access.Path})
	case choice == conversation.ThisFolder:
		events = append(events, conversation.PathAllowed{Path: question.Access.Folder})
	}
	if err := s.commit(events...); err != nil {
		return err
	}
	s.turn.answers <- answer
	return nil
}

// withdraw closes the open question, if there is one. It needs the lock.
func (s *Session) withdraw() {
	if s.state.Question == nil {
		return
	}
	s.settle(conversation.Withdrawn{ID: s.state.Question.ID})
	if s.turn != nil {
		s.turn.answers <- conversation.Answered{Choice: withdrawn}
	}
}
