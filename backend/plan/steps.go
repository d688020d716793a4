package plan

import (
	"slices"
	"strings"

	"kosmo/backend/conversation"
)

// Live gives the evidence that an open plan's unfinished steps cite.
func Live(p *conversation.Plan) []conversation.Evidence {
	if !p.Open() {
		return nil
	}
	return citedBy(p, p.Unfinished(), func(step conversation.PlanStep) []string { return append(step.Important(), step.Background...) })
}

// LiveFiles gives the live evidence that is quick to read.
func LiveFiles(p *conversation.Plan) []conversation.Evidence {
	return slices.DeleteFunc(Live(p), func(e conversation.Evidence) bool { return e.Kind != conversation.FileEvidence })
}

// Important gives the evidence whose change would hold any of some steps.
func Important(p *conversation.Plan, steps []int) []conversation.Evidence {
	return citedBy(p, steps, conversation.PlanStep.Important)
}

func citedBy(p *conversation.Plan, steps []int, refs func(conversation.PlanStep) []string) []conversation.Evidence {
	cited := map[string]bool{}
	for _, number := range steps {
		for _, ref := range refs(p.Step(number)) {
			cited[ref] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(p.Evidence), func(e conversation.Evidence) bool { return !cited[e.Ref] })
}

// StepsForFile gives the steps that a write is for: the started one if it lists the file, else the unfinished ones that do.
func StepsForFile(p *conversation.Plan, name string) []int {
	steps := slices.DeleteFunc(p.Unfinished(), func(n int) bool { return !slices.Contains(p.Step(n).Files, name) })
	if slices.Contains(steps, p.Started) {
		return []int{p.Started}
	}
	return steps
}

// StepsForCommand gives the steps that a command is for: the started one or, if there is none, all unfinished ones.
func StepsForCommand(p *conversation.Plan) []int {
	if slices.Contains(p.Unfinished(), p.Started) {
		return []int{p.Started}
	}
	return p.Unfinished()
}

// Unworked reports whether a step is unfinished, and the gate has yet to let an action through for it.
func Unworked(p *conversation.Plan, number int) bool {
	return slices.Contains(p.Unfinished(), number) && !slices.Contains(p.Worked, number)
}

// Covers reports whether an unfinished step lists a file, or the user has allowed it.
func Covers(p *conversation.Plan, name string) bool {
	return len(StepsForFile(p, name)) > 0 || slices.ContainsFunc(p.Allowed, func(allowed string) bool {
		return allowed == name || strings.HasSuffix(allowed, "/") && strings.HasPrefix(name, allowed)
	})
}

// Files lists every file that a plan changes.
func Files(p *conversation.Plan) (names []string) {
	for _, step := range p.Steps {
		names = append(names, step.Files...)
	}
	return names
}

// sharing lists the later unfinished steps that change a file that a step does.
func sharing(p *conversation.Plan, number int) []int {
	return slices.DeleteFunc(p.Unfinished(), func(later int) bool {
		return later <= number || !slices.ContainsFunc(p.Step(later).Files, func(name string) bool {
			return slices.Contains(p.Step(number).Files, name)
		})
	})
}
