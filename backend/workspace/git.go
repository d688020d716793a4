package workspace

import (
	"os"
	"path/filepath"
	"strings"

	"kosmo/backend/workspace/disk"
)

const maxGitFile = 1 << 20

// Branch is the project's git branch, or empty if it is on none.
func (w *Workspace) Branch() string {
	top, ok := repository(w.root)
	if !ok {
		return ""
	}
	branch, ok := strings.CutPrefix(gitFile(gitDir(top), "HEAD"), "ref: refs/heads/")
	branch = strings.TrimSpace(branch)
	if !ok || len(branch) > maxPathBytes || strings.ContainsAny(branch, " \n") || branch == ".invalid" { // a reftable's HEAD says so
		return ""
	}
	return branch
}

// repository finds the nearest folder, from dir up, that holds a .git.
func repository(dir string) (string, bool) {
	for {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir, true
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", false
		}
		dir = parent
	}
}

// gitDir is top's .git or, in a worktree or submodule, the folder that it points to.
func gitDir(top string) string {
	target, ok := strings.CutPrefix(gitFile(top, ".git"), "gitdir:")
	if !ok {
		target = ".git"
	}
	return pointedAt(top, target)
}

// excludes is the text of a repository's info/exclude, which its worktrees share.
func excludes(top string) string {
	dir := gitDir(top)
	return gitFile(pointedAt(dir, gitFile(dir, "commondir")), "info/exclude")
}

func pointedAt(dir, target string) string {
	if target = strings.TrimSpace(target); target != "" {
		if path, err := follow(dir, target); err == nil {
			return path
		}
	}
	return dir
}

// gitFile reads one of git's small files. Like git, it takes an unreadable one as empty.
func gitFile(dir, name string) string {
	data, _ := disk.Head(filepath.Join(dir, name), maxGitFile)
	return string(data)
}
