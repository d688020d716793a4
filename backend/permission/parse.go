package permission

import (
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kosmo/backend/conversation"
)

// Past these limits a line is Unparsed.
const (
	maxLength = 64 << 10
	maxDepth  = 32     // of nested commands, expansions and wrappers
	maxSteps  = 10_000 // commands and words, in all
)

// analysis gathers the parts of one command line.
type analysis struct {
	Place
	source  string             // the script being walked, which may be nested in the line
	dialect syntax.LangVariant // of source
	parts   []part

	depth, steps int
	entries      int // of folders, read for globs
	substituting int // how many substitutions enclose the walk

	stateful bool  // the line sets or reads shell state, on which its expansions depend
	moved    bool  // a command so far may have removed a folder
	jumps    scope // where a break, a continue or a failed expansion may leave from
}

func analyse(command string, place Place) []part {
	a := analysis{Place: place}
	a.script(command, syntax.LangBash, scope{dirs: []string{place.Root}, previous: []string{unknownDir}})
	if a.steps > maxSteps {
		a.parts = nil
		a.caution(command, conversation.Unparsed)
	}
	for i, p := range a.parts {
		if p.varying && a.stateful {
			a.parts[i].exact = nil
		}
	}
	return a.parts
}

// script walks a script that starts in the given scope.
func (a *analysis) script(source string, dialect syntax.LangVariant, in scope) flow {
	file, ok := parse(source, dialect)
	if !ok {
		a.caution(source, conversation.Unparsed)
		return either(in)
	}
	outer, outerDialect, jumps := a.source, a.dialect, a.jumps
	a.source, a.dialect = source, dialect
	out := either(in)
	for _, stmt := range file.Stmts {
		a.jumps = scope{}
		out = a.statement(stmt, out.any()).or(either(a.jumps))
		jumps = jumps.or(a.jumps)
	}
	a.source, a.dialect, a.jumps = outer, outerDialect, jumps
	return out
}

// enter counts a step one level down, unless that passes a limit. Pair it with leave.
func (a *analysis) enter() bool {
	a.depth++
	a.steps++
	if a.depth > maxDepth {
		a.steps = maxSteps + 1
	}
	return a.steps <= maxSteps
}

func (a *analysis) leave() { a.depth-- }

// caution adds a part that is never remembered.
func (a *analysis) caution(text string, why conversation.Caution) {
	a.parts = append(a.parts, part{CommandPart: conversation.CommandPart{Text: text, Caution: why}})
}

func (a *analysis) text(node syntax.Node) string { return a.between(node.Pos(), node.End()) }

func (a *analysis) between(from, to syntax.Pos) string {
	end := min(int(to.Offset()), len(a.source))
	return a.source[min(int(from.Offset()), end):end]
}

// parse refuses, besides bad syntax, the forms that bash and the parser read differently.
func parse(source string, dialect syntax.LangVariant) (*syntax.File, bool) {
	control := func(r rune) bool { return r < ' ' && r != '\n' && r != '\t' || r == '\x7f' }
	if len(source) > maxLength || strings.ContainsFunc(source, control) || splitsWord(source) {
		return nil, false
	}
	file, err := syntax.NewParser(syntax.Variant(dialect), syntax.KeepComments(true)).Parse(strings.NewReader(source), "")
	if err != nil {
		return nil, false
	}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Comment:
			start := min(int(node.Pos().Offset()), len(source))
			glued := start > 0 && !strings.ContainsAny(source[start-1:start], " \t\n;")
			if glued || strings.HasSuffix(strings.TrimSuffix(node.Text, "\n"), `\`) {
				return nil, false
			}
		case *syntax.ExtGlob: // off in bash, where !(x) runs x
			return nil, false
		}
	}
	return file, true
}

// splitsWord reports whether a line is continued in the middle of a word or an operator.
func splitsWord(source string) bool {
	lines := strings.Split(source, "\\\n")
	return slices.ContainsFunc(lines[:len(lines)-1], func(line string) bool {
		return !strings.HasSuffix(line, " ") && !strings.HasSuffix(line, "\t")
	})
}

// endsEarly reports whether bash may end a substitution inside this here-document.
func endsEarly(body, delimiter string) bool {
	for line := range strings.Lines(body) {
		if strings.HasPrefix(strings.TrimLeft(line, "\t"), delimiter) && strings.Contains(line, ")") {
			return true
		}
	}
	if runtime.GOOS != "darwin" {
		return false
	}
	// The bash that macOS ships finds the end by counting parentheses outside quotes.
	open := 0
	for _, c := range body {
		switch {
		case c == '(':
			open++
		case c == ')' && open == 0:
			return true
		case c == ')':
			open--
		case strings.ContainsRune("'\"`\\#", c):
			open = 0
		}
	}
	return false
}

// losesSeparator reports whether a substitution has a here-document among several
// commands. Bash 5.2 rewrites such a one without a semicolon, which joins two commands.
func losesSeparator(substitution syntax.Node, statements int) bool {
	several, hasDocument := statements > 1, false
	for node := range syntax.Preorder(substitution) {
		switch node := node.(type) {
		case *syntax.Redirect:
			hasDocument = hasDocument || node.Op == syntax.Hdoc || node.Op == syntax.DashHdoc
		case *syntax.CallExpr, *syntax.BinaryCmd:
		case syntax.Command:
			several = true
		}
	}
	return several && hasDocument
}
