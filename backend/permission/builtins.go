package permission

import (
	"slices"
	"strings"

	"kosmo/backend/conversation"
)

const (
	// specialBuiltins keep the assignments before them, in a POSIX shell.
	specialBuiltins = ": . break continue eval exec export readonly set shift times trap unset"

	// redefiningBuiltins run text later, or give names new meanings. The
	// declarations are here for when they are spelled so as not to parse as such.
	redefiningBuiltins = `alias trap enable hash bind complete compgen fc history mapfile readarray getopts
		declare typeset local export readonly let coproc`

	// usualShellOptions change only when the shell stops and what it prints.
	usualShellOptions = "pipefail errexit nounset xtrace verbose errtrace noclobber"
	usualShellFlags   = "euxvEC"
)

// builtin judges the builtins that change the shell, and reports whether args is one.
func (a *analysis) builtin(c call, args []word, in scope) (flow, bool) {
	name, rest := args[0].value, args[1:]
	t, out := traits{family: 1}, either(in)
	switch name {
	case "cd", "pushd", "popd":
		return a.changeDir(c, args, in.taintedIf(c.steered)), true
	case "eval":
		return a.eval(c, args, in), true
	case "source", ".":
		a.stateful, t = true, scriptTraits(rest)
	case "exit":
		if len(rest) == 0 || len(rest) == 1 && isNumber(rest[0].value) && !rest[0].splits {
			out = flow{}
		}
	case "break", "continue":
		a.jumps = a.jumps.or(in)
	case "set", "shopt":
		if left, _ := shellOptions(rest, usualShellFlags); len(left) > 0 || name == "shopt" {
			a.stateful, t.narrow, out = true, true, either(in.taintedIf(true))
		}
	case "read", "unset", "printf", "wait":
		for _, variable := range assignedBy(name, rest) {
			if !variable.plain() {
				t.caution = conversation.Dynamic
			} else if a.assign(variable.value, word{unknown: true}, false) {
				t.narrow, out = true, either(in.taintedIf(true))
			}
		}
	case "test", "[":
		t.caution = when(testsVariable(rest), conversation.Dynamic)
	case "jobs":
		t.caution = when(hasOption(rest, "-x") || slices.ContainsFunc(rest, isUnknown), conversation.Dynamic)
	default:
		if !listed(redefiningBuiltins, name) {
			return out, false
		}
		t.caution = conversation.Dynamic
	}
	a.add(c, args, in, t)
	return out, true
}

func when(condition bool, why conversation.Caution) conversation.Caution {
	if condition {
		return why
	}
	return ""
}

func (a *analysis) eval(c call, args []word, in scope) flow {
	values := make([]string, 0, len(args))
	for _, w := range args[1:] {
		if !w.plain() || w.text != quote(w.value) || len(values) == 0 && strings.HasPrefix(w.value, "-") {
			a.add(c, args, in, traits{caution: conversation.Dynamic})
			return either(in)
		}
		values = append(values, w.value)
	}
	a.addRedirects(c)
	a.stateful = true
	return a.script(strings.Join(values, " "), a.dialect, in.taintedIf(c.steered)).or(flow{failed: in})
}

// assignedBy picks the words that may name a variable for a builtin to set.
func assignedBy(name string, args []word) []word {
	unreadable := []word{{unknown: true}}
	switch name {
	case "printf", "wait":
		option := map[string]string{"printf": "-v", "wait": "-p"}[name]
		if name == "printf" {
			args = args[:min(1, len(args))]
		}
		if hasOption(args, option) || slices.ContainsFunc(args, func(w word) bool { return !w.plain() }) {
			return unreadable
		}
		return nil
	default:
		_, operands, ok := parseOptions(args, "-r -s -v -f", "-d -n -N -p -t -u")
		if !ok {
			return unreadable
		}
		return operands
	}
}

// testsVariable reports whether test may be given -v, which evaluates a subscript.
func testsVariable(args []word) bool {
	for i, w := range args {
		if w.splits && !w.pattern {
			return true
		}
		if (!w.plain() || w.value == "-v") && i+1 < len(args) && (!args[i+1].plain() || strings.Contains(args[i+1].value, "[")) {
			return true
		}
	}
	return false
}

// shellOptions skips the usual options of set, or of a shell, and returns their letters too.
func shellOptions(args []word, letters string) (rest []word, seen string) {
	for len(args) > 0 && args[0].plain() && len(args[0].value) > 1 && strings.IndexAny(args[0].value, "-+") == 0 {
		flags, named := strings.CutSuffix(args[0].value[1:], "o")
		if strings.Trim(flags, letters) != "" || named && (len(args) < 2 || !args[1].plain() || !listed(usualShellOptions, args[1].value)) {
			break
		}
		if seen, args = seen+flags, args[1:]; named {
			args = args[1:]
		}
	}
	return args, seen
}
