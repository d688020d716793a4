package main

import (
	"context"
	"errors"
	"fmt"

	"kosmo/backend/conversation"
	"kosmo/backend/remote"
	"kosmo/backend/store"
	"kosmo/backend/undo"
)

type undoCommand struct {
	ID       string `arg:"" help:"The conversation's id."`
	Commands bool   `help:"Also take back what changed while its commands ran."`
}

func (c *undoCommand) Run() error {
	return withEngine(false, func(ctx context.Context, engine remote.Caller) error {
		var scope conversation.Scope
		if err := engine.Call(ctx, &scope, "latestTurn", c.ID); errors.Is(err, store.NotFound) {
			return fail(exitUsage, err)
		} else if err != nil {
			return err
		}
		var preview undo.Preview
		if err := engine.Call(ctx, &preview, "previewUndo", c.ID, scope); err != nil {
			return err
		}
		selection := undo.Selection{Edits: true, Commands: c.Commands}
		for _, clash := range preview.Conflicts {
			if clash.Stops(selection) {
				printLine("Conflict: %s %s.", clash.Path, clashText(clash.Why))
			}
		}
		var taken conversation.Snapshot
		if err := engine.Call(ctx, &taken, "undo", c.ID, scope, selection); err != nil {
			return err
		}
		c.report(preview, taken)
		return nil
	})
}

func (c *undoCommand) report(preview undo.Preview, taken conversation.Snapshot) {
	if taken.Empty() {
		printLine("Nothing was taken back.")
	}
	for _, change := range taken.Changes {
		printLine("%s %s", map[bool]string{true: "Removed", false: "Restored"}[change.After == ""], change.Path)
	}
	if taken.More != "" {
		printLine("And more.")
	}
	if !c.Commands && len(preview.Commands) > 0 {
		printLine("These changed while its commands ran, perhaps by another hand. --commands takes them back too:")
		for _, changed := range preview.Commands {
			printLine("  %s (%s)", changed.Path, changed.Kind)
		}
	}
	for _, gap := range preview.Uncovered {
		printLine("Not covered: %s (%s)", gap.Path, gap.Reason)
	}
}

func clashText(why undo.Why) string {
	return map[undo.Why]string{
		undo.ChangedSince:   "has been changed since",
		undo.ChangedBetween: "was changed by someone else between two of Kosmo's changes",
		undo.NeedsCommands:  "also changed during a later command, which --commands would take back",
		undo.NeedsEdits:     "was also changed by a later edit",
		undo.Blocked:        "is now something that cannot be replaced safely",
	}[why]
}

func printLine(format string, args ...any) { fmt.Println(printable(fmt.Sprintf(format, args...))) }
