package permission

import (
	"slices"
	"strings"
)

// option is an option that was given, with its value if it takes one.
type option struct {
	name  string
	value word
}

// parseOptions reads the options before the first operand, as getopt does, given
// tables of those without and with a value. It fails on any other option, and
// on any word that is not known until the command runs.
func parseOptions(args []word, flags, valued string) (options []option, rest []word, ok bool) {
	for len(args) > 0 {
		arg := args[0].value
		switch {
		case args[0].unknown && !args[0].splits && args[0].text != "" && isLetter(args[0].text[0]): // as in NAME="$value"
			return options, args, true
		case !args[0].plain():
			return nil, args, false
		case arg == "--":
			return options, args[1:], true
		case len(arg) < 2 || arg[0] != '-':
			return options, args, true
		}
		args = args[1:]
		for arg != "" {
			name, attached, hasValue := splitOption(arg)
			switch {
			case listed(valued, name) && hasValue:
				options, arg = append(options, option{name, literal(attached)}), ""
			case listed(valued, name) && len(args) > 0 && args[0].plain():
				options, arg, args = append(options, option{name, args[0]}), "", args[1:]
			case !listed(flags, name):
				return nil, args, false
			case hasValue && len(name) == 2 && attached[0] != '-': // more letters follow
				options, arg = append(options, option{name: name}), "-"+attached
			default:
				options, arg = append(options, option{name: name}), ""
			}
		}
	}
	return options, nil, true
}

func splitOption(arg string) (name, attached string, hasValue bool) {
	if strings.HasPrefix(arg, "--") {
		return strings.Cut(arg, "=")
	}
	return arg[:2], arg[2:], len(arg) > 2
}

// hasOption reports whether any word may be one of the options in a table. It
// errs towards yes: it looks past --, and at other options' values.
func hasOption(args []word, table string) bool {
	return slices.ContainsFunc(args, func(w word) bool {
		_, ok := matchOption(w.value, table)
		return ok
	})
}

// matchOption finds an option of the table in one word, and returns what is attached to it.
// A letter matches within a cluster, and --long in any abbreviation.
// -long, as Go programs have it, matches in full after one or two dashes.
func matchOption(arg, table string) (attached string, ok bool) {
	if len(arg) < 2 || arg[0] != '-' || arg == "--" {
		return "", false
	}
	name, value, _ := strings.Cut(arg, "=")
	for entry := range strings.FieldsSeq(table) {
		switch {
		case entry[0] != '-':
		case len(entry) == 2:
			if _, after, found := strings.Cut(arg[1:], entry[1:]); found && arg[1] != '-' {
				return after, true
			}
		case entry[1] == '-' && len(name) > 2 && strings.HasPrefix(entry, name), name == entry, name == "-"+entry:
			return value, true
		}
	}
	return "", false
}

func isOption(w word) bool { return strings.HasPrefix(w.value, "-") }

func operands(args []word) []word { return slices.DeleteFunc(slices.Clone(args), isOption) }
