package tool

import (
	"context"
	"fmt"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// search is the action of running q. show puts matches on the page, and says how many fitted.
func search(env Env, q conversation.Query, show func(*page, workspace.Found) int) (Action, error) {
	p, err := env.Workspace.Resolve(q.Path)
	if q.Path = p.Name; q.Path == "." {
		q.Path = ""
	}
	return Action{Path: &p, Do: func(ctx context.Context) (conversation.Result, error) {
		found, err := env.Workspace.Search(ctx, q)
		if err != nil {
			return conversation.Result{}, err
		}
		omissions := omitted("Secret files passed over, which need the user's consent to read", found.Secrets) +
			omitted(fmt.Sprintf("Not searched, being unreadable or over %d MB", workspace.MaxFileBytes>>20), found.Unread)
		out := newPage(env.Limit - len(omissions))
		if shown := show(out, found); shown < found.Matches || found.Stopped {
			out.note("The first %d of %s. Narrow the search to see the rest.", shown, total(q, found))
		}
		return conversation.Result{
			Output: out.String() + omissions,
			Search: &conversation.Search{Query: q, Matches: found.Matches, Hash: found.Hash()},
		}, nil
	}}, err
}

func total(q conversation.Query, found workspace.Found) string {
	switch {
	case found.Stopped:
		return fmt.Sprintf("more than %d matches", found.Matches)
	case q.Pattern == "":
		return count(found.Matches, "file")
	}
	return count(found.Matches, "line") + " in " + count(len(found.Files), "file")
}

// omitted is a note, on a line of its own, that names the first few of the files left out.
func omitted(why string, names []string) string {
	const most, room = 5, 300
	if len(names) == 0 {
		return ""
	}
	list := workspace.Clip(valid(strings.Join(names[:min(most, len(names))], ", ")), room)
	if len(names) > most {
		list += fmt.Sprintf(" and %d more", len(names)-most)
	}
	return "\n[" + why + ": " + list + "]"
}
