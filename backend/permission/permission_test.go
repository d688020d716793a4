package permission

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"kosmo/backend/conversation"
)

func TestAlwaysSticksAndNewPartsAsk(t *testing.T) {
	place := project(t)
	const line = `cd api && "./my tools/lint" . 2>&1 | tail -20`
	granted := checkChoices(t, line, place, nil).Exact
	if got, want := ruleTexts(granted), `cd api && './my tools/lint' . | tail -20`; got != want {
		t.Errorf("saved %s, want %s", got, want)
	}
	v := checkChoices(t, line+" && make deploy", place, granted)
	if want := []conversation.CommandPart{{Text: "make deploy"}}; !slices.Equal(v.Parts, want) {
		t.Errorf("asked about %v, want %v", v.Parts, want)
	}
}

func TestOnlyTheDangerousPartIsCautioned(t *testing.T) {
	v := checkChoices(t, "go vet ./... && rm -rf out", project(t), nil)
	want := []conversation.CommandPart{{Text: "go vet ./..."}, {Text: "rm -rf out", Caution: conversation.Destructive}}
	if !slices.Equal(v.Parts, want) {
		t.Errorf("got %v, want %v", v.Parts, want)
	}
}

func TestWhatAnExactGrantCovers(t *testing.T) {
	place := project(t)
	for _, c := range []struct{ granted, covers, asks string }{
		{`GOFLAGS="" go test ./...`, `GOFLAGS= go  "test" ./... 2>&1`, `GOFLAGS=-exec=x go test ./...`},
		{`mkdir build`, `mkdir 'build' >/dev/null`, "rm notes.txt\nmkdir ../other\nmkdir build x\ncd .. && mkdir build"},
		{`npm run lint`, "cd web && npm run lint\ntimeout 60 npm run lint\nbash -c 'npm run lint'", "npm run lint > out\nPATH=bin npm run lint\ncd link && npm run lint"},
		{`cd api && cat ../README.md`, `(cd api; cat ../README.md)`, `cat ../README.md`},
		{`cat ../other/data.txt`, `cat "../other/data.txt"`, `cd link && cat ../other/data.txt`},
		{`./lint`, `cd api && cd .. && ./lint`, `cd api && ./lint`},
		{`cat $FILE`, `cat $FILE 2>&1`, "for FILE in .env; do cat $FILE; done\ncat '$FILE'"},
		{`f=README.md; cat $f`, `f=README.md; cat $f`, "f=.env; cat $f"},
		{`ls | xargs cat`, `ls | xargs cat`, `ls -a | xargs cat`},
		{`cat '*'`, `cat \*`, `cat *`},
		{`cat '~/x'`, `cat "~/x"`, `cat ~/x`},
		{`echo a > out`, `echo a >out 2>&1`, "echo a > other\necho a >> out"},
		{"python3 - <<'E'\nprint(1)\nE", "python3 - <<'END'⏎print(1)⏎END", "python3 - <<'E'⏎print(2)⏎E"},
		{`export PATH=bin`, `export PATH="bin"`, `export PATH=bin; ls`},
		{`source venv/bin/activate && pytest`, "source venv/bin/activate; pytest", "source other; pytest"},
		{`PATH=bin nice make`, `PATH=bin nice make`, `PATH=bin nohup make`},
	} {
		granted := checkChoices(t, c.granted, place, nil).Exact
		for _, line := range lines(c.covers) {
			if v := Judge(line, place, granted); !v.Allowed {
				t.Errorf("%s does not cover %q: %+v", ruleTexts(granted), line, v)
			}
		}
		for _, line := range lines(c.asks) {
			if checkChoices(t, line, place, granted).Allowed {
				t.Errorf("%s covers %q", ruleTexts(granted), line)
			}
		}
	}
}

func TestFamilyOnOffer(t *testing.T) {
	place := project(t)
	for _, row := range lines(`
		git status --short → git status *
		git -C web --no-pager log -3 → git log *
		git stash list → git stash list *
		go test ./... → go test *
		go -C api mod tidy → go mod tidy *
		go run ./cmd/x serve → go run ./cmd/x *
		go tool wails build → go tool wails *
		npm run lint -- --fix → npm run lint *
		npm run -w api lint → npm run lint *
		npm --prefix=web test → npm test *
		pnpm --filter api test → pnpm test *
		pnpm -r exec tsc -b → pnpm exec tsc *
		yarn workspace api build → yarn build *
		npx vitest run → npx vitest *
		npx -y prettier@3 --check . → npx prettier@3 *
		uv run pytest -x → uv run pytest *
		uv run python tools/gen.py x → uv run python tools/gen.py *
		python3 -m pytest -q → python3 -m pytest *
		python3.12 -m pip install x → python3.12 -m pip install *
		node build.js --watch → node build.js *
		make -j4 -C api test → make test *
		docker compose -f dev.yml up -d → docker compose up *
		gh pr view 3 → gh pr view *
		ls -la api → ls *
		cat missing → cat *
		mytool deploy now → mytool deploy *
		mytool api → mytool *
		cd api && ./gen.sh -v → ./api/gen.sh *
		timeout 60 nice -n 5 cargo test → cargo test *
		sed -n 1,5p main.go | wc -l → sed * | wc *
		go test ./... > out.txt; ls → go test ./... > out.txt | ls *
		source env.sh && pytest -x → source env.sh | pytest *
		git --version →
		npm run →
		make →
		bash build.sh →
		bash -c 'ls' →
		python3 -c 'print(1)' →
		uv run python -c 'print(1)' →
		node -e 1 →
		perl -pe s/a/b/ main.go →
		awk '{print}' main.go →
		env →
		ls > out →
		cat .env →
		watch ls →
		git config core.fsmonitor x →
		npx -p x y →
	`) {
		line, want, _ := strings.Cut(row, " →")
		v := checkChoices(t, line, place, nil)
		if got := ruleTexts(v.Family); got != strings.TrimSpace(want) || len(v.Exact) == 0 {
			t.Errorf("%s: offered %q, want %q; %+v", line, got, want, v.Parts)
		}
	}
}

