package permission

import (
	"os"
	"slices"
	"strings"

	"kosmo/backend/conversation"
)

// gitCommands are git's own, and its usual extensions. Any other word may be an alias for anything.
const gitCommands = `add am annotate apply archive bisect blame branch bundle cat-file check-attr check-ignore check-ref-format
	checkout checkout-index cherry cherry-pick clean clone commit commit-tree config count-objects describe diff diff-files
	diff-index diff-tree difftool fast-export fetch for-each-ref format-patch fsck gc grep hash-object help init
	interpret-trailers lfs log ls-files ls-remote ls-tree merge merge-base merge-file merge-tree mergetool mv name-rev notes
	pull push range-diff read-tree rebase reflog remote repack replace rerere reset rev-list rev-parse revert rm shortlog show
	show-branch show-ref sparse-checkout stash status submodule subtree switch symbolic-ref tag update-index update-ref var
	verify-commit verify-tag version whatchanged worktree write-tree`

// gitDiscarding commands always discard work.
const gitDiscarding = "restore prune filter-branch filter-repo"

// gitTriggers lists what makes the other commands discard work.
var gitTriggers = map[string]string{
	"branch":         "-D -M -C -f --force",
	"checkout":       "-- -f --force -B -p --patch -m --merge --ours --theirs --conflict --pathspec-from-file",
	"checkout-index": "-f --force",
	"gc":             "--prune",
	"mv":             "-f --force",
	"push":           "-f --force --force-with-lease --force-if-includes -d --delete --mirror --prune",
	"read-tree":      "--reset -u",
	"reflog":         "expire delete drop",
	"reset":          "--hard --merge",
	"rm":             "-f --force",
	"submodule":      "-f --force",
	"switch":         "-f --force --discard-changes -C --force-create",
	"tag":            "-d --delete -f --force",
	"update-ref":     "-d --stdin",
	"worktree":       "-f --force",
}

// gitCaution says why git with these words, which start at its command, is never remembered.
func gitCaution(args []word, dirs []string) conversation.Caution {
	if len(args) == 0 || len(args) == 1 && listed("--version -v --help -h", args[0].value) {
		return ""
	}
	command, rest := args[0].value, args[1:]
	switch {
	case listed(gitDiscarding, command),
		command == "clean" && !isDryRun(rest),
		command == "push" && slices.ContainsFunc(rest, func(w word) bool { return strings.IndexAny(w.value, "+:") == 0 }),
		command == "stash" && len(rest) > 0 && listed("drop clear", rest[0].value),
		command == "checkout" && checksOutFiles(rest, dirs),
		command == "rm" && hasOption(rest, "-r") && (!mentions(rest, "--cached") || mentions(rest, "--")):
		return conversation.DiscardsWork
	case !args[0].plain() || !listed(gitCommands, command), command == "stash" && len(rest) > 0 && !rest[0].plain():
		return conversation.Dynamic
	case command == "config":
		return when(hasOption(rest, "--global --system") && !readsConfig(rest), conversation.SystemChange)
	}
	if table, ok := gitTriggers[command]; ok {
		return trigger{conversation.DiscardsWork, table}.judge(withoutText("git", rest))
	}
	return ""
}

func isDryRun(args []word) bool {
	options, rest, ok := parseOptions(args, "-n --dry-run -d -x -X -f --force -q", "")
	return ok && !slices.ContainsFunc(rest, func(w word) bool { return isOption(w) || w.unknown }) &&
		slices.ContainsFunc(options, func(o option) bool { return o.name == "-n" || o.name == "--dry-run" })
}

// checksOutFiles tells a checkout that overwrites files from one that changes branch.
func checksOutFiles(args []word, dirs []string) bool {
	if mentions(args, "-b --orphan") { // git refuses paths with these
		return false
	}
	names := operands(args)
	return len(names) > 1 || slices.ContainsFunc(names, func(w word) bool {
		return strings.ContainsAny(w.value, `*?[:\`) || slices.ContainsFunc(dirs, func(dir string) bool {
			_, err := os.Lstat(resolve(dir, w.value))
			return err == nil || dir == unknownDir
		})
	})
}

func readsConfig(args []word) bool {
	options, rest, ok := parseOptions(args, "--get --get-all --get-regexp --list -l --global --system --local --show-origin", "")
	asks := slices.ContainsFunc(options, func(o option) bool { return startsWithAny(o.name, "--get --list -l") })
	return ok && (asks || len(rest) == 1 && strings.Contains(rest[0].value, ".") || len(rest) > 0 && listed("get list", rest[0].value))
}

// gitDirs returns where git works, after each -C.
func gitDirs(options []option, dirs []string) []string {
	dirs = slices.Clone(dirs)
	for _, o := range options {
		for i := range dirs {
			switch o.name {
			case "-C":
				dirs[i] = resolve(dirs[i], o.value.value)
			case "--work-tree":
				dirs[i] = unknownDir
			}
		}
	}
	return dirs
}
