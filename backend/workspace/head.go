package workspace

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"kosmo/backend/workspace/disk"
)

// Head is where git's HEAD was at some moment. Outside a repository it is the zero value.
type Head struct {
	commit  string
	logSize int64
}

// Head reads git's own files, and runs nothing.
func (w *Workspace) Head() (head Head) {
	top, ok := repository(w.root)
	if !ok {
		return head
	}
	dir := gitDir(top)
	if info, err := os.Stat(filepath.Join(dir, "logs", "HEAD")); err == nil {
		head.logSize = info.Size()
	}
	head.commit = strings.TrimSpace(gitFile(dir, "HEAD"))
	if ref, ok := strings.CutPrefix(head.commit, "ref: "); ok {
		head.commit = resolveRef(pointedAt(dir, gitFile(dir, "commondir")), ref)
	}
	return head
}

func resolveRef(dir, ref string) string {
	if commit := strings.TrimSpace(gitFile(dir, ref)); commit != "" {
		return commit
	}
	if ref == "refs/heads/.invalid" { // refs are in a reftable, whose list changes with every move
		return gitFile(dir, "reftable/tables.list")
	}
	for line := range strings.Lines(gitFile(dir, "packed-refs")) {
		if commit, ok := strings.CutSuffix(strings.TrimSpace(line), " "+ref); ok {
			return commit
		}
	}
	return ""
}

// HeadMoved reports whether HEAD names another commit now, and whether git's log shows new commits as the only cause.
func (w *Workspace) HeadMoved(since Head) (moved, byCommits bool) {
	if w.Head().commit == since.commit {
		return false, false
	}
	top, _ := repository(w.root)
	log, _, err := disk.Open(filepath.Join(gitDir(top), "logs", "HEAD"))
	if err != nil {
		return true, false
	}
	defer func() { _ = log.Close() }()
	entries, _ := io.ReadAll(io.NewSectionReader(log, since.logSize, maxGitFile)) // what is unread explains nothing
	for entry := range strings.Lines(string(entries)) {
		commits, action, _ := strings.Cut(entry, "\t")
		if ids := strings.Fields(commits); len(ids) < 2 || ids[0] == ids[1] {
			continue
		}
		if byCommits = strings.HasPrefix(action, "commit"); !byCommits {
			break
		}
	}
	return true, byCommits
}
