package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"

	"kosmo/backend/conversation"
	"kosmo/backend/git"
	"kosmo/backend/prompt"
	"kosmo/backend/tool"
	"kosmo/backend/workspace"
)

// maxMentions is how many files one message can bring by naming them.
const maxMentions = 20

// An enclosure fetches one thing that a message named or brought, within limit bytes.
type enclosure func(ctx context.Context, limit int) conversation.Result

var mentionPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[\s(])@(?:"([^"\n]+)"|(\S+))`) })

// enclose follows the user's new messages with their attached texts, and with what they name: @file, @diff and /skill.
func (t *turn) enclose(ctx context.Context) error {
	var messages []conversation.Exchange
	t.Read(func(s *conversation.State) { messages = s.Unopened() })
	var enclosures []enclosure
	for _, message := range messages {
		enclosures = slices.Concat(enclosures, t.skillIn(message.Text), t.textsOf(message), t.mentionsIn(ctx, message.Text))
	}
	var events []conversation.Body
	for _, fetch := range enclosures {
		share := t.target.Model.Context * prompt.BytesPerToken / 4 / len(enclosures)
		events = append(events, conversation.Enclosed{Result: fetch(ctx, max(share, smallestResult))})
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return t.record(events...)
}

func (t *turn) skillIn(text string) []enclosure {
	for _, skill := range t.skills {
		if words := strings.Fields(text); len(words) > 0 && words[0] == "/"+skill.Name {
			return []enclosure{func(_ context.Context, limit int) conversation.Result {
				body, err := skill.Load()
				return enclosed(fmt.Sprintf("The user asks you to follow the skill %s, from %s", skill.Name, skill.Path), body, err, limit)
			}}
		}
	}
	return nil
}

func (t *turn) textsOf(message conversation.Exchange) (enclosures []enclosure) {
	for _, attached := range message.Attachments {
		if !attached.IsImage() {
			enclosures = append(enclosures, func(_ context.Context, limit int) conversation.Result {
				heading := "The user attached " + attached.Name
				if path := t.host.Shelf.Path(t.id, attached.ID); path != "" && attached.Bytes > limit {
					heading += ", which you can read whole at " + path
				}
				text, err := t.host.Shelf.Read(t.id, attached.ID)
				return enclosed(heading, string(text), err, limit)
			})
		}
	}
	return enclosures
}

func (t *turn) mentionsIn(ctx context.Context, text string) (enclosures []enclosure) {
	var names []string
	for _, match := range mentionPattern().FindAllStringSubmatch(text, 10*maxMentions) {
		typed := match[1] + match[2]
		bare := strings.TrimRight(linePattern().ReplaceAllString(typed, ""), ".,;:!?)")
		switch {
		case bare == "diff" && match[1] == "":
			enclosures = []enclosure{t.uncommitted}
		case t.exists(typed):
			names = append(names, typed)
		case t.exists(bare):
			names = append(names, bare)
		}
	}
	if !t.target.Model.Tools {
		names = append(names, mentioned(text, t.projectFiles(ctx))...)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if len(enclosures) < maxMentions {
			enclosures = append(enclosures, func(ctx context.Context, limit int) conversation.Result { return t.mentionedFile(ctx, name, limit) })
		}
	}
	return enclosures
}

var linePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`:\d+(-\d+)?\W*$`) })

func (t *turn) exists(name string) bool {
	path, err := t.workspace.Resolve(name)
	if err == nil {
		_, err = os.Stat(path.Abs)
	}
	return err == nil && name != ""
}

func (t *turn) uncommitted(ctx context.Context, limit int) conversation.Result {
	patch, err := git.Patch(ctx, t.workspace, limit)
	if err == nil && patch == "" {
		patch = "There are none."
	}
	return enclosed("The user attached the project's uncommitted changes", patch, err, limit)
}

// mentionedFile reads as the model would, but never what needs consent: a name in a message is not that.
func (t *turn) mentionedFile(ctx context.Context, name string, limit int) (result conversation.Result) {
	heading := "The user mentioned " + name
	args, err := json.Marshal(map[string]string{"path": name})
	var action tool.Action
	if err == nil {
		action, err = tool.Read().Prepare(t.toolEnv(min(limit, largestResult)), args)
	}
	if err == nil && t.checkPath(action.Path, tool.Reads, consents{}) != nil {
		return conversation.Result{Output: heading + ", which is not attached: it is secret or outside the project, and reading it asks first."}
	}
	if err == nil {
		result, err = action.Do(ctx)
	}
	result.Output = enclosed(heading, result.Output, err, limit).Output
	return result
}

func enclosed(heading, text string, err error, limit int) conversation.Result {
	switch {
	case err != nil:
		return conversation.Result{Output: fmt.Sprintf("%s, but that cannot be read: %v", heading, err)}
	case len(text) > limit:
		return conversation.Result{Output: heading + ". It is too long to give whole, and begins:\n" + workspace.Clip(text, limit)}
	}
	return conversation.Result{Output: heading + ":\n" + text}
}

// image loads one for a request, once in a turn. It gives nil if the model cannot see, or the file has gone.
func (t *turn) image(attached conversation.Attachment) []byte {
	if _, loaded := t.images[attached.ID]; !loaded && t.target.Model.Images {
		t.images[attached.ID], _ = t.host.Shelf.Read(t.id, attached.ID)
	}
	return t.images[attached.ID]
}
