package report

import (
	"fmt"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/problem"
)

// Ending is how a turn ended, and Kosmo's line of facts.
func Ending(status conversation.TurnStatus, cause *problem.Problem, facts conversation.Facts) string {
	parts := []string{"Done", "no file edited"}
	if status == conversation.Interrupted {
		parts[0] = "Interrupted"
	} else if cause != nil {
		parts[0] = "Failed: " + cause.Error()
	}
	if len(facts.Files) > 0 {
		parts[1] = "changed " + strings.Join(facts.Files, ", ")
	}
	if run := facts.LastRun; run != nil {
		exit := "did not finish"
		if run.Exit != nil {
			exit = fmt.Sprintf("exit %d", *run.Exit)
		}
		parts = append(parts, fmt.Sprintf("last command: %s (%s)", conversation.Title(run.Command), exit))
	}
	if spent := facts.Spent; spent.Prompt() > 0 {
		parts = append(parts, spending(spent))
	}
	return strings.Join(parts, " · ")
}

func spending(spent conversation.Spend) string {
	text := fmt.Sprintf("%d tokens in (%d cached), %d out (%d reasoning), ", spent.Prompt(), spent.Cached, spent.Output, spent.Reasoning)
	if spent.Estimated {
		text = "about " + text
	}
	if spent.Unpriced {
		return text + "cost unknown"
	}
	return text + fmt.Sprintf("$%.4f", spent.Dollars)
}
