package permission

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	unknownDir = ""
	maxDirs    = 8
)

// scope is what earlier commands have done to the shell that runs the next.
type scope struct {
	dirs     []string // every folder that it may be in; none if it cannot get here
	previous []string // likewise, where cd - leads
	tainted  bool     // a variable or an option may have changed what names mean
}

func (s scope) or(t scope) scope {
	return scope{union(s.dirs, t.dirs), union(s.previous, t.previous), s.tainted || t.tainted}
}

func union(a, b []string) []string {
	if len(b) == 0 || slices.Equal(a, b) {
		return a
	}
	dirs := slices.Concat(a, b)
	slices.Sort(dirs)
	if dirs = slices.Compact(dirs); len(dirs) > maxDirs || slices.Contains(dirs, unknownDir) {
		return []string{unknownDir}
	}
	return dirs
}

func (s scope) equal(t scope) bool {
	return s.tainted == t.tainted && slices.Equal(s.dirs, t.dirs) && slices.Equal(s.previous, t.previous)
}

func (s scope) lost() scope { return scope{[]string{unknownDir}, []string{unknownDir}, s.tainted} }

func (s scope) taintedIf(tainted bool) scope { return scope{s.dirs, s.previous, s.tainted || tainted} }

// flow is the scope after a command, for each way that it can end.
type flow struct{ ok, failed scope }

func either(s scope) flow { return flow{s, s} }

func (f flow) any() scope { return f.ok.or(f.failed) }

func (f flow) or(g flow) flow { return flow{f.ok.or(g.ok), f.failed.or(g.failed)} }

// changeDir follows a cd. Within the project it needs no grant.
func (a *analysis) changeDir(c call, args []word, in scope) flow {
	operands := args[1:]
	if len(operands) == 2 && listed("-- -L -P", operands[0].value) {
		operands = operands[1:]
	}
	out := flow{in.lost(), in}
	switch {
	case len(operands) != 1 || !operands[0].plain() || in.tainted || args[0].value == "popd":
	case operands[0].value == "-":
		if out.ok = (scope{dirs: in.previous, previous: in.dirs}); !a.moved {
			out.failed = out.ok
		}
	case strings.HasPrefix(operands[0].value, "~") && !operands[0].home: // a folder named ~
	case strings.IndexAny(operands[0].value, "-+") != 0:
		out = a.moveTo(operands[0].value, in)
	}
	within := !slices.ContainsFunc(out.ok.dirs, a.guardedDir)
	a.add(c, args, in, traits{narrow: true, incident: within && !c.narrow})
	return out
}

func (a *analysis) moveTo(target string, in scope) (out flow) {
	for _, dir := range in.dirs {
		path := resolve(dir, target)
		if hasDotDot(target) && !sameFile(path, lexical(dir, target)) {
			path = unknownDir // bash takes .. after a symlink either way
		}
		out.ok = out.ok.or(scope{dirs: []string{path}, previous: []string{dir}})
		if _, err := os.Stat(path + "/."); err != nil || path == unknownDir || a.moved {
			out.failed = out.failed.or(scope{dirs: []string{dir}, previous: in.previous})
		}
	}
	return out
}

func lexical(dir, path string) string {
	if isAbsolute(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func sameFile(a, b string) bool {
	infoA, _ := os.Stat(a) // nil is the same as nothing
	infoB, _ := os.Stat(b)
	return a == b || os.SameFile(infoA, infoB)
}
