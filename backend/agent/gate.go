package agent

import (
	"context"
	"crypto/sha256"
	"fmt"

	"kosmo/backend/conversation"
	"kosmo/backend/tool"
)

// refusal is the gate's no, in words for the model.
type refusal struct {
	outcome conversation.Outcome
	message string
}

func (r refusal) Error() string { return r.message }

// consents are the answers that the user has given about one call.
type consents struct {
	accesses []conversation.Access
	command  bool
}

// admitted is a call that has passed the gate.
type admitted struct {
	call
	tool.Action
	effect    tool.Effect
	processes *processes
	label     string // set ahead for a read, so that labels follow the calls' order
}

// changes reports whether the call can change files.
func (a admitted) changes() bool {
	return a.effect == tool.Writes || a.Command != "" || a.Served != nil
}

// admit is the gate. It checks a call's mode, its path, the plan's evidence and its
// command, host or server, and stores the call as started once nothing is left to ask. The world
// moves while a question is open, so after each answer it checks again from the top.
func (t *turn) admit(ctx context.Context, called tool.Tool, c call, limit int) (admitted, error) {
	a := admitted{call: c, effect: called.Effect, processes: &processes{turn: t, call: c.ID, printed: sha256.New()}}
	var given consents
	env := t.toolEnv(limit)
	env.Processes, env.Planner = a.processes, planner{t}
	env.AllowHost = func(ctx context.Context, host string) error { return t.admitRedirect(ctx, a, host, &given) }
	for {
		mode, err := t.modeFor(ctx, a)
		if err != nil {
			return a, err
		}
		if a.Action, err = called.Prepare(env, c.Args); err != nil {
			return a, refusal{conversation.Errored, err.Error()}
		}
		question, err := t.nextQuestion(ctx, a, mode, given)
		switch {
		case err != nil:
			return a, err
		case question == nil:
			return a, t.ifStillAllowed(ctx, a, func() error { return t.startCall(a) })
		}
		if err := t.ask(ctx, a, *question, &given); err != nil {
			return a, err
		}
	}
}

// startCall stores a call before it can act. A read changes nothing, and so need not wait for the disk.
func (t *turn) startCall(a admitted) error {
	if a.effect != tool.Reads {
		return t.commit(append(t.worked(a), conversation.ToolStarted{Call: a.Call})...)
	}
	t.stage(conversation.ToolStarted{Call: a.Call})
	return nil
}

// nextQuestion gives the first thing that the user must still be asked about a call, or nil.
func (t *turn) nextQuestion(ctx context.Context, a admitted, mode conversation.Mode, given consents) (*conversation.Question, error) {
	if question := t.checkPath(a.Path, a.effect, given); question != nil {
		return question, nil
	}
	if mode == conversation.Agent && !a.byUser { // in Plan, a command only investigates
		if question, err := t.checkPlan(ctx, a, given); question != nil || err != nil {
			return question, err
		}
	}
	if a.Command != "" && !given.command {
		return t.checkCommand(a.Command, mode)
	}
	return t.checkContact(a, mode, given)
}

// admitRedirect is the gate for a host that a running call has been sent on to.
func (t *turn) admitRedirect(ctx context.Context, a admitted, host string, given *consents) error {
	for a.Host = host; ; {
		mode, err := t.modeFor(ctx, a)
		if err != nil {
			return err
		}
		question, err := t.checkContact(a, mode, *given)
		if question == nil {
			return err
		}
		if err := t.ask(ctx, a, *question, given); err != nil {
			return err
		}
	}
}

// modeFor gives the mode in force, or the reason that a call can go no further.
func (t *turn) modeFor(ctx context.Context, a admitted) (mode conversation.Mode, err error) {
	err = t.ifStillAllowed(ctx, a, func() error { mode = t.state.Turn.Mode; return nil })
	return mode, err
}

// ifStillAllowed calls do under the lock, unless the user has stopped, steered, narrowed
// the mode or decided on a hold. Those take the same lock, so none can slip in between.
func (t *turn) ifStillAllowed(ctx context.Context, a admitted, do func() error) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	skipped := func(why string) error {
		return refusal{conversation.Skipped, "This call was skipped and never ran: " + why}
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case t.state.Steering():
		return skipped("the user sent a new message first.")
	case t.waiting:
		return skipped("the plan is waiting for the user.")
	case t.state.DecisionUnheard() && !a.byUser:
		return skipped("the plan's evidence changed, and the note that follows says what the user decided.")
	}
	if why := forbidden(t.state.Turn.Mode, a.effect); why != "" {
		return refusal{conversation.Refused, "Refused: " + why}
	}
	return do()
}

// forbidden says why a mode does not allow an effect, or is empty if it does.
func forbidden(mode conversation.Mode, effect tool.Effect) string {
	switch {
	case effect == tool.Reads || effect == tool.Fetches:
		return ""
	case mode == conversation.Chat:
		return "Chat mode only reads. The user can switch to Agent for changes and commands."
	case mode == conversation.Planning && (effect == tool.Writes || effect == tool.Reports):
		return "Plan mode changes no file and carries out no step. Put the change in a plan."
	case mode == conversation.Agent && effect == tool.Proposes:
		return "plans are proposed only in Plan mode, which the user chooses."
	}
	return ""
}

// ask puts a question about a call and waits. It returns nil if the gate is to look again.
func (t *turn) ask(ctx context.Context, a admitted, question conversation.Question, given *consents) error {
	question.ID, question.Call = NewID(), a.ID
	if err := t.ifStillAllowed(ctx, a, func() error { return t.commit(append(t.attention(), question)...) }); err != nil {
		return err
	}
	switch answer := <-t.answers; { // Stop withdraws the question
	case answer.Choice == withdrawn:
	case answer.Choice == rerun:
		return t.rerun(ctx, answer.Reason)
	case question.Kind == conversation.AskEvidence:
		t.Check(ctx)
		return refusal{conversation.Held, fmt.Sprintf("This call did not run: step %d was held, because its evidence was not fresh. "+
			"The note that follows shows the change, and what the user decided.", question.Step)}
	case answer.Choice == conversation.Deny && answer.Reason != "":
		return refusal{conversation.Refused, "Permission was denied, and this call did not run. The reason given: " + answer.Reason}
	case answer.Choice == conversation.Deny:
		return refusal{conversation.Refused, "The user denied permission, and this call did not run."}
	case question.Access != nil:
		given.accesses = append(given.accesses, *question.Access)
	default:
		given.command = true
	}
	return nil
}
