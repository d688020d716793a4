package tool

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

type grepArgs struct {
	Pattern string `json:"pattern" jsonschema:"RE2 regular expression; start with (?i) to ignore case"`
	Path    string `json:"path,omitempty" jsonschema:"File or folder; default: the project"`
	Glob    string `json:"glob,omitempty" jsonschema:"Only these files, such as *.go; or !*_test.go to leave some out"`
}

// Grep finds the lines that match a regular expression.
func Grep() Tool {
	const description = "Search file contents, line by line. Gives path:line:text. Skips binary files and what .gitignore lists."
	return define("grep", description, Reads, func(env Env, args grepArgs) (Action, error) {
		if args.Pattern == "" {
			return Action{}, errors.New("`pattern` is empty; give the text to look for, or use glob to list files")
		}
		return search(env, conversation.Query{Pattern: args.Pattern, Path: cmp.Or(args.Path, "."), Glob: args.Glob}, showMatches)
	})
}

func showMatches(out *page, found workspace.Found) (shown int) {
	if found.Matches == 0 {
		out.note("No lines match.")
	}
	for _, file := range found.Files {
		for _, line := range file.Lines {
			text := line.Text
			if line.Column > 0 {
				text = fmt.Sprintf("[part of a long line, from column %d] %s", line.Column, text)
			}
			if !out.add(file.Path, ":", strconv.Itoa(line.Number), ":", text) {
				return shown
			}
			shown++
		}
	}
	return shown
}
