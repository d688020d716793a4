package permission

import (
	"slices"

	"kosmo/backend/conversation"
)

// interpreterOptions are those of a program that runs a script, or code given inline.
type interpreterOptions struct {
	flags  string // that do not change the family
	inline string // that take code
}

var (
	python = interpreterOptions{"-u -B -O -I -E -s -S -q -3", "-c"}
	node   = interpreterOptions{"--no-warnings --enable-source-maps --trace-warnings --experimental-strip-types", "-e -p --eval --print"}

	interpreters = map[string]interpreterOptions{
		"python": python, "py": python, "pypy": python, "ipython": python,
		"node": node, "nodejs": node, "tsx": node, "ts-node": node,
		"ruby":    {"-w", "-e"},
		"perl":    {"-w", "-e -E"},
		"php":     {"", "-r -B -R -E"},
		"lua":     {"", "-e"},
		"luajit":  {"", "-e"},
		"rscript": {"--vanilla", "-e"},
		"julia":   {"", "-e -E --eval"},
		"elixir":  {"", "-e --eval"},
		"tclsh":   {},
	}
)

// interpreter makes a family of an interpreter and its script or module. Inline code has none.
func (a *analysis) interpreter(c call, options interpreterOptions, args []word, in scope) traits {
	rest := args[1:]
	for len(rest) > 0 && rest[0].plain() && listed(options.flags, rest[0].value) {
		rest = rest[1:]
	}
	normal := slices.Concat(args[:1], rest)
	switch {
	case len(rest) > 1 && rest[0].value == "-m" && options == python:
		return a.runner(c, suite{}, normal[:2], rest[1:], in)
	case len(rest) > 0 && rest[0].value == "--test" && options == node:
		return traits{normal: normal, family: 2, narrow: hasOption(rest[1:], options.inline+" -r --require --import --loader")}
	case len(rest) == 1 && listed("--version -V --help -h", rest[0].value), len(rest) == 1 && rest[0].value == "-v" && options != python:
		return traits{}
	case len(rest) > 0 && !isOption(rest[0]):
		t := scriptTraits(rest)
		t.normal, t.family = normal, 2
		return t
	case hasOption(rest, options.inline):
		code := slices.IndexFunc(rest, func(w word) bool { return hasOption([]word{w}, options.inline) })
		return traits{caution: when(slices.ContainsFunc(rest[:min(code+2, len(rest))], isUnknown), conversation.Dynamic)}
	case c.input != nil: // the exact rule holds the code
		return traits{caution: when(c.input.unknown, conversation.Dynamic)}
	case len(operands(rest)) == 0 || mentions(rest, "-"): // the code comes from its input
		return traits{caution: conversation.Dynamic}
	}
	return traits{contextual: true}
}
