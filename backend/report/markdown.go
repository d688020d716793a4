// Package report writes a conversation as text for people to read.
package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/plan"
)

// Markdown gives a whole conversation as a document.
func Markdown(state *conversation.State) string {
	blocks := []string{"# " + state.Title}
	speaker := ""
	for _, item := range state.Items(0, math.MaxInt) {
		next := "Kosmo"
		if item.Kind == conversation.UserItem {
			next = "You"
		}
		if slices.ContainsFunc(state.Abandoned, func(left conversation.Stretch) bool { return left.From <= item.Index && item.Index < left.To }) {
			next += " (left behind by a rewind)"
		}
		if next != speaker {
			speaker, blocks = next, append(blocks, "## "+next)
		}
		switch item.Kind {
		case conversation.UserItem, conversation.TextItem:
			blocks = append(blocks, strings.TrimSpace(item.Text))
			for _, attached := range item.Attachments {
				blocks = append(blocks, "*Attached: "+attached.Name+"*")
			}
		case conversation.UndoItem:
			blocks = append(blocks, "*Changes were undone in "+strings.Join(item.Undo.Files, ", ")+"*")
		case conversation.ReasoningItem:
			blocks = append(blocks, "> "+strings.ReplaceAll(strings.TrimSpace(item.Text), "\n", "\n> "))
		case conversation.ToolItem:
			blocks = append(blocks, toolBlock(item.Tool, state.Output(item.Index)))
		case conversation.PlanItem:
			blocks = append(blocks, planBlock(state, item.Plan))
		case conversation.SummaryItem:
			blocks = append(blocks, "*Earlier messages were compacted to this summary:*", fenced("", item.Text))
		case conversation.VoidItem:
		case conversation.EndingItem:
			blocks = append(blocks, "*"+Ending(item.Ending.Status, item.Ending.Problem, item.Ending.Facts)+"*")
		}
	}
	if len(state.Queue) > 0 {
		blocks = append(blocks, "## Queued")
	}
	for _, queued := range state.Queue {
		blocks = append(blocks, queued.Text)
	}
	return strings.Join(blocks, "\n\n") + "\n"
}

func planBlock(state *conversation.State, entry *conversation.PlanEntry) string {
	block := fmt.Sprintf("**Plan, revision %d** (%s)", entry.Revision, entry.What)
	switch {
	case entry.Step > 0:
		return fmt.Sprintf("%s: step %d was held by %s", block, entry.Step, strings.Join(entry.Refs, ", "))
	case entry.What == conversation.WasProposed || entry.What == conversation.WasEdited:
		return block + "\n\n" + fenced("", plan.Text(state.Revision(entry.Revision).Draft))
	}
	return block
}

func toolBlock(use *conversation.ToolUse, output string) string {
	heading := fmt.Sprintf("**%s** (%s)\n\n", use.Name, use.Outcome)
	if use.Change != nil {
		return heading + fenced("diff", use.Subject+"\n"+use.Change.Diff.Hunks)
	}
	return heading + fenced("", use.Subject+"\n"+output)
}

// fenced uses a fence that the text cannot close.
func fenced(language, text string) string {
	longest := 2
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + strings.TrimRight(text, "\n") + "\n" + fence
}
