package permission

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// readers change no file, so they may look into .git.
	readers = "ls cat head tail wc grep egrep fgrep rg ag fd find tree stat file du diff test [ echo printf"

	// matchers take patterns and text, which often start with a slash without being paths.
	matchers = "grep egrep fgrep rg ag sed echo printf tr cut jq"
)

// textOptions lists the options whose value is text or an exclusion, and so names no file to open.
var textOptions = map[string]string{
	"git":  "-m -am -qm -sm --message --grep --author --format --pretty",
	"gh":   "--title --body --notes --search --jq",
	"grep": "--exclude --exclude-dir",
	"cut":  "-d",
	"go":   "-run -bench -skip",
}

// withoutText drops the options that only carry text, with their values.
func withoutText(name string, args []word) (rest []word) {
	table := textOptions[name]
	if name == "git" && !mentions(args, "commit tag merge stash notes log show") {
		table = "" // elsewhere -m takes no value
	}
	for i := 0; i < len(args); i++ {
		option, _, attached := strings.Cut(args[i].value, "=")
		switch {
		case !listed(table, option) || !args[i].plain():
			rest = append(rest, args[i])
		case !attached && i+1 < len(args) && args[i+1].plain() && !isOption(args[i+1]) &&
			(name != "git" || !mentions(args[:i], "log show diff rm mv") || listed("--grep --author", option)):
			i++
		}
	}
	return rest
}

// reach is what a command's words may lead to.
type reach struct {
	guarded bool // a secret file, a path outside the project, git's own files, or a place not yet known
	climbs  bool // a path with .. in it
	option  bool // a file that a glob turns into an option
}

func (r reach) and(s reach) reach {
	return reach{r.guarded || s.guarded, r.climbs || s.climbs, r.option || s.option}
}

// reach looks at every path that a program's arguments may name.
func (a *analysis) reach(name string, args []word, in scope) (r reach) {
	for _, w := range withoutText(name, args) {
		r.guarded = r.guarded || w.unknown || w.counts && !listed("echo printf exit test [", name)
		for _, dir := range in.dirs {
			values := []string{w.value}
			if w.pattern {
				matches, complete := a.glob(dir, w.value)
				r.guarded = r.guarded || !complete
				r.option = r.option || slices.ContainsFunc(matches, func(m string) bool { return m[0] == '-' })
				values = append(values, matches...)
			}
			for _, value := range values {
				for _, path := range pathsIn(value) {
					r.climbs = r.climbs || hasDotDot(path)
					r.guarded = r.guarded || a.guardedPath(name, dir, path)
				}
			}
		}
	}
	return r
}

// pathsIn returns a word, and the paths that may be inside it: --file=PATH,
// -fPATH, @PATH, REVISION:PATH, file://PATH and lists of them.
func pathsIn(value string) []string {
	const maxPath, maxCluster = 4096, 8
	if len(value) > maxPath {
		value = value[:maxPath]
	}
	paths := []string{value}
	if len(value) > 2 && value[0] == '-' && value[1] != '-' {
		for i := 2; i < min(len(value), maxCluster) && isLetter(value[i-1]); i++ {
			paths = append(paths, value[i:])
		}
	}
	if before, address, ok := strings.Cut(value, "://"); ok {
		if local := strings.HasSuffix(strings.ToLower(before), "file") || strings.HasPrefix(address, "/"); !local {
			value = before
		}
	}
	if _, attached, ok := strings.Cut(value, "="); ok {
		paths = append(paths, attached)
	}
	if !strings.ContainsAny(value, " \n") {
		paths = append(paths, strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune("=:,@<", r) })...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func isLetter(c byte) bool { return 'a' <= c|' ' && c|' ' <= 'z' }

func (a *analysis) guardedPath(name, dir, path string) bool {
	if path == "" || listed(streams, path) {
		return false
	}
	abs := resolve(dir, path)
	if abs == unknownDir {
		return true
	}
	if !hasDotDot(path) && isText(name, path, abs) {
		return false
	}
	return a.Guarded(abs) || !listed(readers, name) && a.inGit(abs)
}

// isText reports whether a word that looks like a path is prose or a pattern.
func isText(name, path, abs string) bool {
	missing := func(path string) bool {
		_, err := os.Lstat(path)
		return err != nil
	}
	switch {
	case strings.HasPrefix(path, "/") && listed(matchers, name):
		top, _, _ := strings.Cut(strings.TrimLeft(path, "/"), "/")
		return top != "" && missing("/"+top)
	case isAbsolute(path) || path[0] == '~':
		return false
	}
	first, _, _ := strings.Cut(path, "/")
	return strings.ContainsAny(first, " \n") && missing(strings.TrimSuffix(abs, filepath.FromSlash(path[len(first):])))
}

func (a *analysis) guardedDir(dir string) bool {
	return dir == unknownDir || dir != a.Root && (a.Guarded(dir) || a.inGit(dir))
}

func (a *analysis) inGit(abs string) bool {
	return slices.Contains(strings.Split(strings.ToLower(a.fromRoot(abs)), "/"), ".git")
}

func hasDotDot(path string) bool {
	return slices.Contains(strings.Split(filepath.ToSlash(path), "/"), "..")
}

// isAbsolute also knows Git Bash's /c/Users.
func isAbsolute(path string) bool { return strings.HasPrefix(path, "/") || filepath.IsAbs(path) }

// resolve makes a path absolute as the system does, for which .. after a symlink
// is the parent of its target. Many programs expand ~ themselves, so it always counts.
func resolve(dir, path string) string {
	path = filepath.ToSlash(path)
	switch {
	case path == "~" || strings.HasPrefix(path, "~/"):
		dir, _ = os.UserHomeDir() // with none, the place is unknown
		path = path[1:]
	case isAbsolute(path):
		volume := filepath.VolumeName(path)
		dir, path = volume+string(filepath.Separator), path[len(volume):]
	}
	if dir == unknownDir {
		return unknownDir
	}
	if !hasDotDot(path) {
		return filepath.Join(dir, path)
	}
	for name := range strings.SplitSeq(path, "/") {
		if name == ".." {
			if target, err := filepath.EvalSymlinks(dir); err == nil && !sameFile(filepath.Dir(target), filepath.Dir(dir)) {
				dir = target
			}
		}
		dir = filepath.Join(dir, name)
	}
	return dir
}
