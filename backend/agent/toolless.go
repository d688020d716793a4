package agent

import (
	"context"
	"path"
	"slices"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// A model with no tools cannot look for itself, so it is handed the file list and the files that the user names.

func (t *turn) projectFiles(ctx context.Context) (names []string) {
	found, _ := t.workspace.Search(ctx, conversation.Query{Glob: "**"}) // with an error there is no list to give
	for _, file := range found.Files {
		names = append(names, file.Path)
	}
	return names
}

// fileList puts the shallowest files first, as they say most about a project.
func (t *turn) fileList(ctx context.Context) string {
	names := t.projectFiles(ctx)
	slices.SortStableFunc(names, func(a, b string) int { return strings.Count(a, "/") - strings.Count(b, "/") })
	list := strings.Join(names, "\n")
	if shown := workspace.Clip(list, resultLimit(t.target.Model.Context, 1)); len(shown) < len(list) {
		return shown[:strings.LastIndexByte(shown, '\n')+1] + "(and more)"
	}
	return list
}

// mentioned finds the files that a text names by their path or, where it is theirs alone, their last name.
func mentioned(text string, files []string) (names []string) {
	byBase := map[string]int{}
	for _, file := range files {
		byBase[path.Base(file)]++
	}
	for _, file := range files {
		base := path.Base(file)
		if len(names) < maxMentions && (hasWord(text, file) || byBase[base] == 1 && strings.Contains(base, ".") && hasWord(text, base)) {
			names = append(names, file)
		}
	}
	return names
}

// hasWord reports whether text has a name that is not just part of a longer one.
func hasWord(text, name string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-/"
	for before, after, found := strings.Cut(text, name); found; before, after, found = strings.Cut(after, name) {
		before, next := strings.TrimSuffix(before, "./"), strings.TrimPrefix(after, ".")
		if strings.TrimRight(before, letters+".") == before && strings.TrimLeft(next, letters) == next {
			return true
		}
	}
	return false
}
