package tool

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

type globArgs struct {
	Pattern string `json:"pattern" jsonschema:"Such as **/*.go or src/*.{ts,tsx}"`
}

// Glob lists the files whose paths match a pattern.
func Glob() Tool {
	const description = "Find files by path. * stays within a folder; ** crosses folders. Skips what .gitignore lists."
	return define("glob", description, Reads, func(env Env, args globArgs) (Action, error) {
		if args.Pattern == "" {
			return Action{}, errors.New("`pattern` is empty; use **/* for every file")
		}
		// The folders before the first wildcard are a path, which may lead out of the project.
		dir, glob := doublestar.SplitPattern(filepath.ToSlash(args.Pattern))
		if glob == "" || glob == "." {
			glob = "**"
		}
		return search(env, conversation.Query{Path: dir, Glob: glob}, func(out *page, found workspace.Found) int {
			for i, file := range found.Files {
				if !out.add(file.Path) {
					return i
				}
			}
			if found.Matches == 0 && !strings.Contains(glob, "**") {
				out.note("No files match. Use **/ to look in subfolders too, or read to list a folder.")
			} else if found.Matches == 0 {
				out.note("No files match.")
			}
			return found.Matches
		})
	})
}
