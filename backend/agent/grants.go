package agent

import (
	"slices"

	"kosmo/backend/conversation"
	"kosmo/backend/permission"
	"kosmo/backend/store"
)

// checkCommand is the gate's part for a command. A grant holds in the mode in which it was made, and in wider ones.
func (t *turn) checkCommand(command string, mode conversation.Mode) (*conversation.Question, error) {
	grants, err := t.host.Store.Grants(t.workspace.Root())
	if err != nil {
		return nil, err
	}
	rules := slices.Clone(t.terms.Allow)
	for _, grant := range grants {
		if !mode.Narrower(grant.Mode) {
			rules = append(rules, grant.Rule)
		}
	}
	verdict := permission.Judge(command, permission.Place{Root: t.workspace.Root(), Guarded: t.guarded}, rules)
	if verdict.Allowed {
		return nil, nil
	}
	choices := []conversation.Choice{conversation.Once}
	if len(verdict.Exact) > 0 {
		choices = append(choices, conversation.Always)
	}
	if len(verdict.Family) > 0 {
		choices = append(choices, conversation.Family)
	}
	return &conversation.Question{
		Kind: conversation.AskCommand, Choices: append(choices, conversation.Deny),
		Command: command, Folder: t.workspace.Root(), Parts: verdict.Parts, Exact: verdict.Exact, Family: verdict.Family,
	}, nil
}

func (t *turn) guarded(abs string) bool {
	path, err := t.workspace.Resolve(abs)
	return err != nil || path.Outside || path.Secret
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
