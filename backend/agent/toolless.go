package agent

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// A model with no tools cannot look for itself, so it is handed the file list and the files that the user names.

const maxMentions = 8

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

// attachMentions adds the files that the user has named since the model last spoke.
func (t *turn) attachMentions(ctx context.Context) error {
	var said []string
	t.Read(func(s *conversation.State) {
		for _, exchange := range slices.Backward(s.History) {
			if exchange.Speaker == conversation.Assistant || strings.HasPrefix(exchange.Text, attachedNote) {
				break
			}
			if exchange.Speaker == conversation.User {
				said = append(said, exchange.Text)
			}
		}
	})
	names := mentioned(strings.Join(said, "\n"), t.projectFiles(ctx))
	var notices []conversation.Body
	for _, name := range names {
		notices = append(notices, conversation.Notice{Text: attachedNote + name + t.attachment(name, resultLimit(t.target.Model.Context, len(names)))})
	}
	if err := t.record(notices...); err != nil {
		return err
	}
	return t.tell(ctx)
}

const attachedNote = "The user named the file "

func (t *turn) attachment(name string, limit int) string {
	p, err := t.workspace.Resolve(name)
	if err != nil || checkPath(&p, 0, consents{}) != nil {
		return ", which is not attached because it is private."
	}
	file, err := t.workspace.Read(p)
	if err != nil {
		return fmt.Sprintf(", which cannot be attached (%v).", err)
	}
	text := strings.ToValidUTF8(file.Text, "\uFFFD")
	if len(text) > limit {
		return ". It is too long to attach whole, and begins:\n" + workspace.Clip(text, limit)
	}
	return ":\n" + text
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
