package permission

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kosmo/backend/conversation"
)

const (
	shells = "bash sh dash ash zsh ksh mksh fish csh tcsh nu rbash"

	// launchers run a command from their arguments, by a syntax that is not read
	// here. They have no family, and are searched for commands that are never remembered.
	launchers = `watch flock ionice chrt taskset numactl prlimit caffeinate arch strace ltrace dtruss gdb lldb valgrind perf
		hyperfine parallel entr nodemon concurrently cross-env dotenv script expect unbuffer faketime proxychains torsocks
		xvfb-run dbus-run-session busybox toybox fakeroot bwrap firejail unshare ssh tmux screen direnv nix-shell xcrun
		sandbox-exec cmd powershell pwsh wsl winpty`
)

// shell judges a shell. With -c and usual options it is only the commands in its script.
func (a *analysis) shell(c call, args []word, in scope) {
	name := programName(args[0].value)
	rest, flags := shellOptions(args[1:], usualShellFlags+"cln")
	if len(rest) > 0 && rest[0].value == "--" {
		rest = rest[1:]
	}
	var script *word
	switch {
	case len(rest) == 1 && listed("--version --help", rest[0].value):
		a.add(c, args, in, traits{})
		return
	case len(rest) > 0 && strings.IndexAny(rest[0].value, "-+") == 0:
		script = &word{unknown: true}
	case len(rest) > 0 && strings.Contains(flags, "c"):
		script = &rest[0]
	case len(rest) == 0 && c.input != nil:
		script = c.input
	default:
		a.add(c, args, in, scriptTraits(rest))
		return
	}
	switch {
	case !script.plain() || script.text != "" && script.text != quote(script.value):
		a.add(c, args, in, traits{caution: conversation.Dynamic})
	case !listed("bash sh dash ash", name):
		a.add(c, args, in, traits{caution: conversation.Unparsed})
	default:
		if genuine(args[0]) && len(rest) == 1 && !strings.Contains(flags, "l") && !c.contextual {
			a.addRedirects(c)
		} else {
			a.add(c, args, in, traits{narrow: true})
		}
		a.stateful = a.stateful || c.assigns || len(rest) > 1
		a.inlineScript(script.value, name != "bash", in.taintedIf(c.steered))
	}
}

// inlineScript walks the script of another shell. Families cover its commands, but none is offered.
func (a *analysis) inlineScript(script string, posix bool, in scope) {
	first, jumps := len(a.parts), a.jumps
	a.script(script, syntax.LangBash, in)
	if posix { // sh is bash on some systems and dash on others
		a.script(script, syntax.LangPOSIX, in)
	}
	a.jumps = jumps
	for i := first; i < len(a.parts); i++ {
		a.parts[i].family = ""
	}
}

// scriptTraits judges running the file that args start with.
func scriptTraits(args []word) traits {
	generated := len(args) == 0 || !args[0].plain() || isOption(args[0]) ||
		slices.ContainsFunc(strings.Split(args[0].value, "/"), func(name string) bool { return listed("dev proc", name) }) &&
			(isAbsolute(args[0].value) || hasDotDot(args[0].value))
	return traits{caution: when(generated, conversation.Dynamic)}
}

// probe searches words that another program may run, for a command that is never remembered.
func (a *analysis) probe(args []word, in scope) conversation.Caution {
	first, jumps := len(a.parts), a.jumps
	for i, w := range args {
		name := programName(w.value)
		switch {
		case a.steps > maxSteps || !w.plain():
		case strings.ContainsAny(w.value, " \t\n;|&"):
			a.script(w.value, syntax.LangBash, in)
		case isCautioned(name):
			a.launch(args[i:], in)
		}
	}
	var found conversation.Caution
	for _, p := range a.parts[first:] {
		if p.Caution != "" && p.Caution != conversation.Dynamic && p.Caution != conversation.Unparsed {
			found = p.Caution
		}
	}
	a.parts, a.jumps = a.parts[:first], jumps
	return found
}
