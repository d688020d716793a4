package permission

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"kosmo/backend/conversation"
)

func (a *analysis) list(stmts []*syntax.Stmt, in scope) flow {
	out := either(in)
	for _, stmt := range stmts {
		out = a.statement(stmt, out.any())
	}
	return out
}

// subshell walks commands whose changes to the shell do not last.
func (a *analysis) subshell(in scope, stmts ...*syntax.Stmt) flow {
	jumps := a.jumps
	a.list(stmts, in)
	a.jumps = jumps
	return either(in)
}

func (a *analysis) statement(stmt *syntax.Stmt, in scope) flow {
	if stmt == nil {
		return either(in)
	}
	out := a.command(stmt, in)
	if len(stmt.Redirs) > 0 { // if one fails, the command does not run
		out.failed = out.failed.or(in)
	}
	switch {
	case stmt.Background:
		return either(in)
	case stmt.Negated:
		return either(out.any())
	}
	return out
}

func (a *analysis) command(stmt *syntax.Stmt, in scope) flow {
	if cmd, ok := stmt.Cmd.(*syntax.BinaryCmd); ok && len(stmt.Redirs) == 0 { // a long list is not a deep one
		return a.binary(cmd, in)
	}
	defer a.leave()
	if !a.enter() {
		return either(in)
	}
	c := a.newCall(stmt, in)
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		return a.simple(c, cmd, in)
	case *syntax.DeclClause:
		return a.declare(c, cmd, in)
	case *syntax.TestClause:
		a.test(c, cmd, in)
		return either(in)
	}
	a.addRedirects(c)
	return a.compound(stmt.Cmd, in)
}

func (a *analysis) compound(cmd syntax.Command, in scope) flow {
	switch cmd := cmd.(type) {
	case nil:
	case *syntax.Block:
		return a.list(cmd.Stmts, in)
	case *syntax.Subshell:
		return a.subshell(in, cmd.Stmts...)
	case *syntax.TimeClause:
		return a.statement(cmd.Stmt, in)
	case *syntax.IfClause:
		return a.branches(cmd, in)
	case *syntax.CaseClause:
		return a.cases(cmd, in)
	case *syntax.WhileClause:
		return a.loop(in, cmd.Cond, cmd.Do)
	case *syntax.ForClause:
		return a.loop(a.iterate(cmd.Loop, in), nil, cmd.Do)
	case *syntax.ArithmCmd:
		a.arithmetic(cmd, in, cmd.X)
	case *syntax.LetClause:
		a.arithmetic(cmd, in, cmd.Exprs...)
	case *syntax.FuncDecl: // from here on, any name may mean anything
		a.caution(a.text(cmd), conversation.Dynamic)
		a.subshell(in, cmd.Body)
	case *syntax.CoprocClause:
		a.caution(a.text(cmd), conversation.Dynamic)
		a.subshell(in, cmd.Stmt)
	default:
		a.caution(a.text(cmd), conversation.Unparsed)
	}
	return either(in)
}

func (a *analysis) binary(cmd *syntax.BinaryCmd, in scope) flow {
	switch cmd.Op {
	case syntax.AndStmt:
		left := a.statement(cmd.X, in)
		return a.statement(cmd.Y, left.ok).or(flow{failed: left.failed})
	case syntax.OrStmt:
		left := a.statement(cmd.X, in)
		return a.statement(cmd.Y, left.failed).or(flow{ok: left.ok})
	default:
		a.subshell(in, cmd.X)
		return a.subshell(in, cmd.Y)
	}
}

func (a *analysis) branches(clause *syntax.IfClause, in scope) flow {
	var out scope
	for ; clause != nil; clause = clause.Else {
		cond := a.list(clause.Cond, in)
		out = out.or(a.list(clause.Then, cond.ok).any())
		if in = cond.failed; len(clause.Cond) == 0 { // else
			return either(out)
		}
	}
	return either(out.or(in))
}

func (a *analysis) cases(clause *syntax.CaseClause, in scope) flow {
	a.word(clause.Word, in)
	out, next := in, in
	for _, item := range clause.Items {
		for _, pattern := range item.Patterns {
			a.word(pattern, next)
		}
		after := a.list(item.Stmts, next).any()
		out = out.or(after)
		if item.Op != syntax.Break { // it falls through
			next = next.or(after)
		}
	}
	return either(out)
}

func (a *analysis) iterate(loop syntax.Loop, in scope) scope {
	switch loop := loop.(type) {
	case *syntax.WordIter:
		a.words(loop.Items, in)
		return in.taintedIf(a.assign(loop.Name.Value, word{unknown: true}, false))
	case *syntax.CStyleLoop:
		a.arithmetic(loop, in, loop.Init, loop.Cond, loop.Post)
	}
	return in
}

// loop walks a body until its scope holds for every round.
func (a *analysis) loop(in scope, cond, body []*syntax.Stmt) flow {
	before := len(a.parts)
	for round := 0; ; round++ {
		tested := a.list(cond, in).any()
		after := in.or(tested).or(a.list(body, tested).any())
		if after = after.or(a.jumps); after.equal(in) || a.steps > maxSteps {
			return either(after)
		}
		if in = after; round > 1 {
			in = after.lost()
		}
		a.parts = slices.Delete(a.parts, before, len(a.parts))
	}
}
