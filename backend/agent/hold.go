package agent

import (
	"context"
	"path"
	"slices"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/plan"
	"kosmo/backend/tool"
)

// checkPlan is the gate's part for an approved plan. It reads from the disk the
// important evidence of the steps that a write or a command is for.
func (t *turn) checkPlan(ctx context.Context, a admitted, given consents) (*conversation.Question, error) {
	p := t.plan()
	if !p.InForce() {
		return nil, nil
	}
	steps := stepsFor(p, a)
	switch {
	case a.effect == tool.Writes && !plan.Covers(p, a.Path.Name) && len(given.accesses) == 0:
		return outsidePlan(a.Path.Name), nil
	case plan.Unworked(p, a.Finishes): // or calling it done would free its work from the check
		steps = []int{a.Finishes}
	case a.changes() && a.effect != tool.Writes && t.startRecording() != nil:
		t.recorder.BeforeCommand(ctx) // the first snapshot is slow, and must not come between check and command
		t.recorder.AfterCommand()
	}
	if len(steps) == 0 {
		return nil, nil
	}
	p, _, err := t.inspect(ctx, func(p *conversation.Plan) []conversation.Evidence { return plan.Important(p, steps) })
	if err != nil || len(affected(p, steps)) == 0 {
		return nil, err
	}
	// One question covers all that has changed, for whichever step.
	p, readings, err := t.inspect(ctx, func(p *conversation.Plan) []conversation.Evidence { return plan.Important(p, p.Unfinished()) })
	if err != nil || len(affected(p, steps)) == 0 {
		return nil, err
	}
	question := t.ownInspector().Hold(p, affected(p, steps), readings)
	question.Subject = a.Name
	if a.Served == nil && a.Finishes == 0 {
		question.Subject = a.Subject()
	}
	return question, nil
}

func stepsFor(p *conversation.Plan, a admitted) []int {
	switch {
	case a.effect == tool.Writes:
		return plan.StepsForFile(p, a.Path.Name)
	case a.changes():
		return plan.StepsForCommand(p)
	}
	return nil
}

// worked notes the step that an admitted call is for or, if it may be for several, the first. It needs the lock.
func (t *turn) worked(a admitted) []conversation.Body {
	if p := t.state.Plan; p.InForce() && t.state.Turn.Mode == conversation.Agent && !a.byUser {
		if steps := stepsFor(p, a); len(steps) > 0 && plan.Unworked(p, steps[0]) {
			return []conversation.Body{conversation.StepWorked{Step: steps[0]}}
		}
	}
	return nil
}

func affected(p *conversation.Plan, steps []int) []int {
	if !p.InForce() {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(steps), p.Intact)
}

func outsidePlan(name string) *conversation.Question {
	access := &conversation.Access{Path: name, Write: true, Reason: conversation.OutsidePlan}
	choices := []conversation.Choice{conversation.Once, conversation.ThisFile}
	if folder := path.Dir(name); folder != "." { // the project's root would allow everything
		access.Folder, choices = folder+"/", append(choices, conversation.ThisFolder)
	}
	return &conversation.Question{Kind: conversation.AskAccess, Access: access, Choices: append(choices, conversation.Deny)}
}

func (t *turn) ownInspector() plan.Inspector {
	return plan.Inspector{Workspace: t.workspace, Archive: t.archive}
}

// ownChanges carries out a write or a command under an open plan, and gives the
// events that move the baselines by what it did. The watch passes over that
// evidence from the start of the call until doneActing.
func (t *turn) ownChanges(ctx context.Context, p *conversation.Plan, action tool.Action, run *processes, do func() conversation.Result) []conversation.Body {
	files := plan.Files(p)
	if action.Path != nil {
		files = []string{action.Path.Name}
	}
	touched := plan.Touched(p, files)
	t.mu.Lock()
	t.acting, t.acts = touched, t.acts+1
	t.mu.Unlock()

	in, whole := t.ownInspector(), context.WithoutCancel(ctx) // a search that is cut short would read as a change
	before, _ := in.ReadAll(whole, touched)
	head := t.workspace.Head()
	result := do()

	switch {
	case result.Change != nil:
		hash, _ := t.workspace.Hash(*action.Path) // a file that cannot be read is not as it was written
		return in.Moves(whole, before, func(name string) bool { return name == result.Change.Path && hash == result.Change.After })
	case result.Run == nil || result.Run.Job != 0:
		return nil
	}
	if moved, byCommits := t.workspace.HeadMoved(head); moved && (!byCommits || !strings.Contains(action.Command, "commit")) {
		return nil
	}
	return in.Moves(whole, before, func(name string) bool { return slices.Contains(files, name) && run.alone(name) })
}

// doneActing needs the lock.
func (s *Session) doneActing() {
	s.acting, s.acts = nil, s.acts+1
	s.keepWatch()
}
