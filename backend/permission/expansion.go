package permission

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kosmo/backend/conversation"
)

// shellState lists variables that earlier commands set without naming them.
const shellState = "_ PWD OLDPWD DIRSTACK REPLY MAPFILE OPTARG @ *"

// expansion walks whatever an expansion runs, and says what is known of its value.
func (a *analysis) expansion(node syntax.WordPart, quoted bool, in scope) word {
	defer a.leave()
	result := word{unknown: true, splits: !quoted}
	if !a.enter() {
		return result
	}
	switch node := node.(type) {
	case *syntax.CmdSubst:
		if node.TempFile || node.ReplyVar || node.Backquotes && strings.ContainsAny(a.text(node), "\\#<") {
			a.caution(a.text(node), conversation.Unparsed) // bash ends these by rules of its own
		}
		a.substitute(node, node.Stmts, in)
		if text, ok := quotation(node); ok && quoted && !in.tainted && a.steps <= maxSteps {
			a.parts[len(a.parts)-1].incident = true
			return word{value: text}
		}
	case *syntax.ProcSubst:
		a.substitute(node, node.Stmts, in)
		return word{value: "/dev/fd/63", text: a.text(node)}
	case *syntax.ArithmExp:
		a.arithmetic(node, in, node.X)
	case *syntax.ParamExp:
		if node.Short && listed("? $ #", node.Param.Value) {
			return word{value: "0", text: a.text(node), counts: true}
		}
		a.parameter(node, in)
		result.splits = result.splits || strings.Contains(a.text(node), "@")
	default:
		a.caution(a.text(node), conversation.Unparsed)
	}
	return result
}

func (a *analysis) substitute(node syntax.Node, stmts []*syntax.Stmt, in scope) {
	if losesSeparator(node, len(stmts)) {
		a.caution(a.text(node), conversation.Unparsed)
	}
	a.substituting++
	a.subshell(in, stmts...)
	a.substituting--
}

// quotation recognises $(cat <<'EOF' ... EOF), which is only a way to quote text.
func quotation(node *syntax.CmdSubst) (string, bool) {
	if len(node.Stmts) != 1 || len(node.Stmts[0].Redirs) != 1 {
		return "", false
	}
	cmd, ok := node.Stmts[0].Cmd.(*syntax.CallExpr)
	if !ok || len(cmd.Assigns) > 0 || len(cmd.Args) != 1 || cmd.Args[0].Lit() != "cat" || node.Stmts[0].Redirs[0].N != nil {
		return "", false
	}
	text, ok := document(node.Stmts[0].Redirs[0])
	return strings.TrimRight(text, "\n"), ok
}

func (a *analysis) parameter(node *syntax.ParamExp, in scope) {
	if node.Param == nil {
		a.caution(a.text(node), conversation.Unparsed)
		return
	}
	name := node.Param.Value
	a.stateful = a.stateful || listed(shellState, name) || strings.HasPrefix(name, "BASH") || isNumber(name)
	if node.Short {
		return
	}
	a.jumps = a.jumps.or(in)
	if index, ok := node.Index.(*syntax.Word); node.Index != nil && (!ok || !listed("@ *", index.Lit())) {
		a.arithmetic(node, in, node.Index)
	}
	if node.Slice != nil {
		a.arithmetic(node, in, node.Slice.Offset, node.Slice.Length)
	}
	dynamic := node.Excl // ${!x} evaluates a subscript in the value of x
	var operands []*syntax.Word
	if node.Repl != nil {
		operands = append(operands, node.Repl.Orig, node.Repl.With)
	}
	if node.Exp != nil {
		operands = append(operands, node.Exp.Word)
		op := node.Exp.Op // ${x@P} runs the value, and ${PATH:=x} assigns
		dynamic = dynamic || op == syntax.OtherParamOps || op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull
	}
	for _, operand := range operands {
		// Whether quotes count here depends on the operator and on the quotes outside.
		if operand != nil {
			dynamic = dynamic || strings.ContainsAny(a.word(operand, in).value, "$`(") || strings.Contains(a.text(operand), "'")
		}
	}
	if dynamic {
		a.caution(a.text(node), conversation.Dynamic)
	}
}

// arithmetic accepts only numbers, because bash evaluates a variable's value as
// an expression in its turn, and runs any substitution in a subscript there.
func (a *analysis) arithmetic(whole syntax.Node, in scope, exprs ...syntax.ArithmExpr) {
	a.jumps = a.jumps.or(in)
	constant := true
	for _, expr := range exprs {
		if expr == nil {
			continue
		}
		syntax.Walk(expr, func(node syntax.Node) bool {
			operand, isWord := node.(*syntax.Word)
			if isWord {
				w := a.word(operand, in)
				constant = constant && w.plain() && isNumber(w.value)
			}
			return !isWord
		})
	}
	if !constant {
		a.caution(a.text(whole), conversation.Dynamic)
	}
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// test judges [[ ... ]] as the test command with the same operands.
func (a *analysis) test(c call, clause *syntax.TestClause, in scope) {
	args := []word{literal("test")}
	var t traits
	syntax.Walk(clause.X, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Word:
			w := a.word(node, in)
			w.pattern = false
			args = append(args, w)
			return false
		case *syntax.UnaryTest:
			if node.Op == syntax.TsVarSet || node.Op == syntax.TsRefVar {
				t.caution = conversation.Dynamic
			}
		case *syntax.BinaryTest:
			number := func(side syntax.Node) bool { return isNumber(a.text(side)) || a.text(side) == "$?" }
			if listed("-eq -ne -lt -le -gt -ge", node.Op.String()) && (!number(node.X) || !number(node.Y)) {
				t.caution = conversation.Dynamic // these are arithmetic
			}
		}
		return true
	})
	c.spelled, t.family = a.text(clause), 1
	a.add(c, args, in, t)
}
