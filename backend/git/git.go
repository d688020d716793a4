// Package git reads a project's uncommitted changes. It asks the git program only
// which files changed and what HEAD holds, and compares the texts itself. Nothing that
// the repository configures is run, and no file of the repository is written.
package git

import (
	"context"
	"slices"
	"time"

	"kosmo/backend/conversation"
	"kosmo/backend/problem"
	"kosmo/backend/workspace"
)

// Why the changes cannot be read.
const (
	NotARepository problem.Code = "git.notARepository"
	NoGit          problem.Code = "git.noGit"
	Failed         problem.Code = "git.failed"
	TooMany        problem.Code = "git.tooMany"
	TooSlow        problem.Code = "git.tooSlow"
)

const (
	maxTime      = 30 * time.Second
	maxListBytes = 8 << 20  // of git's list of changes
	maxCompared  = 2000     // files
	maxFileBytes = 4 << 20  // of one version of a file
	maxSideBytes = 32 << 20 // of all the old versions, and of all the new
)

// File is a file that differs from HEAD, whether or not the change is staged.
type File struct {
	Path    string   `json:"path"` // from the project's root, with slashes
	Status  Status   `json:"status"`
	From    string   `json:"from,omitempty"` // the path before a rename
	Added   int      `json:"added"`
	Removed int      `json:"removed"`
	Binary  bool     `json:"binary,omitempty"`
	Secret  bool     `json:"secret,omitempty"`
	Omitted Omission `json:"omitted,omitempty"`
}

// Status is what happened to a file.
type Status string

// The statuses.
const (
	Added      Status = "added"
	Modified   Status = "modified"
	Deleted    Status = "deleted"
	Renamed    Status = "renamed"
	Untracked  Status = "untracked"
	Conflicted Status = "conflicted"
)

// Omission is why a file that is neither secret nor binary has no diff.
type Omission string

// The omissions.
const (
	Link       Omission = "link"       // a symbolic link, which is never followed
	Repository Omission = "repository" // a submodule, or a repository in an untracked folder
	Large      Omission = "large"      // over 4 MB, or kept in Git LFS
	Excess     Omission = "excess"     // too much else has changed; Diff still gives it
	Unreadable Omission = "unreadable"
)

// Uncommitted lists the changed files within the project, in the order of their paths.
func Uncommitted(ctx context.Context, w *workspace.Workspace) ([]File, error) {
	changes, err := read(ctx, w, func(*change) bool { return true })
	files := make([]File, len(changes))
	for i, c := range changes {
		files[i] = c.File
	}
	return files, err
}

// Diff gives the change to the file with this File.Path. It is empty if the file
// has not changed, or is secret, binary or omitted. Line endings make no difference.
func Diff(ctx context.Context, w *workspace.Workspace, path string) (conversation.Diff, error) {
	changes, err := read(ctx, w, func(c *change) bool { return c.Path == path })
	if len(changes) == 0 {
		return conversation.Diff{}, err
	}
	return changes[0].diff, nil
}

// read gives the changes that are wanted, compared.
func read(ctx context.Context, w *workspace.Workspace, wanted func(*change) bool) ([]*change, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, maxTime, TooSlow)
	defer cancel()
	r, err := open(ctx, w)
	if err != nil {
		return nil, err
	}
	changes, err := r.changes(ctx)
	if err != nil {
		return nil, err
	}
	secrets, err := r.lostSecrets(ctx, changes)
	if err != nil {
		return nil, err
	}
	changes = slices.DeleteFunc(changes, func(c *change) bool { return !wanted(c) })
	if err := r.compare(ctx, changes, secrets); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(changes, func(c *change) bool { return c.undone }), nil
}
