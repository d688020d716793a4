package permission

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kosmo/backend/conversation"
)

// A variable may change what runs unless these tables show otherwise. A * stands for any text.
const (
	// evaluatedVariables have values that bash itself runs.
	evaluatedVariables = "BASH* ENV PS? PROMPT_COMMAND RANDOM SRANDOM SECONDS OPTIND HISTCMD MAILCHECK SHELLOPTS"

	// steeringVariables matter whatever their value.
	steeringVariables = `*PATH* *HOME* *PWD *DIR *ROOT *PREFIX *CONFIG* *RC *FILE *SHELL *PAGER *EDITOR *ASKPASS *COMMAND *CMD
		*WRAPPER *PROXY *OPTIONS *OPTS *OPT *LIB *IGNORE LD_* DYLD_* GIT_* SSH_* NPM_* IFS CC CXX CPP AR AS LD MAKE RUSTC
		VISUAL BROWSER POSIXLY_CORRECT TEXTDOMAIN LESS* GOENV GOWORK GOTOOLCHAIN`

	// settingVariables only choose among a program's own behaviours.
	settingVariables = `GOOS GOARCH GOARM GOAMD64 GODEBUG GOEXPERIMENT GOTRACEBACK GOMEMLIMIT NODE_ENV RAILS_ENV RACK_ENV
		APP_ENV FLASK_ENV MIX_ENV RUST_LOG RUST_BACKTRACE LOG_LEVEL LOGLEVEL DEBUG TZ LANG LANGUAGE LC_* TERM
		PYTHONIOENCODING`

	// switchValues, like numbers, cannot name code.
	switchValues = "true false yes no on off always never auto"
)

func matchesAny(table, name string) bool {
	return slices.ContainsFunc(strings.Fields(table), func(pattern string) bool {
		matched, _ := path.Match(pattern, name) // the patterns are sound
		return matched
	})
}

// assign notes that a variable is set, and reports whether that may change what runs.
func (a *analysis) assign(name string, value word, exported bool) (steers bool) {
	a.stateful = a.stateful || !exported
	switch {
	case !syntax.ValidName(name) || matchesAny(evaluatedVariables, name):
		a.caution(name+"="+value.text, conversation.Dynamic)
		return true
	case !exported && name == strings.ToLower(name): // the shell's own, unless the environment has it
		return matchesAny("*_proxy npm_* yarn_* pnpm_* histchars", name)
	case name == "IFS" && exported: // bash does not inherit it
		return false
	case !value.plain() || matchesAny(steeringVariables, strings.ToUpper(name)):
		return true
	case matchesAny(settingVariables, name):
		return hasDotDot(value.value) || isAbsolute(value.value)
	}
	return value.value != "" && !isNumber(value.value) && !listed(switchValues, strings.ToLower(value.value))
}

// assignment reads NAME=value in any of its forms.
func (a *analysis) assignment(node *syntax.Assign, exported bool, in scope) (spelled string, value word, steers bool) {
	value = a.word(node.Value, in)
	value.pattern = false
	spelled = node.Name.Value + "=" + value.text
	if node.Index != nil {
		a.arithmetic(node, in, node.Index)
	}
	if node.Array != nil {
		for _, element := range node.Array.Elems {
			if element.Index != nil {
				a.arithmetic(node, in, element.Index)
			}
			if element.Value != nil {
				a.words([]*syntax.Word{element.Value}, in)
			}
		}
	}
	if node.Naked || node.Append || node.Index != nil || node.Array != nil {
		spelled, value.unknown = a.text(node), true
	}
	return spelled, value, a.assign(node.Name.Value, value, exported)
}

// declare judges export and its kin.
func (a *analysis) declare(c call, clause *syntax.DeclClause, in scope) flow {
	args := []word{literal(clause.Variant.Value)}
	exports := clause.Variant.Value == "export"
	t := traits{family: 1}
	for _, node := range clause.Args {
		if node.Name == nil { // an option can make a variable arithmetic, or another's alias
			args, t.caution = append(args, a.word(node.Value, in)), conversation.Dynamic
			continue
		}
		spelled, value, steers := a.assignment(node, exports, in)
		if !exports && (value.unknown || strings.HasPrefix(value.value, "(")) { // for an array, bash reads it again
			t.caution = conversation.Dynamic
		}
		c.set(value, steers || !exports)
		args = append(args, word{text: spelled})
	}
	a.stateful = true
	c.spelled = spell(args)
	a.add(c, args, in, t)
	return either(in.taintedIf(c.steered))
}
