package permission

import (
	"cmp"
	"os"
	"slices"
	"strings"

	"kosmo/backend/conversation"
)

// study looks a program and its arguments up in the tables.
func (a *analysis) study(c call, args []word, in scope) traits {
	name := programName(args[0].value)
	var t traits
	if s, ok := suites[name]; ok {
		t = a.subcommand(c, s, args, in)
	} else if s, ok := runners[name]; ok {
		t = a.runner(c, s, args[:1], args[1:], in)
	} else if options, ok := interpreters[strings.TrimRight(name, "0123456789.")]; ok {
		t = a.interpreter(c, options, args, in)
	} else if listed(launchers, name) {
		t.caution = cmp.Or(a.probe(args[1:], in), when(slices.ContainsFunc(args, isUnknown), conversation.Dynamic))
		t.contextual = listed("parallel entr", name) // their input is part of the command
	} else if !listed(inlineCode, name) {
		if t.family = 1; !listed(plainPrograms, name) && len(args) > 1 && looksLikeSubcommand(args[1], in) {
			t.family = 2
		}
	}
	t.caution = cmp.Or(cautionOf(name, args[1:]), t.caution)
	a.steering(&t, args, in)
	return t
}

func runsCode(name string) bool {
	_, interprets := interpreters[name]
	return interprets || listed(shells, name) || listed("npx rimraf sudo", name)
}

func looksLikeSubcommand(w word, in scope) bool {
	if !w.plain() || isOption(w) || w.value == "" || strings.Trim(w.value, "abcdefghijklmnopqrstuvwxyz-_:") != "" {
		return false
	}
	return !slices.ContainsFunc(in.dirs, func(dir string) bool {
		_, err := os.Lstat(resolve(dir, w.value))
		return err == nil
	})
}

// subcommand finds the family of a program that has subcommands, looking past its selectors.
func (a *analysis) subcommand(c call, s suite, args []word, in scope) (t traits) {
	name := programName(args[0].value)
	options, rest, ok := parseOptions(args[1:], s.flags, s.valued)
	if name == "git" {
		if !ok {
			rest = args[1:]
		}
		t.caution = gitCaution(rest, gitDirs(options, in.dirs))
		t.narrow = slices.ContainsFunc(options, func(o option) bool { return listed(steeringGitOptions, o.name) })
	}
	switch {
	case name == "yarn" && len(rest) > 2 && rest[0].value == "workspace" && rest[1].plain():
		rest = rest[2:]
	case name == "make" && len(rest) > 1 && isNumber(rest[0].value): // -j 4
		rest = rest[1:]
	}
	if !ok && s.runs != "" && mentions(args, s.runs) {
		t.caution, t.narrow = a.probe(args[1:], in), true
	}
	if !ok || len(rest) == 0 || !rest[0].plain() || strings.IndexAny(rest[0].value, "+-") == 0 {
		return t
	}
	family := []word{args[0], rest[0]}
	if listed("pnpm yarn bun", name) && runsCode(rest[0].value) { // these run any program that is not a script of theirs
		return a.runner(c, s, args[:1], rest, in)
	}
	if listed(s.runs, rest[0].value) {
		return a.runner(c, s, family, rest[1:], in)
	}
	t.normal, t.family = slices.Concat(family, rest[1:]), 2
	if s.nested == "*" || listed(s.nested, rest[0].value) {
		t.family = 0
		if _, rest, ok = parseOptions(rest[1:], s.flags, s.valued); ok && len(rest) > 0 && rest[0].plain() {
			t.normal, t.family = slices.Concat(family, rest), 3
			t.caution = cmp.Or(t.caution, when(isOption(rest[0]) && family[1].value == "run", conversation.Dynamic)) // - is its input
		}
	}
	return t
}

// runner finds the family of a program that another looks up and runs, as npx does.
func (a *analysis) runner(c call, s suite, runner, args []word, in scope) traits {
	defer a.leave()
	_, inner, ok := parseOptions(args, s.flags, s.valued)
	switch {
	case !a.enter() || len(inner) == 0 && ok:
		return traits{}
	case !ok || !inner[0].plain():
		unknown := slices.ContainsFunc(args, isUnknown)
		return traits{narrow: true, caution: cmp.Or(a.probe(args, in), when(unknown, conversation.Dynamic))}
	case isOption(inner[0]) || strings.ContainsAny(inner[0].value, " \t\n;|&"): // its input, or a line for a shell
		return traits{caution: cmp.Or(a.probe(args, in), conversation.Dynamic)}
	}
	inner = slices.Clone(inner)
	a.steps += len(inner)
	if name, _, versioned := strings.Cut(inner[0].value, "@"); versioned && name != "" {
		inner[0].value = name
	}
	name := programName(inner[0].value)
	if _, wraps := wrappers[name]; wraps || listed(shells, name) || name == "find" {
		a.launch(inner, in.taintedIf(true))
		return traits{narrow: true}
	}
	t := a.study(c, inner, in)
	if t.normal == nil {
		t.normal, t.family = inner, min(t.family, 1)
	}
	if t.normal = slices.Concat(runner, t.normal); t.family > 0 {
		t.family += len(runner)
	}
	return t
}
