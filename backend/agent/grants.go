package agent

import (
	"kosmo/backend/conversation"
	"kosmo/backend/permission"
	"kosmo/backend/store"
)

// checkCommand is the gate's part for a command.
func (t *turn) checkCommand(command string, mode conversation.Mode) (*conversation.Question, error) {
	rules, err := t.granted(conversation.CommandRule, mode)
	if err != nil {
		return nil, err
	}
	verdict := permission.Judge(command, permission.Place{Root: t.workspace.Root(), Guarded: t.guarded}, append(rules, t.terms.Allow...))
	if verdict.Allowed {
		return nil, nil
	}
	return offerGrants(&conversation.Question{
		Kind: conversation.AskCommand, Command: command, Folder: t.workspace.Root(), Parts: verdict.Parts, Exact: verdict.Exact, Family: verdict.Family,
	}), nil
}

// granted lists the project's rules of a kind. A grant holds in the mode in which it was made, and in wider ones.
func (t *turn) granted(kind conversation.RuleKind, mode conversation.Mode) (rules []conversation.Rule, err error) {
	grants, err := t.host.Store.Grants(t.workspace.Root())
	for _, grant := range grants {
		if grant.Rule.Kind == kind && !mode.Narrower(grant.Mode) {
			rules = append(rules, grant.Rule)
		}
	}
	return rules, err
}

// offerGrants gives a question the choices that its rules make possible.
func offerGrants(question *conversation.Question) *conversation.Question {
	question.Choices = []conversation.Choice{conversation.Once}
	if len(question.Exact) > 0 {
		question.Choices = append(question.Choices, conversation.Always)
	}
	if len(question.Family) > 0 {
		question.Choices = append(question.Choices, conversation.Family)
	}
	question.Choices = append(question.Choices, conversation.Deny)
	return question
}

func (t *turn) guarded(abs string) bool {
	path, err := t.workspace.Resolve(abs)
	return err != nil || path.Outside || path.Secret || t.isKosmos(&path)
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
