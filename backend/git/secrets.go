package git

import (
	"context"
	"slices"
	"strings"

	"kosmo/backend/workspace"
)

// secretTexts is the lines, in HEAD, of each secret file that has changed or gone.
// Git sees a rename only once it is staged, so until then the content must show it.
type secretTexts []map[string]bool

// lostSecrets looks through the whole repository, since a file can be moved into the project.
func (r *repository) lostSecrets(ctx context.Context, changes []*change) (secrets secretTexts, err error) {
	if r.prefix != "" && len(changes) > 0 {
		elsewhere, err := r.status(ctx, "--untracked-files=no", "--no-renames")
		if err != nil {
			return nil, err
		}
		for _, c := range elsewhere {
			c.Secret = workspace.IsSecret(c.Path)
		}
		changes = slices.Concat(changes, elsewhere)
	}
	lost := slices.DeleteFunc(slices.Clone(changes), func(c *change) bool { return !c.Secret || c.Omitted != "" })
	blobs, err := r.blobs(ctx, blobIDs(lost))
	for _, b := range blobs {
		if content, _ := decode(b.data); strings.TrimSpace(content) != "" {
			secrets = append(secrets, telling(content))
		}
	}
	return secrets, err
}

// movedInto reports whether a file has gained half of a secret's lines, as a rename would by git's measure.
func (s secretTexts) movedInto(before, after string) bool {
	if len(s) == 0 {
		return false
	}
	had, has := telling(before), telling(after)
	return slices.ContainsFunc(s, func(secret map[string]bool) bool {
		gained := 0
		for line := range secret {
			if has[line] && !had[line] {
				gained++
			}
		}
		return gained > 0 && 2*gained >= len(secret)
	})
}

// telling gives the lines of a text that are more than brackets and white space.
func telling(content string) map[string]bool {
	set := map[string]bool{}
	for line := range strings.Lines(content) {
		if line = strings.Trim(line, " \t\n{}[],"); line != "" {
			set[line] = true
		}
	}
	return set
}
