package permission

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"kosmo/backend/conversation"
)

// streams are the files that name no data, or only the command's own.
const streams = "/dev/null /dev/stdin /dev/stdout /dev/stderr /dev/fd/1 /dev/fd/2 /dev/fd/63"

// disks are how the paths of storage devices start.
const disks = "/dev/sd /dev/hd /dev/vd /dev/xvd /dev/nvme /dev/mmcblk /dev/disk /dev/rdisk /dev/mapper /dev/dm- /dev/md /dev/loop"

// redirect notes in c what a redirection reads or writes.
func (a *analysis) redirect(c *call, r *syntax.Redirect, in scope) {
	descriptor := ""
	if r.N != nil {
		descriptor = r.N.Value
	}
	if descriptor != "" && !isNumber(descriptor) { // {name}> assigns
		c.caution = conversation.Dynamic
	}
	if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc {
		a.hereDocument(c, r, descriptor, in)
		return
	}
	targets := a.words([]*syntax.Word{r.Word}, in)
	target := word{text: a.text(r.Word), unknown: true}
	if len(targets) == 1 {
		target = targets[0]
	}
	duplicates := r.Op == syntax.DplIn || r.Op == syntax.DplOut
	if target.text == target.value && (listed(streams, target.value) && r.Op != syntax.WordHdoc ||
		duplicates && (isNumber(target.value) || target.value == "-")) {
		return
	}
	c.redirects += " " + descriptor + r.Op.String() + " " + target.text
	switch r.Op {
	case syntax.WordHdoc:
		c.feed(descriptor, target)
	case syntax.RdrIn:
		c.files = append(c.files, target)
	default:
		c.files, c.narrow = append(c.files, target), true
		if duplicates && target.text != target.value { // bash expands the word after >& twice
			c.caution = conversation.Dynamic
		}
		if startsWithAny(target.value, disks) {
			c.caution = conversation.Destructive
		}
	}
}

func startsWithAny(text, table string) bool {
	return slices.ContainsFunc(strings.Fields(table), func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func (a *analysis) hereDocument(c *call, r *syntax.Redirect, descriptor string, in scope) {
	delimiter := strings.Trim(a.text(r.Word), `'"\`)
	body, known := document(r)
	source := body
	if !known {
		source = a.text(r.Hdoc)
		for _, piece := range r.Hdoc.Parts {
			a.piece(piece, true, in)
		}
	}
	// Bash and the parser may disagree on where such a document ends.
	unusual := strings.ContainsAny(delimiter, "'\"\\$` \t\n") || delimiter == "" ||
		!known && (strings.Contains(source, "\\\n") || repeatsLine(source, delimiter))
	if unusual || a.substituting > 0 && endsEarly(source, delimiter) {
		c.caution = conversation.Unparsed
	}
	c.redirects += " " + descriptor + "<<< " + quote(strings.TrimSuffix(body, "\n"))
	c.contextual = c.contextual || !known
	c.feed(descriptor, word{value: body, unknown: !known})
}

// repeatsLine reports whether the delimiter stands on a line before the document's last.
func repeatsLine(source, delimiter string) bool {
	lines := strings.Split(source, "\n")
	return slices.ContainsFunc(lines[:len(lines)-1], func(line string) bool { return strings.TrimLeft(line, "\t") == delimiter })
}

// document returns a here-document's text, if it is the same whenever it is read.
func document(r *syntax.Redirect) (string, bool) {
	if r.Op != syntax.Hdoc && r.Op != syntax.DashHdoc {
		return "", false
	}
	if r.Hdoc == nil {
		return "", true
	}
	text := r.Hdoc.Lit()
	expands := r.Word.Lit() != "" && !strings.Contains(r.Word.Lit(), `\`)
	if text == "" || expands && strings.Contains(text, `\`) {
		return "", false
	}
	if r.Op == syntax.DashHdoc {
		lines := strings.Split(text, "\n")
		for i := range lines {
			lines[i] = strings.TrimLeft(lines[i], "\t")
		}
		text = strings.Join(lines, "\n")
	}
	return text, true
}

func (c *call) feed(descriptor string, text word) {
	c.varying = c.varying || text.unknown
	if cmp.Or(descriptor, "0") == "0" {
		c.input = &text
	}
}

// addRedirects makes a part of the redirections around other commands, if they need a grant.
func (a *analysis) addRedirects(c call) {
	if c.redirects != "" || c.caution != "" {
		a.caution(c.text, c.caution)
		last := &a.parts[len(a.parts)-1]
		last.incident = c.caution == "" && !c.narrow && !c.varying && !c.guarded
	}
}