func TestParseAllow(t *testing.T) {
	place := project(t)
	for _, c := range []struct{ rule, covers, asks string }{
		{"git *", "git status\ngit -C web log\ngit --version", "git reset --hard\ngit -c a=b status\ngitk\n./git status"},
		{" go  'test' * ", "go test\ngo test ./x", "go vet\ngo testx"},
		{"go test", "go test 2>&1", "go test ./x"},
		{"pnpm --filter api *", "pnpm --filter api test", "pnpm --filter web test"},
		{"timeout 5 go test *", "timeout 9 go test ./x", "timeout 5 make"},
		{"python3 *", "python3 x.py\npython3 -c 'print(1)'", "python3 ../x.py"},
		{"./gradlew *", "./gradlew test\ncd api && ../gradlew test", "cd api && ./gradlew test"},
		{"cat .env", "cat .env\nls; cat .env", "cd api && cat .env"},
		{"cd api && make && cat ../.env", "cd api && make && cat ../.env\nmake", "cat ../.env"},
		{"rm *", "rm notes.txt\nrm -f *.txt", "rm -r api\nrm *"},
		{"rm -rf out", "", "rm -rf out"},
		{"sudo *", "", "sudo ls"},
		{"bash *", "bash build.sh", "bash -c make"},
	} {
		granted := allow(t, c.rule, "ls")
		for _, line := range lines(c.covers) {
			if !Judge(line, place, granted).Allowed {
				t.Errorf("%q does not cover %q", c.rule, line)
			}
		}
		for _, line := range lines(c.asks) {
			if Judge(line, place, granted).Allowed {
				t.Errorf("%q covers %q", c.rule, line)
			}
		}
	}
	for text, want := range map[string]error{
		"": UnreadableRule, "*": UnreadableRule, " * ": UnreadableRule, "echo 'a *": UnreadableRule,
		"a && b *": NotAFamily, "PATH=x go *": NotAFamily, "$X *": NotAFamily, "go test > out *": NotAFamily,
	} {
		if _, err := ParseAllow(text); !errors.Is(err, want) || strings.HasPrefix(err.Error(), "permission.") {
			t.Errorf("%q: got %v, want %v", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	place := project(t)
	for name, line := range map[string]string{
		"length":        "echo " + strings.Repeat("a", maxLength),
		"subshells":     strings.Repeat("( ", 10_000) + "ls" + strings.Repeat(" )", 10_000),
		"substitutions": strings.Repeat("echo $(", 5000) + "ls" + strings.Repeat(")", 5000),
		"wrappers":      strings.Repeat("nice ", 5000) + "ls",
		"runners":       strings.Repeat("npx ", 5000) + "ls",
		"evals":         strings.Repeat("eval ", 5000) + "ls",
		"commands":      strings.Repeat("a;", 20_000),
		"loops":         strings.Repeat("while a; do cd x; ", 100) + strings.Repeat("done; ", 100),
		"braces":        "echo" + strings.Repeat(" {1..999}", 5000),
		"finds":         strings.Repeat("find -exec ", 2000),
	} {
		t.Run(name, func(t *testing.T) {
			if v := Judge(line, place, nil); len(v.Parts) != 1 || v.Parts[0].Caution != conversation.Unparsed {
				t.Errorf("got %d parts, want one that is unparsed", len(v.Parts))
			}
		})
	}
	if line := strings.Repeat("ls && ", 200) + "ls"; !Judge(line, place, allow(t, "ls")).Allowed {
		t.Error("a long list was taken for a deep one")
	}
}

func BenchmarkJudge(b *testing.B) {
	place, granted := project(b), allow(b, "go test *", "tail *")
	for b.Loop() {
		Judge("cd api && CGO_ENABLED=0 go test -run TestX ./... 2>&1 | tail -20", place, granted)
	}
}
