package permission

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// In these shapes, C is a command, S a simple command, W a word and Q a quoted command.
var (
	commandShapes = []string{
		"S", "S", "S", "C; C", "C && C", "C || C", "C | C", "C\nC", "( C )", "{ C; }", "! S", "S & wait", "time S",
		"if C; then C; else C; fi", "for v in W W; do C; done", "while C; do C; break; done", "case W in W) C;; *) C;; esac",
		"v=W; C", "V=W S", "[[ -n W ]]", "env A=1 S", "timeout 9 S", "nice -n1 S", "command S", "nohup S", "(exec S)",
		"echo x | xargs S", "find . -maxdepth 0 -exec S ';'", "bash -c Q", "sh -c Q", "eval Q", "S <<< W", "S 2>&1",
		"{ S <<E\nW\nE\n}", "{ S <<'E'\nW\nE\n}", "{ S <<-E\n\tW\n\tE\n}", "{ S # W\n}",
		"cd api; C", "cd .. && C", "cd missing; C", "cd link; C", "cd -; C", "cd keys && C", "cd api/deep || exit; C",
	}
	simpleShapes = []string{"one", "two W", "three W W", "'one' W", `t\wo W`, "no W", "no"}
	wordShapes   = []string{
		"a", "WW", "'a b'", `"a W"`, "$(C)", `"$( C )"`, "`one`", "<(C)", "$v", `"${v:-W}"`, "${u-W}", "${v/a/W}", `\;`, `\$`, `\\`,
		"{W,W}", "{1..2}", "$'a\\n'", "'$(two)'", "#", "*", ".e*", "..", "../README.md", "/", ".", "id_rsa", "link", "=", "~",
		"\"$(cat <<'D'\nW\nD\n)\"", "$((1+2))", "''", "\\\n",
	}
)

func commandLines() *rapid.Generator[string] {
	return rapid.Custom(func(t *rapid.T) string { return fill(t, "C", 4) })
}

func fill(t *rapid.T, shape string, depth int) string {
	var line strings.Builder
	for i, c := range shape {
		shapes := map[rune][]string{'C': commandShapes, 'Q': commandShapes, 'S': simpleShapes, 'W': wordShapes}[c]
		if shapes == nil {
			line.WriteRune(c)
			continue
		}
		if depth <= 0 {
			shapes = slices.DeleteFunc(slices.Clone(shapes), func(s string) bool { return s != "S" && strings.ContainsAny(s, "CQSW") })
		}
		// The generator favours small numbers, so spread them over the table.
		pick := rapid.IntRange(0, 1<<20).Draw(t, fmt.Sprint(depth, i)) * 7919 % len(shapes)
		text := fill(t, shapes[pick], depth-1)
		if c == 'Q' {
			text = quote(text)
		}
		line.WriteString(text)
	}
	return line.String()
}

func TestEveryChoiceAllowsItsLine(t *testing.T) {
	place, granted := project(t), allow(t, "one *", "two a")
	for seed := range 2000 {
		checkChoices(t, commandLines().Example(seed), place, granted)
	}
}

func FuzzJudge(f *testing.F) {
	for _, line := range slices.Concat(append(slices.Collect(maps.Values(cautionedLines)), coveredLines, uncoveredLines)...) {
		f.Add(line)
	}
	place, granted := project(f), allow(f, usualFamilies...)
	f.Fuzz(func(t *testing.T, line string) {
		checkChoices(t, line, place, granted)
		if rules, err := ParseAllow(line); err == nil && len(rules) == 0 {
			t.Errorf("%q gave neither a rule nor an error", line)
		}
	})
}
