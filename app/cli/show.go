package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"kosmo/backend/conversation"
	"kosmo/backend/remote"
	"kosmo/backend/report"
	"kosmo/backend/store"
)

type showCommand struct {
	ID   string `arg:"" help:"The conversation's id, which kosmo run prints."`
	JSON bool   `name:"json" help:"Print its events, as JSON Lines."`
}

func (c *showCommand) Run() error {
	return withEngine(false, func(ctx context.Context, engine remote.Caller) error {
		var events []conversation.Event
		err := engine.Call(ctx, &events, "events", c.ID)
		switch {
		case errors.Is(err, store.NotFound):
			return fail(exitUsage, err)
		case err != nil:
			return err
		case c.JSON:
			for _, event := range events {
				script{c.ID, os.Stdout}.show(event)
			}
			return nil
		}
		page := report.Markdown(conversation.NewState(c.ID, events, 0))
		if term.IsTerminal(int(os.Stdout.Fd())) {
			page = printable(page)
		}
		_, err = fmt.Print(page)
		return err
	})
}
