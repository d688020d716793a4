package finder

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func paths(matches []Match) []string {
	found := []string{}
	for _, m := range matches {
		found = append(found, m.Path)
	}
	return found
}

func ranked(t testing.TB, entries []entry, query string, limit int) []Match {
	t.Helper()
	matches, err := rank(t.Context(), entries, parse(query, "/home/me/app"), limit)
	if err != nil {
		t.Fatal(err)
	}
	return matches
}

func TestRanking(t *testing.T) {
	for query, want := range map[string][]string{
		"turn":                    {"a/b/c/turn.go", "turn_test.go", "a/b/next_turn.go", "return.go", "turn/x.go"},
		"main":                    {"main.go", "cmd/main.go", "cmd/x/Main.java", "maintenance.go", "domain.go"},
		"ub":                      {"src/UserBox.tsx", "src/a/user_box.go", "plumb.go"},
		"app.tsx":                 {"src/App.tsx", "src/App.test.tsx"},
		"agent/tu":                {"backend/agent/turn.go", "agent/tuning/x.go"},
		"src/":                    {"src/", "src/b.go", "src/a/a.go"},
		"turn agent":              {"x/agent/turn.go", "agent/return.go"},
		"ATTIVITA":                {"l’attività.md", "note/l’attivita\u0300.md"},
		`.\src\a.go`:              {"src/a.go", "src/data.go"},
		"/home/me/app/src/one.go": {"src/one.go", "old/src/one.go"},
	} {
		if got := paths(ranked(t, describe(append([]string{"zzz"}, want...)), query, 10)); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", query, got, want)
		}
	}
}

func TestPositionsAreInUTF16Units(t *testing.T) {
	for _, c := range []struct {
		path, query string
		want        []int
	}{
		{"turn/turn.go", "turn", []int{5, 6, 7, 8}},
		{"a_b/tab_bar", "tb", []int{4, 8}},
		{"😀/é😀x", "e😀", []int{3, 4, 5}},
		{"e\u0301a", "ea", []int{0, 1, 2}},
		{"maß", "ass", []int{1, 2}},
		{"ab/cd", "cd ab", []int{0, 1, 3, 4}},
	} {
		if got := ranked(t, describe([]string{c.path}), c.query, 1); len(got) != 1 || !slices.Equal(got[0].Positions, c.want) {
			t.Errorf("%s in %s: got %v, want %v", c.query, c.path, got, c.want)
		}
	}
}

// The shortcuts must never change the result of scoring every entry.
func FuzzRank(f *testing.F) {
	for _, query := range []string{"s", "src/comp", "user test", "ctlr", "é/", "\xff", "a/b/c", "sEt.ts"} {
		f.Add(query, "src/Perché/UserSet.ts")
	}
	others := project(300)
	f.Fuzz(func(t *testing.T, query, path string) {
		terms := parse(query, "/home/me/app")
		entries := describe(append(slices.Clip(others), strings.ToValidUTF8(path, "")))
		var a aligner
		var all []scored
		for i := range entries {
			if score := a.score(terms, &entries[i]); score >= 0 {
				all = append(all, scored{&entries[i], score})
			}
		}
		slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
		if got := ranked(t, entries, query, 5); !slices.EqualFunc(got, all[:min(5, len(all))], func(m Match, s scored) bool { return m.Path == s.path }) {
			t.Errorf("got %q", paths(got))
		}
	})
}

// project makes up paths of about 60 bytes.
func project(files int) []string {
	words := strings.Fields(`user account component service controller model view test util index config client server
		handler request response session store event table button dialog search order payment report internal common api auth`)
	random := rand.New(rand.NewPCG(1, 2))
	word := func() string { return words[random.IntN(len(words))] }
	paths := make([]string, files)
	for i := range paths {
		path := "src/"
		for range 2 + random.IntN(6) {
			path += word() + "/"
		}
		second := word()
		paths[i] = path + word() + strings.ToUpper(second[:1]) + second[1:] + []string{".go", ".ts", ".tsx", "_test.go"}[random.IntN(4)]
	}
	return paths
}

func BenchmarkRank100000(b *testing.B) {
	entries := describe(project(100_000))
	for _, query := range []string{"e", "se", "user", "usrctl", "userController.ts", "src/comp", "srcserest", "auth handler test", "src/session/store/orderTable.tsx", "zzz"} {
		b.Run(query, func(b *testing.B) {
			for b.Loop() {
				ranked(b, entries, query, 50)
			}
		})
	}
}
