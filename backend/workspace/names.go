package workspace

import (
	"context"
	"iter"

	"kosmo/backend/workspace/ignore"
)

// Names yields the Path.Name of each file and folder that is not ignored, a level
// at a time from the top. A folder's ends in a slash. It enters no link and no .git.
func (w *Workspace) Names(ctx context.Context) iter.Seq[string] {
	type pending struct {
		path  string
		rules *ignore.Rules
	}
	return func(yield func(string) bool) {
		root := folderPath(w.root)
		for queue := []pending{{root, w.inherited(w.at(w.root))}}; len(queue) > 0 && ctx.Err() == nil; queue = queue[1:] {
			f := list(queue[0].path, queue[0].rules)
			for _, e := range f.entries {
				if e.ignored {
					continue
				}
				if !yield(e.path[len(root):]) {
					return
				}
				if e.mode.IsDir() {
					queue = append(queue, pending{e.path, f.rules})
				}
			}
		}
	}
}

// Repository gives the top folder of the git repository that the project is in.
func (w *Workspace) Repository() (top string, ok bool) { return repository(w.root) }
