package tool

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode/utf8"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
	"kosmo/backend/workspace/text"
)

type writeArgs struct {
	Path    string `json:"path"`
	Content string `json:"content"`
}

// Write creates a file, or replaces all of one.
func Write() Tool {
	const description = "Create a file, with its folders, or replace one that you have read in full. To change part of a file, use edit."
	return define("write", description, Writes, func(env Env, args writeArgs) (Action, error) {
		if strings.HasSuffix(args.Path, "/") {
			return Action{}, errors.New("`path` names a folder; give a file in it, and the folder is made too")
		}
		return onPath(env, args.Path, args.write)
	})
}

func (a writeArgs) write(env Env, p workspace.Path) (conversation.Result, error) {
	verb, content := "Created", a.Content
	file, err := readSeen(env, p)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return conversation.Result{}, err
	case !env.Seen(p.Name).Whole:
		return conversation.Result{}, fmt.Errorf("%s: not all of this file is in your context; use edit, or read all of it first "+
			"(a line read in parts does not count)", p.Name)
	case !utf8.ValidString(file.Text) && strings.ContainsRune(content, utf8.RuneError):
		return conversation.Result{}, fmt.Errorf("%s: the file holds bytes that are not UTF-8, shown as \uFFFD, and they would be lost; use edit", p.Name)
	default:
		verb, content = "Replaced", text.Rewrite(file.Text, content)
		if content == file.Text {
			return conversation.Result{Output: p.Name + " already has this content."}, nil
		}
	}
	change, err := env.Workspace.Write(p, file, content)
	if err != nil {
		return conversation.Result{}, err
	}
	change.Whole = true
	return conversation.Result{Output: fmt.Sprintf("%s %s (%s).", verb, p.Name, count(countLines(content), "line")), Change: &change}, nil
}
