package workspace

import (
	"fmt"
	"hash/fnv"
	"path/filepath"
	"strings"

	"kosmo/backend/workspace/ignore"
)

// Filter is the ignore rules in force at some place. Its paths are absolute and
// slash-separated, and a folder's ends in a slash. The zero Filter ignores nothing.
type Filter struct {
	Sum   uint64 // the same for the same rules, in any process
	rules *ignore.Rules
}

// Enter adds the rules of the folder at path, given a way to tell what it holds.
func (f Filter) Enter(path string, holds func(name string) bool) Filter {
	if holds(".git") {
		f = repositoryRules(path)
	}
	if holds(".gitignore") {
		f = f.with(path, gitFile(path, ".gitignore"))
	}
	return f
}

// Ignores reports whether path, given without a final slash, is ignored.
func (f Filter) Ignores(path string, isFolder bool) bool { return f.rules.Ignore(path, isFolder) }

func (f Filter) with(dir, text string) Filter {
	sum := fnv.New64a()
	_, _ = fmt.Fprint(sum, f.Sum, dir, text)
	return Filter{sum.Sum64(), f.rules.With(dir, text)}
}

// Filter gives the rules that dir takes from the folders above it, up to the
// top of its repository or else of the project. Searching in an ignored folder
// is deliberate, so the rules that hide it are dropped.
func (w *Workspace) Filter(dir Path) Filter {
	top, ok := repository(dir.Abs)
	if !ok && dir.Outside {
		return Filter{}
	}
	if !ok {
		top = w.root
	}
	path := folderPath(top)
	rules := repositoryRules(path)
	for part := range strings.FieldsFuncSeq(strings.TrimPrefix(folderPath(dir.Abs), path), func(r rune) bool { return r == '/' }) {
		if rules = rules.with(path, gitFile(path, ".gitignore")); rules.Ignores(path+part, true) {
			rules = Filter{}
		}
		path += part + "/"
	}
	return rules
}

// repositoryRules starts the rules afresh, as those of an outer repository do not reach in.
func repositoryRules(top string) Filter { return Filter{}.with(top, excludes(filepath.Clean(top))) }
