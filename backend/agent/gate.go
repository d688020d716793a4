package agent

import (
	"context"
	"fmt"
	"slices"

	"kosmo/backend/conversation"
	"kosmo/backend/permission"
	"kosmo/backend/tool"
	"kosmo/backend/workspace"
)

// refusal is the gate's no, in words for the model.
type refusal struct {
	outcome conversation.Outcome
	message string
}

func (r refusal) Error() string { return r.message }

// consents are the answers that the user has given about one call.
type consents struct {
	paths   []conversation.Access
	command bool
}

// admit is the gate. It checks a call's mode, then its path, then its command,
// and stores the call as started once nothing is left to ask. The world moves
// while a question is open, so after each answer it checks again from the top.
func (t *turn) admit(ctx context.Context, called tool.Tool, c conversation.Call, env tool.Env) (tool.Action, error) {
	var given consents
	for {
		var mode conversation.Mode
		if err := t.ifStillAllowed(ctx, called, func() error { mode = t.state.Turn.Mode; return nil }); err != nil {
			return tool.Action{}, err
		}
		action, err := called.Prepare(env, c.Args)
		if err != nil {
			return action, refusal{conversation.Errored, err.Error()}
		}
		question := checkPath(action.Path, called.Effect, given)
		if question == nil && action.Command != "" && !given.command {
			if question, err = t.checkCommand(action.Command, mode); err != nil {
				return action, err
			}
		}
		if question == nil {
			return action, t.ifStillAllowed(ctx, called, func() error { return t.commit(conversation.ToolStarted{Call: c}) })
		}
		question.Call = c.ID
		if err := t.askConsent(ctx, called, *question, &given); err != nil {
			return action, err
		}
	}
}

// ifStillAllowed calls do under the lock, unless the user has stopped, steered
// or narrowed the mode. Those take the same lock, so none can slip in between.
func (t *turn) ifStillAllowed(ctx context.Context, called tool.Tool, do func() error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch mode := t.state.Turn.Mode; {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case t.state.Steering():
		return refusal{conversation.Skipped, "This call was skipped and never ran: the user sent a new message first."}
	case mode == conversation.Chat && called.Effect != tool.Reads:
		return refusal{conversation.Refused, "Refused: Chat mode only reads. The user can switch to Agent for changes and commands."}
	case mode == conversation.Plan && called.Effect == tool.Writes:
		return refusal{conversation.Refused, "Refused: Plan mode changes no file. Put the change in a plan."}
	}
	return do()
}

func (t *turn) askConsent(ctx context.Context, called tool.Tool, question conversation.Question, given *consents) error {
	answer, err := t.ask(ctx, called, question)
	switch {
	case err != nil || answer.Choice == withdrawn:
		return err
	case answer.Choice == conversation.Deny && answer.Reason != "":
		return refusal{conversation.Refused, fmt.Sprintf("Permission was denied, and this call did not run. The reason given: %s", answer.Reason)}
	case answer.Choice == conversation.Deny:
		return refusal{conversation.Refused, "The user denied permission, and this call did not run."}
	case question.Access != nil:
		given.paths = append(given.paths, *question.Access)
	default:
		given.command = true
	}
	return nil
}

func checkPath(path *workspace.Path, effect tool.Effect, given consents) *conversation.Question {
	if path == nil {
		return nil
	}
	access := conversation.Access{Path: path.Name, Write: effect == tool.Writes}
	switch {
	case path.Secret:
		access.Reason = conversation.SecretFile
	case path.Outside:
		access.Reason = conversation.OutsideProject
	case path.Git && access.Write:
		access.Reason = conversation.GitInternals
	}
	if access.Reason == "" || slices.Contains(given.paths, access) {
		return nil
	}
	return &conversation.Question{
		Kind: conversation.AskAccess, Access: &access, Choices: []conversation.Choice{conversation.Once, conversation.Deny},
	}
}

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
