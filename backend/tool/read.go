package tool

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"
	"unicode/utf8"

	"kosmo/backend/attachment"
	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
	"kosmo/backend/workspace/disk"
	"kosmo/backend/workspace/text"
)

type readArgs struct {
	Path   string `json:"path"`
	Offset int    `json:"offset,omitempty" jsonschema:"First line, from 1"`
	Limit  int    `json:"limit,omitempty" jsonschema:"Number of lines"`
	Column int    `json:"column,omitempty" jsonschema:"Character to start at, to continue a very long line"`
}

// Read shows an image, or a page of a text file or of a folder's listing.
func Read() Tool {
	const description = "Read a text file or image, or list a folder. Each line comes after its number and a tab. " +
		"Paths are relative to the project, or absolute."
	return define("read", description, Reads, func(env Env, args readArgs) (Action, error) {
		if min(args.Offset, args.Limit, args.Column) < 0 {
			return Action{}, errors.New("`offset`, `limit` and `column` cannot be negative; lines and columns count from 1")
		}
		args.Offset = max(args.Offset, 1)
		return onPath(env, args.Path, args.read)
	})
}

// onPath is the action of doing something to the file that name means now.
func onPath(env Env, name string, do func(Env, workspace.Path) (conversation.Result, error)) (Action, error) {
	p, err := env.Workspace.Resolve(name)
	return Action{Path: &p, Do: func(ctx context.Context) (conversation.Result, error) {
		if err := ctx.Err(); err != nil {
			return conversation.Result{}, err
		}
		return do(env, p)
	}}, err
}

func (a readArgs) read(env Env, p workspace.Path) (conversation.Result, error) {
	file, err := env.Workspace.Read(p)
	switch {
	case errors.Is(err, workspace.ErrFolder):
		return a.list(env, p)
	case errors.Is(err, workspace.ErrBinary) && isImage(p):
		return showImage(env, p)
	case errors.Is(err, fs.ErrNotExist):
		return conversation.Result{}, fmt.Errorf("%w; find the file with glob", err)
	case err != nil:
		return conversation.Result{}, err
	}
	sight := conversation.Sight{Path: p.Name, Hash: file.Hash, Lines: countLines(file.Text)}
	if sight.Lines == 0 {
		return conversation.Result{Output: "[The file is empty.]", Sight: &sight}, nil
	}
	if a.Offset > sight.Lines {
		return conversation.Result{}, fmt.Errorf("`offset` %d is past the end: %s has %s", a.Offset, p.Name, count(sight.Lines, "line"))
	}
	rest := file.Text
	for range a.Offset - 1 {
		_, rest, _ = strings.Cut(rest, "\n")
	}
	out := newPage(env.Limit)
	if shown := a.showLines(out, rest); shown > 0 {
		sight.From, sight.To = a.Offset, a.Offset+shown-1
		if sight.To < sight.Lines {
			out.note("Lines %d to %d of %d. Continue with offset %d.", sight.From, sight.To, sight.Lines, sight.To+1)
		}
	} else if err := a.showPart(out, rest, sight.Lines); err != nil {
		return conversation.Result{}, err
	}
	return conversation.Result{Output: out.String(), Sight: &sight}, nil
}

// showLines shows whole lines from the start of rest, and says how many.
func (a readArgs) showLines(out *page, rest string) (shown int) {
	if a.Column > 1 {
		return 0
	}
	for line := range strings.Lines(rest) {
		if !out.add(strconv.Itoa(a.Offset+shown), "\t", text.Line(line)) {
			break
		}
		if shown++; shown == a.Limit {
			break
		}
	}
	return shown
}

// showPart shows what fits of the first line of rest, from the column asked for.
func (a readArgs) showPart(out *page, rest string, lines int) error {
	line, _, _ := strings.Cut(rest, "\n")
	line = strings.TrimSuffix(line, "\r")
	from, length := max(a.Column, 1), utf8.RuneCountInString(line)
	if from > length {
		return fmt.Errorf("`column` %d is past the end: line %d has %s", from, a.Offset, count(length, "character"))
	}
	for range from - 1 {
		_, size := utf8.DecodeRuneInString(line)
		line = line[size:]
	}
	label := strconv.Itoa(a.Offset) + "\t"
	room := out.room - len(label) - len("\n")
	// Going through runes turns each stray byte into one character, as the count did.
	part := workspace.Clip(string([]rune(workspace.Clip(line, room))), room)
	out.add(label, part)

	to, next := from+utf8.RuneCountInString(part)-1, ""
	if to < length {
		next = fmt.Sprintf(" Continue with offset %d, column %d.", a.Offset, to+1)
	} else if a.Offset < lines {
		next = fmt.Sprintf(" Continue with offset %d.", a.Offset+1)
	}
	out.note("Characters %d to %d of %d in line %d of %d.%s", from, to, length, a.Offset, lines, next)
	return nil
}

func (a readArgs) list(env Env, p workspace.Path) (conversation.Result, error) {
	names, err := env.Workspace.List(p)
	if err != nil {
		return conversation.Result{}, err
	}
	out, next := newPage(env.Limit), a.Offset-1
	for next < len(names) && (a.Limit == 0 || next < a.Offset-1+a.Limit) && out.add(names[next]) {
		next++
	}
	if next < len(names) {
		out.note("A folder of %s. Continue with offset %d.", count(len(names), "item"), next+1)
	} else {
		out.note("A folder of %s.", count(len(names), "item"))
	}
	return conversation.Result{Output: out.String()}, nil
}

func isImage(p workspace.Path) bool {
	head, _ := disk.Head(p.Abs, 512) // what cannot be read is no image
	return attachment.IsImage(head)
}

func showImage(env Env, p workspace.Path) (conversation.Result, error) {
	if env.KeepImage == nil {
		return conversation.Result{}, fmt.Errorf("%s is an image, and this model cannot see images; "+
			"ask the user to describe it, or to choose a model that can", p.Name)
	}
	// The hash comes first, so that a save in between makes the evidence changed, never wrongly fresh.
	hash, err := env.Workspace.Hash(p)
	if err != nil {
		return conversation.Result{}, err
	}
	data, err := disk.Head(p.Abs, attachment.MaxImageBytes+1)
	if err != nil {
		return conversation.Result{}, err
	}
	image, err := env.KeepImage(p.Name, data)
	if err != nil {
		return conversation.Result{}, err
	}
	return conversation.Result{
		Output: fmt.Sprintf("[The image %s is attached.]", p.Name),
		Images: []conversation.Attachment{image},
		Sight:  &conversation.Sight{Path: p.Name, Hash: hash},
	}, nil
}

func countLines(text string) int {
	if text == "" {
		return 0
	}
	return 1 + strings.Count(text[:len(text)-1], "\n")
}
