package permission

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kosmo/backend/conversation"
)

// call is what surrounds a program on the way to it: assignments, wrappers and redirections.
type call struct {
	text      string // as written
	spelled   string // its assignments and words, as a rule spells them
	redirects string // likewise, without those that need no grant
	files     []word // that it reads or writes by redirection, or that its variables name
	input     *word  // its here-document or here-string
	caution   conversation.Caution

	external   bool // a wrapper runs it, so it is no builtin
	assigns    bool // it sets variables for the program
	steered    bool // some of which may change what runs
	narrow     bool // no family covers it
	guarded    bool // one of its files is guarded
	varying    bool // it holds an expansion
	contextual bool // only a rule for the whole line covers it
}

// traits is what the tables say of a program and its arguments.
type traits struct {
	caution    conversation.Caution
	normal     []word // the words without selectors, if there were any
	family     int    // how many of the normal words name the family to offer
	narrow     bool   // no family covers it, not even one that the user typed
	contextual bool
	incident   bool
}

func (a *analysis) newCall(stmt *syntax.Stmt, in scope) call {
	var c call
	end := stmt.Pos()
	if stmt.Cmd != nil {
		end = stmt.Cmd.End()
	}
	for _, r := range stmt.Redirs {
		a.redirect(&c, r, in)
		if r.Word.End().After(end) {
			end = r.Word.End()
		}
	}
	c.text = a.between(stmt.Pos(), end)
	c.varying = c.varying || slices.ContainsFunc(c.files, isUnknown)
	c.guarded = a.reach("", c.files, in).guarded
	return c
}

func (a *analysis) simple(c call, cmd *syntax.CallExpr, in scope) flow {
	args := a.words(cmd.Args, in)
	after := in
	for _, assignment := range cmd.Assigns {
		spelled, value, steers := a.assignment(assignment, len(args) > 0, after)
		c.set(value, steers)
		c.spelled += spelled + " "
		after = after.taintedIf(steers)
	}
	if len(args) == 0 {
		a.addRedirects(c)
		if c.steered {
			a.caution(c.text, "")
		}
		return either(after)
	}
	c.spelled += spell(args)
	c.varying = c.varying || slices.ContainsFunc(args, isUnknown)
	out := a.invoke(c, args, in)
	if c.steered && listed(specialBuiltins, args[0].value) {
		out = either(out.any().taintedIf(true))
	}
	return out
}

func (c *call) set(value word, steers bool) {
	c.assigns, c.files = true, append(slices.Clip(c.files), value)
	c.steered, c.narrow, c.varying = c.steered || steers, c.narrow || steers, c.varying || value.unknown
}

// invoke judges the program that args name, and any that it runs in its turn.
func (a *analysis) invoke(c call, args []word, in scope) flow {
	defer a.leave()
	if !a.enter() {
		return either(in)
	}
	if !args[0].plain() || args[0].counts || isOption(args[0]) || strings.ContainsAny(args[0].value, "=%!") {
		a.add(c, args, in, traits{caution: conversation.Dynamic})
		return either(in)
	}
	name := programName(args[0].value)
	if !c.external && args[0].value == name {
		if out, ok := a.builtin(c, args, in); ok {
			return out
		}
	}
	if w, ok := wrappers[name]; ok {
		return a.unwrap(c, w, args, in)
	}
	switch {
	case listed(shells, name):
		a.shell(c, args, in)
	case name == "find":
		a.find(c, args, in)
	default:
		a.add(c, args, in, a.study(c, args, in))
	}
	a.moved = a.moved || listed(movers, name)
	return either(in)
}

// movers are the programs after which a folder that exists now may not.
const movers = "mv rm rmdir chmod ln rename git"

// programName is how the tables know a program, on systems that ignore case too.
func programName(value string) string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(value, `\`, "/")))
	for _, extension := range []string{".exe", ".cmd", ".bat", ".com"} {
		name = strings.TrimSuffix(name, extension)
	}
	if gnu, ok := strings.CutPrefix(name, "g"); ok && listed(gnuPrefixed, gnu) {
		return gnu
	}
	return name
}

// gnuPrefixed programs are also installed with a leading g.
const gnuPrefixed = "rm dd shred truncate chmod chown chgrp kill find xargs env timeout nice nohup sed awk tar make"

// genuine reports whether a word names the system's program of that name.
func genuine(w word) bool {
	folder, name := path.Split(w.value)
	return name == programName(name) && (folder == "" || listed("/bin/ /usr/bin/", folder))
}

// add makes a part of a program that runs.
func (a *analysis) add(c call, args []word, in scope, t traits) {
	if a.steps += len(args) / 2; a.steps > maxSteps {
		return
	}
	if len(in.dirs) == 0 { // it never runs, but is shown all the same
		in.dirs = []string{a.Root}
	}
	r := a.reach(programName(args[0].value), args[1:], in).and(a.reach("", c.files, in))
	if r.option {
		t.caution = cmp.Or(t.caution, conversation.Dynamic)
	}
	p := part{program: args[0].value, varying: c.varying}
	p.Text, p.Caution = c.text, cmp.Or(t.caution, c.caution)
	p.incident = t.incident && !r.guarded && !in.tainted && !c.varying
	program, located := a.locate(args[0], in)
	r.guarded = r.guarded || c.varying || slices.ContainsFunc(in.dirs, a.guardedDir)
	if !c.contextual && !t.contextual && !in.tainted {
		p.exact = a.exactRules(c, args, in, r.guarded || isRelative(args[0]), r.climbs)
	}
	if c.narrow || c.contextual || in.tainted || !located || c.varying || !program.plain() {
		a.parts = append(a.parts, p)
		return
	}
	p.leading = spell(slices.Concat([]word{program}, args[1:]))
	if !t.narrow && !r.guarded {
		normal := slices.Clone(args)
		if t.normal != nil {
			normal = slices.Clone(t.normal)
		}
		normal[0] = program
		p.spellings, p.family = []string{p.leading, spell(normal)}, spell(normal[:t.family])
	}
	a.parts = append(a.parts, p)
}

// exactRules ties a command to its folder where that decides what it reaches.
// A command that climbs with .. is saved so too, since elsewhere it may climb out.
func (a *analysis) exactRules(c call, args []word, in scope, tied, climbs bool) (rules []string) {
	commands := []string{c.spelled + c.redirects}
	if !c.assigns && !c.narrow && c.external {
		commands = append(commands, spell(args)+c.redirects) // without its wrappers
	}
	if tied || climbs {
		if len(in.dirs) > 1 || in.dirs[0] == unknownDir {
			return nil
		}
		for _, command := range commands {
			if dir := a.fromRoot(in.dirs[0]); dir != "." {
				command = "cd " + quote(dir) + " && " + command
			}
			rules = append(rules, command)
		}
	}
	if !tied {
		rules = append(rules, commands...)
	}
	return rules
}

func isRelative(program word) bool {
	return strings.Contains(program.value, "/") && !program.home && !isAbsolute(program.value)
}

// locate spells a program that is named by a relative path from the project's root.
func (a *analysis) locate(program word, in scope) (word, bool) {
	if !isRelative(program) {
		return program, true
	}
	if len(in.dirs) > 1 || in.dirs[0] == unknownDir {
		return program, false
	}
	located := a.fromRoot(resolve(in.dirs[0], program.value))
	if !isAbsolute(located) {
		located = "./" + located
	}
	return literal(located), true
}

// fromRoot shortens a path within the project.
func (a *analysis) fromRoot(abs string) string {
	if rel, err := filepath.Rel(a.Root, abs); err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return filepath.ToSlash(abs)
}
