package agent

import (
	"context"
	"slices"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/store"
	"kosmo/backend/tool"
	"kosmo/backend/workspace"
)

// withdrawn is the choice that a turn receives when its question is closed unanswered.
const withdrawn conversation.Choice = ""

const maxReason = 4 << 10

// ask puts a question about a call, and waits until it is answered or withdrawn.
func (t *turn) ask(ctx context.Context, called tool.Tool, question conversation.Question) (conversation.Answered, error) {
	question.ID = NewID()
	if err := t.ifStillAllowed(ctx, called, func() error { return t.commit(question) }); err != nil {
		return conversation.Answered{}, err
	}
	return <-t.answers, nil // Stop withdraws the question
}

// Answer answers the open question. Any other id is refused, and saves nothing.
func (s *Session) Answer(id string, choice conversation.Choice, reason string) error {
	return s.command(func() error {
		question := s.state.Question
		switch {
		case question == nil || question.ID != id:
			return NoQuestion
		case !slices.Contains(question.Choices, choice):
			return BadChoice.With("choice", choice, "choices", question.Choices)
		}
		if err := s.saveGrants(question, choice); err != nil {
			return err
		}
		answer := conversation.Answered{ID: id, Choice: choice, Reason: workspace.Clip(strings.TrimSpace(reason), maxReason)}
		if err := s.commit(answer); err != nil {
			return err
		}
		s.turn.answers <- answer
		return nil
	})
}

func (s *Session) saveGrants(question *conversation.Question, choice conversation.Choice) error {
	rules := map[conversation.Choice][]conversation.Rule{conversation.Always: question.Exact, conversation.Family: question.Family}
	for _, rule := range rules[choice] {
		if err := s.host.Store.AddGrant(store.Grant{Project: question.Folder, Mode: s.state.Turn.Mode, Rule: rule}); err != nil {
			return err
		}
	}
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
