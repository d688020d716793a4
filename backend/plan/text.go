package plan

import (
	"cmp"
	"fmt"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// Text is a revision's exact text, as the model is given it.
func Text(draft conversation.Draft) string {
	return Headings{"Files", "Evidence", "Background"}.Text(draft)
}

// Headings are the words before a step's lists, in some language.
type Headings struct {
	Files      string `json:"files"`
	Evidence   string `json:"evidence"`
	Background string `json:"background"`
}

// Text writes a revision with these headings.
func (h Headings) Text(draft conversation.Draft) string {
	var text strings.Builder
	line := func(prefix, content string) {
		if content != "" {
			text.WriteString(prefix + content + "\n")
		}
	}
	line("# ", draft.Title)
	line("", draft.Summary)
	for i, step := range draft.Steps {
		line(fmt.Sprintf("\n%d. ", i+1), step.Title)
		line("   ", step.Detail)
		line("   "+h.Files+": ", strings.Join(step.Files, ", "))
		line("   "+h.Evidence+": ", strings.Join(step.Evidence, ", "))
		line("   "+h.Background+": ", strings.Join(step.Background, ", "))
	}
	return text.String()
}

// Note tells a model how a plan stands, or is empty if there is nothing to tell.
func Note(p *conversation.Plan) string {
	switch {
	case p == nil:
		return ""
	case p.InForce():
		return fmt.Sprintf("The user approved revision %d of the plan. Carry it out as written. Call step with started before you work on "+
			"a step, and with done after it. If a step is held, the user decides what happens next.\n\n%s%s", p.Number, Text(p.Draft), progress(p))
	case p.Phase == conversation.Proposed && p.ByUser:
		return fmt.Sprintf("The user edited the plan. This is revision %d, which is not approved.\n\n%s%s", p.Number, Text(p.Draft), progress(p))
	case p.Phase == conversation.Proposed:
		return fmt.Sprintf("You proposed this plan, revision %d. It is not approved.\n\n%s%s", p.Number, Text(p.Draft), progress(p))
	case p.Phase == conversation.Dropped:
		return "The user dropped the plan. Do no more of it."
	}
	return ""
}

func progress(p *conversation.Plan) string {
	var lines []string
	for i, status := range p.Progress {
		if status != conversation.StepPending {
			lines = append(lines, fmt.Sprintf("\nStep %d is %s.", i+1, status))
		}
	}
	return strings.Join(lines, "")
}

// DecisionNote tells a model what the user decided on a hold, and shows it what changed within limit bytes.
func DecisionNote(hold *conversation.Question, choice conversation.Choice, limit int) string {
	decision := "The user says that the plan is still valid. Take the change into account, read a changed file again before you edit it, and go on."
	switch choice {
	case conversation.Revise:
		decision = "The user wants the plan revised. Read what has changed again, so that your evidence is fresh, then call propose_plan. " +
			"Keep the titles and files of finished steps as they are."
	case conversation.Skip:
		decision = fmt.Sprintf("The user skipped step %d. Do none of it, and go on with the others.", hold.Step)
	default:
	}
	return fmt.Sprintf("Step %d was held, because of this evidence:\n\n%s\n%s", hold.Step, Describe(hold.Evidence, limit), decision)
}

// Describe words findings, with diffs that share limit bytes.
func Describe(findings []conversation.Finding, limit int) string {
	var text strings.Builder
	for _, finding := range findings {
		fmt.Fprintf(&text, "%s is %s.\n", Name(finding.Evidence), finding.Status)
		if finding.Diff == nil {
			continue
		}
		shown := workspace.Clip(finding.Diff.Hunks, limit/len(findings))
		if text.WriteString(shown); finding.Diff.Clipped || len(shown) < len(finding.Diff.Hunks) {
			text.WriteString("\n[The diff is cut here. Look at the evidence again for the rest.]\n")
		}
	}
	return text.String()
}

// Name is a ref, with what it stands for if it is a label.
func Name(e conversation.Evidence) string {
	subject := cmp.Or(e.Path, conversation.Title(e.Command))
	if e.Query != nil {
		subject = "the search for " + cmp.Or(e.Query.Pattern, e.Query.Glob)
	}
	if subject == "" || subject == e.Ref {
		return e.Ref
	}
	return e.Ref + " (" + subject + ")"
}
