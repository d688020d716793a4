package permission

import (
	"os"
	"path"
	"strings"
)

// maxEntries bounds the directory entries that one line's globs may read.
const maxEntries = 20_000

// glob returns at least the paths that bash would expand a pattern to, and
// whether it could look everywhere.
func (a *analysis) glob(dir, pattern string) (matches []string, complete bool) {
	matches = []string{""}
	for segment := range strings.SplitAfterSeq(pattern, "/") {
		name := strings.TrimSuffix(segment, "/")
		var next []string
		for _, folder := range matches {
			if !strings.ContainsAny(name, "*?[") {
				next = append(next, folder+segment)
				continue
			}
			abs := resolve(dir, folder)
			if abs == unknownDir || a.entries > maxEntries {
				return nil, false
			}
			for _, found := range a.matchesIn(abs, name) {
				next = append(next, folder+found+segment[len(name):])
			}
		}
		matches = next
	}
	return matches, a.entries <= maxEntries
}

func (a *analysis) matchesIn(folder, pattern string) (matches []string) {
	names := []string{".."} // which .* matches before bash 5.2
	if file, err := os.Open(folder + "/."); err == nil {
		entries, _ := file.Readdirnames(maxEntries + 1) // bash skips what it cannot read, too
		_ = file.Close()
		names = append(names, entries...)
	}
	a.entries += len(names)
	wide := widen(pattern)
	for _, name := range names {
		if matched, _ := path.Match(wide, name); matched && (name[0] != '.' || pattern[0] == '.') {
			matches = append(matches, name)
		}
	}
	return matches
}

// widen replaces with * what matches differently from one locale to the next.
func widen(pattern string) string {
	if open, end := strings.Index(pattern, "["), strings.LastIndex(pattern, "]"); 0 <= open && open < end {
		pattern = pattern[:open] + "*" + pattern[end+1:]
	}
	return strings.NewReplacer("?", "*", "[", "*", `\`, "*").Replace(pattern)
}
