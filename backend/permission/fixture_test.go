package permission

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"kosmo/backend/conversation"
)

// project makes a small project with secrets, a folder beside it, and symlinks to both.
func project(tb testing.TB) Place {
	tb.Helper()
	base, err := filepath.EvalSymlinks(tb.TempDir())
	must(tb, err)
	root := filepath.Join(base, "project")
	for _, name := range []string{
		"README.md", "notes.txt", "main.go", ".env", ".env.example", ".git/config", "api/a.go", "api/deep/b.go",
		"api/my tools/lint", "keys/id_rsa", "web/index.html", "odd/-rf", "../other/data.txt", "../other/inner/x",
	} {
		path := filepath.Join(root, name)
		must(tb, os.MkdirAll(filepath.Dir(path), 0o700))
		must(tb, os.WriteFile(path, nil, 0o600))
	}
	must(tb, os.Symlink("../other/inner", filepath.Join(root, "link")))
	must(tb, os.Symlink("../.env", filepath.Join(root, "web/settings")))
	return Place{Root: root, Guarded: func(abs string) bool {
		target := followLinks(abs)
		return !strings.HasPrefix(target+"/", root+"/") || listed(".env id_rsa", filepath.Base(target))
	}}
}

func followLinks(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return filepath.Join(followLinks(filepath.Dir(path)), filepath.Base(path))
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func allow(tb testing.TB, texts ...string) (rules []conversation.Rule) {
	tb.Helper()
	for _, text := range texts {
		parsed, err := ParseAllow(text)
		must(tb, err)
		rules = append(rules, parsed...)
	}
	return rules
}

func ruleTexts(rules []conversation.Rule) string {
	var texts []string
	for _, rule := range rules {
		texts = append(texts, rule.Text)
	}
	return strings.Join(texts, " | ")
}

func isCautionedPart(p conversation.CommandPart) bool { return p.Caution != "" }

// lines reads a table of one command line a row, in which ⏎ is a line break.
func lines(table string) (rows []string) {
	for row := range strings.Lines(table) {
		if row = strings.TrimSpace(row); row != "" {
			rows = append(rows, strings.NewReplacer("⏎", "\n", "‘", "`").Replace(row))
		}
	}
	return rows
}

// checkChoices holds a verdict to what its choices promise.
func checkChoices(t interface{ Fatalf(string, ...any) }, line string, place Place, granted []conversation.Rule) Verdict {
	v := Judge(line, place, granted)
	if v.Allowed != (len(v.Parts) == 0) {
		t.Fatalf("%q: inconsistent %+v", line, v)
	}
	cautioned := slices.ContainsFunc(v.Parts, isCautionedPart)
	if (cautioned || v.Allowed) != (len(v.Exact) == 0) || len(v.Exact) == 0 && len(v.Family) > 0 {
		t.Fatalf("%q: wrong choices in %+v", line, v)
	}
	for _, saved := range [][]conversation.Rule{v.Exact, v.Family} {
		if len(saved) > 0 && !Judge(line, place, slices.Concat(granted, saved)).Allowed {
			t.Fatalf("%q still asks after saving %v", line, saved)
		}
	}
	if cautioned && Judge(line, place, append(slices.Clip(granted), wholeLine(line))).Allowed {
		t.Fatalf("%q is cautioned, yet a rule allows it", line)
	}
	return v
}
