package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"kosmo/backend/model"
	"kosmo/backend/remote"
	"kosmo/backend/roster"
)

type modelsCommand struct {
	JSON bool `name:"json" help:"Print JSON Lines."`
}

func (c *modelsCommand) Run() error {
	return withEngine(true, func(ctx context.Context, engine remote.Caller) error {
		var found roster.Overview
		if err := engine.Call(ctx, &found, "findModels"); err != nil {
			return err
		}
		if found.Problem != nil {
			return fail(exitUsage, found.Problem)
		}
		var models []model.Model
		for _, provider := range found.Providers {
			models = append(models, provider.Models...)
			if provider.Problem != nil {
				fmt.Fprintln(os.Stderr, printable(provider.Label+": "+provider.Problem.Error()))
			}
		}
		if len(models) == 0 {
			fmt.Fprintln(os.Stderr, roster.NoModel.With("file", found.Config))
			return nil
		}
		if c.JSON {
			return printLines(models)
		}
		return printTable(models, found.Default)
	})
}

func printLines(models []model.Model) error {
	out := json.NewEncoder(os.Stdout)
	for _, m := range models {
		if err := out.Encode(m); err != nil {
			return err
		}
	}
	return nil
}

func printTable(models []model.Model, defaultID string) error {
	rows := []string{"  MODEL\tTOOLS\tWINDOW\tREASONING\tPRICE"}
	for _, m := range models {
		mark := map[bool]string{true: "*", false: " "}[m.ID == defaultID]
		tools := map[bool]string{true: "yes", false: "no"}[m.Tools]
		rows = append(rows, fmt.Sprintf("%s %s\t%s\t%d\t%s\t%s", mark, printable(m.ID), tools, m.Context, levels(m), price(m.Price)))
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if _, err := fmt.Fprintln(table, strings.Join(rows, "\n")); err != nil {
		return err
	}
	return table.Flush()
}

// levels lists a model's levels, with the one in force in brackets.
func levels(m model.Model) string {
	if m.Reasoning != model.Adjustable {
		return string(m.Reasoning)
	}
	var names []string
	for _, level := range m.Levels {
		if level == m.Level {
			level = "[" + level + "]"
		}
		names = append(names, string(level))
	}
	return strings.Join(names, " ")
}
