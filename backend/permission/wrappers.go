package permission

import (
	"cmp"
	"slices"
	"strings"

	"kosmo/backend/conversation"
)

// wrapper is the syntax of a program that runs the command in its arguments.
// It needs no grant of its own. An option that is not here makes it Dynamic.
type wrapper struct {
	flags, valued string
	operands      int  // between the options and the command
	builtin       bool // the command still runs in the shell
}

var wrappers = map[string]wrapper{
	"builtin": {builtin: true},
	"command": {flags: "-p -v -V", builtin: true},
	"exec":    {},
	"env":     {flags: "-i --ignore-environment -0", valued: "-u --unset -C --chdir"},
	"nice":    {flags: "-0 -1 -2 -3 -4 -5 -6 -7 -8 -9", valued: "-n --adjustment"},
	"nohup":   {},
	"setsid":  {flags: "-f --fork -w --wait"},
	"stdbuf":  {valued: "-i -o -e --input --output --error"},
	"time":    {flags: "-p -v -l --verbose --portability", valued: "-f --format"},
	"timeout": {flags: "-v --verbose --foreground --preserve-status", valued: "-k --kill-after -s --signal", operands: 1},
	"xargs": {
		flags:  "-0 --null -r --no-run-if-empty -t --verbose -x --exit",
		valued: "-I -n --max-args -P --max-procs -L -d --delimiter -s --max-chars -E",
	},
}

func (a *analysis) unwrap(c call, w wrapper, args []word, in scope) flow {
	name := programName(args[0].value)
	options, inner, ok := parseOptions(args[1:], w.flags, w.valued)
	if !ok || w.operands > 0 && len(inner) > 0 && !inner[0].plain() {
		a.add(c, args, in, traits{caution: cmp.Or(a.probe(args[1:], in), conversation.Dynamic)})
		return either(in)
	}
	inner = inner[min(w.operands, len(inner)):]
	if !genuine(args[0]) {
		a.add(c, args, in, traits{narrow: true})
	}
	start := in
	switch {
	case name == "command" && slices.ContainsFunc(options, func(o option) bool { return o.name != "-p" }):
		a.add(c, args, in, traits{family: 2}) // it only looks the name up
		return either(in)
	case name == "env":
		inner, start = a.environment(&c, options, inner, in)
	case name == "xargs":
		inner, c.contextual = withInput(options, inner), true
	}
	if len(inner) == 0 {
		a.add(c, args, in, traits{})
		return either(in)
	}
	if w.builtin && args[0].value == name && !c.external {
		return a.invoke(c, inner, in)
	}
	c.external = true
	a.invoke(c, inner, start)
	return either(in)
}

// environment applies what env does before it runs a command.
func (a *analysis) environment(c *call, options []option, args []word, in scope) ([]word, scope) {
	start := in
	for _, o := range options {
		switch o.name {
		case "-C", "--chdir":
			start, c.contextual = in.lost(), true
		case "-u", "--unset":
			c.set(literal(""), a.assign(o.value.value, literal(""), true))
		default:
			c.set(literal(""), true)
		}
	}
	for ; len(args) > 0 && !args[0].splits; args = args[1:] {
		name, text, ok := strings.Cut(args[0].value, "=")
		if args[0].value == "-" && args[0].plain() { // the old spelling of -i
			c.set(literal(""), true)
			continue
		}
		if !ok || args[0].unknown && !strings.HasPrefix(strings.TrimLeft(args[0].text, `"`), name+"=") {
			break
		}
		value := word{value: text, text: quote(text), unknown: args[0].unknown}
		c.set(value, a.assign(name, value, true))
	}
	return args, start
}

// withInput returns the command that xargs runs, with its input in place.
func withInput(options []option, args []word) []word {
	if len(args) == 0 {
		args = []word{literal("echo")}
	}
	for _, o := range options {
		if o.name == "-I" {
			args = withPlaceholder(args, o.value.value)
		}
	}
	return append(slices.Clip(args), word{text: "...", unknown: true, splits: true})
}

func withPlaceholder(args []word, placeholder string) []word {
	args = slices.Clone(args)
	for i := range args {
		args[i].unknown = args[i].unknown || strings.Contains(args[i].value, placeholder)
	}
	return args
}

// find judges find, and each command that it runs.
func (a *analysis) find(c call, args []word, in scope) {
	t := a.study(c, args, in)
	var commands [][]word
	for i := 1; i < len(args) && a.steps <= maxSteps; i++ {
		// A later -exec is read too, since this one may be the value of a test such as -name.
		if listed("-exec -execdir -ok -okdir", args[i].value) {
			end := i + 1
			for end < len(args) && args[end].value != ";" && (args[end].value != "+" || args[end-1].value != "{}") {
				end++
			}
			a.steps += end - i
			commands, t.family = append(commands, args[i:end]), 0
		}
	}
	a.add(c, args, in, t)
	for _, command := range commands {
		if inner := withPlaceholder(command[1:], "{}"); len(inner) > 0 {
			start := in.taintedIf(c.steered)
			if strings.HasSuffix(command[0].value, "dir") {
				start = start.lost()
			}
			a.launch(inner, start)
		}
	}
}

// launch judges a command that another program runs.
func (a *analysis) launch(args []word, in scope) {
	a.steps += len(args)
	text := spell(args)
	a.invoke(call{text: text, spelled: text, external: true, contextual: slices.ContainsFunc(args, isUnknown)}, args, in)
}
