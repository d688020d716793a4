package main

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/plan"
)

// printable spells out the characters with which a text could drive the terminal or disguise itself.
func printable(text string) string {
	var out strings.Builder
	for _, r := range strings.ReplaceAll(text, "\r\n", "\n") {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func price(p *model.Price) string {
	switch {
	case p == nil:
		return "price unknown"
	case p.Input == 0 && p.Output == 0:
		return "free"
	}
	return fmt.Sprintf("$%g in, $%g out per million tokens", p.Input, p.Output)
}

// outcome is a few words on a result, or none for a plain success.
func outcome(result conversation.Result) string {
	switch {
	case result.Run != nil && result.Run.Exit != nil:
		return fmt.Sprintf("exit %d", *result.Run.Exit)
	case result.Run != nil && result.Run.Job > 0:
		return fmt.Sprintf("job %d", result.Run.Job)
	case result.Change != nil:
		return fmt.Sprintf("+%d -%d", result.Change.Diff.Added, result.Change.Diff.Removed)
	case result.Outcome == conversation.Errored, result.Outcome == conversation.Refused:
		first, _, _ := strings.Cut(result.Output, "\n")
		return first
	case result.Outcome != conversation.Succeeded:
		return string(result.Outcome)
	}
	return ""
}

func questionText(q conversation.Question) string {
	if q.Kind == conversation.AskEvidence {
		return fmt.Sprintf("Step %d is on hold: its evidence is not fresh.\n%s", q.Step, plan.Describe(q.Evidence, 64<<10))
	}
	switch access := q.Access; {
	case access == nil:
	case access.Reason == conversation.WebHost:
		return fmt.Sprintf("Contact %s, to fetch this page?\n    %s", access.Path, access.Detail)
	case access.Reason == conversation.ServerTool:
		return fmt.Sprintf("Call the MCP tool %s?\n    %s", access.Path, access.Detail)
	default:
		verb := map[bool]string{false: "Read", true: "Write"}[access.Write]
		return fmt.Sprintf("%s %s? It is %s.", verb, access.Path, map[conversation.AccessReason]string{
			conversation.OutsideProject: "outside the project",
			conversation.SecretFile:     "a file of secrets, and the model would see them",
			conversation.GitInternals:   "part of git's own data",
			conversation.KosmosOwn:      "part of Kosmo's own settings or data",
			conversation.OutsidePlan:    "in no unfinished step of the plan",
		}[access.Reason])
	}
	lines := []string{"Run this command in " + q.Folder + "?", "    " + strings.ReplaceAll(q.Command, "\n", "\n    ")}
	for _, part := range q.Parts {
		if part.Caution != "" {
			lines = append(lines, fmt.Sprintf("Never remembered: %s %s.", part.Text, cautionText(part.Caution)))
		} else if part.Text != q.Command {
			lines = append(lines, "Not yet allowed: "+part.Text)
		}
	}
	return strings.Join(lines, "\n")
}

func cautionText(caution conversation.Caution) string {
	return map[conversation.Caution]string{
		conversation.Destructive:  "can destroy files",
		conversation.Privileged:   "takes another user's privileges",
		conversation.SystemChange: "changes the system or ends processes",
		conversation.DiscardsWork: "can discard work in git",
		conversation.Dynamic:      "runs something that is known only at run time",
		conversation.Unparsed:     "cannot be read as a command line",
	}[caution]
}

func choiceText(q conversation.Question, choice conversation.Choice) string {
	switch choice {
	case conversation.Once:
		return "Allow once"
	case conversation.Always:
		return "Always allow: " + rules(q.Exact)
	case conversation.Family:
		return "Always allow the family: " + rules(q.Family)
	case conversation.ThisFile:
		return "Allow this file for the rest of the plan"
	case conversation.ThisFolder:
		return "Allow " + q.Access.Folder + " for the rest of the plan"
	case conversation.Revise:
		return "Revise the plan"
	case conversation.Continue:
		return "Still valid, continue"
	case conversation.Whitespace:
		return "Continue, and accept changes of whitespace for the rest of the plan"
	case conversation.Skip:
		if len(q.Sharing) > 0 {
			return fmt.Sprintf("Skip this step (steps %v change the same files)", q.Sharing)
		}
		return "Skip this step"
	default:
		return "Deny (a reason may follow the letter)"
	}
}

func rules(list []conversation.Rule) string {
	var texts []string
	for _, rule := range list {
		texts = append(texts, rule.Text)
	}
	return strings.Join(texts, ", ")
}
