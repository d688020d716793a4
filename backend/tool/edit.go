package tool

import (
	"errors"
	"fmt"
	"io/fs"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
	"kosmo/backend/workspace/text"
)

type editArgs struct {
	Path string `json:"path"`
	Old  string `json:"old" jsonschema:"Exact text to replace, without line numbers"`
	New  string `json:"new"`
	All  bool   `json:"all,omitempty" jsonschema:"Replace every occurrence"`
}

// Edit replaces text in a file, and leaves every other byte as it is.
func Edit() Tool {
	const description = "Replace text in a file that you have read. `old` must occur only once, unless `all` is set."
	return define("edit", description, Writes, func(env Env, args editArgs) (Action, error) {
		return onPath(env, args.Path, args.edit)
	})
}

func (a editArgs) edit(env Env, p workspace.Path) (conversation.Result, error) {
	file, err := readSeen(env, p)
	if errors.Is(err, fs.ErrNotExist) {
		return conversation.Result{}, fmt.Errorf("%w; use write to create a file", err)
	}
	if err != nil {
		return conversation.Result{}, err
	}
	edited, err := text.Edit{Old: a.Old, New: a.New, All: a.All}.Apply(file.Text, workspace.MaxFileBytes)
	if err != nil {
		return conversation.Result{}, fmt.Errorf("%s: %w", p.Name, err)
	}
	if edited.Text == file.Text {
		return conversation.Result{}, fmt.Errorf("%s: that would change nothing; to change indentation, give `old` exactly", p.Name)
	}
	change, err := env.Workspace.Write(p, file, edited.Text)
	if err != nil {
		return conversation.Result{}, err
	}
	output := fmt.Sprintf("Edited %s at line %d.", p.Name, edited.Line)
	if edited.Count > 1 {
		output = fmt.Sprintf("Edited %s in %d places, from line %d.", p.Name, edited.Count, edited.Line)
	}
	if edited.Reindented {
		output += " `old` was indented differently, so the file's own indentation was used."
	}
	return conversation.Result{Output: output, Change: &change}, nil
}

// readSeen reads a file that is about to change, provided that the model has seen this very content.
func readSeen(env Env, p workspace.Path) (workspace.File, error) {
	file, err := env.Workspace.Read(p)
	switch seen := env.Seen(p.Name); {
	case err != nil:
		return file, err
	case seen.Hash == "":
		return file, fmt.Errorf("%s: you have not read this file; read it first", p.Name)
	case seen.Hash != file.Hash:
		return file, fmt.Errorf("%s: %w", p.Name, workspace.ErrChanged)
	}
	return file, nil
}
