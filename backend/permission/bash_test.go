//go:build unix

package permission

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"kosmo/backend/conversation"
)

var generated = flag.Int("lines", 300, "how many generated lines to check against bash")

// sandbox runs lines in real bash, with stubs that only record how they were called.
type sandbox struct {
	Place
	bin string
}

func newSandbox(t *testing.T) sandbox {
	s := sandbox{project(t), t.TempDir()}
	for name, status := range map[string]int{"one": 0, "two": 0, "three": 0, "no": 1} {
		// Descriptor 9 is a pipe, which stays open until the last process of a line is gone.
		stub := fmt.Sprintf("#!/bin/sh\nr=\"%s\x1f$(pwd -P)\"; for a; do r=\"$r\x1f$a\"; done; printf '%%s\x1e' \"$r\" >&9; exit %d\n", name, status)
		must(t, os.WriteFile(filepath.Join(s.bin, name), []byte(stub), 0o700))
	}
	for _, name := range []string{"bash", "sh", "env", "nice", "nohup", "timeout", "xargs", "find", "cat"} {
		if path, err := exec.LookPath(name); err == nil {
			must(t, os.Symlink(path, filepath.Join(s.bin, name)))
		}
	}
	return s
}

// run returns each stub's name, folder and arguments.
func (s sandbox) run(t *testing.T, line string) (calls [][]string) {
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second)
	defer cancel()
	cmd := exec.CommandContext(ctx, filepath.Join(s.bin, "bash"), "--norc", "-c", "exec 9>&1 >/dev/null\n"+line)
	cmd.Dir, cmd.Env = s.Root, []string{"PATH=" + s.bin, "HOME=" + filepath.Dir(s.Root)}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	pipe, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	log, err := io.ReadAll(pipe)
	must(t, err)
	if _ = cmd.Wait(); ctx.Err() != nil { // many lines fail, but none may hang
		t.Fatalf("%q hangs", line)
	}
	for record := range strings.SplitSeq(string(log), "\x1e") {
		if record != "" {
			calls = append(calls, strings.Split(record, "\x1f"))
		}
	}
	return calls
}

// check returns how many calls it could hold against the analysis.
func (s sandbox) check(t *testing.T, line string, families []conversation.Rule) int {
	parts := analyse(line, s.Place)
	if slices.ContainsFunc(parts, func(p part) bool { return p.Caution != "" }) {
		return 0 // it always asks
	}
	allowed := Judge(line, s.Place, families).Allowed
	calls := s.run(t, line)
	for _, call := range calls {
		name, dir, args := call[0], call[1], call[2:]
		words := []word{literal(name)}
		for _, arg := range args {
			words = append(words, literal(arg))
			if path := resolve(dir, arg); allowed && s.Guarded(path) && !strings.HasPrefix(path, "/dev/fd/") && exists(path) {
				t.Errorf("%q is allowed, and gave %s the path %s", line, name, path)
			}
		}
		if allowed && s.Guarded(dir) {
			t.Errorf("%q is allowed, and ran %s in %s", line, name, dir)
		}
		if !slices.ContainsFunc(parts, func(p part) bool {
			predictable := p.leading != "" && !strings.ContainsAny(p.leading, "*?[~$(")
			return p.program == name && (!predictable || p.leading == spell(words))
		}) {
			t.Errorf("%q ran %q, which is not among %+v", line, call, parts)
		}
	}
	return len(calls)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func TestBashRunsOnlyWhatWasNamed(t *testing.T) {
	s := newSandbox(t)
	families := allow(t, "one *", "two *", "three *", "no *", "echo *", "find *", "wait *", "break *", "exit *", "test *")
	table := lines(`
		one "a\b\$" 'c\' d\ e $'f\tg\\n' "" a#b
		one \⏎ two; one "a \⏎ b"
		one {a,b}{1..2} {,} x{,y} {"a,b",c} {} {a} {01..03}
		one ‘two‘ "‘three‘"
		one $(two # )⏎three)
		one $(case a in a) two;; esac)
		one $((two) ) $( (three) )
		one "${v:-"$(two)"}" ${v:-<(three)}
		one ${v:-a;two}; one ${v:-{a}; three }
		one <<E; two⏎$(three) ‘no‘ \$(x)⏎E
		one <<E⏎a \⏎E⏎two⏎E
		one <<E⏎$(two⏎E⏎three⏎)⏎E
		one <<"E"F⏎$(two)⏎EF⏎three
		one <<\E⏎$(two)⏎E⏎three
		one <<'E'⏎a \⏎E⏎two⏎E
		one <<-E⏎	E⏎two⏎E
		one <<A <<B⏎A⏎$(two)⏎B⏎three
		one <<E $(two⏎three⏎)⏎E
		one <<E "$(cat <<'F'⏎a⏎F⏎)"⏎$(two)⏎E
		one "$(cat <<'E'⏎a⏎E⏎two)"
		one "$(cat <<'E'⏎$(two) ") '⏎E⏎)"
		one <<E⏎${v:-'$(two)'}⏎E
		one <<E⏎'$(two)' "$(three)" $'$(no)'⏎E
		one "$'$(two)'" $"$(three)"
		one $(two)#; three
		one ""#; two
		one $v#; two
		one ${v}#; two
		one <(two)#; three
		one ‘two‘#; three
		one $((1))#; three
		one \ #; two
		one 2>&1#; two
		v=(a $(one))#; two
		v=1#; two
		[[ a =~ (b|$(one)) ]] || two
		[[ a =~ ( #$(one)⏎) ]] || two
		[[ a == b || -n <(one) ]]
		time -p one
		time -- two
		! ! three
		time ! one
		time v=1 one
		v=1 time two
		>/dev/null v=1 one
		2>&1 one
		{one,two} three
		{,} one
		'' one
		$v two
		command -- one; builtin command two; command exec three
		env -- A=1 one; env -u A two; nice -5 three
		echo a | xargs -rn1 one; echo two | xargs -I one one
		find . -maxdepth 0 -exec one + ';' -exec two {} +
		bash -c -e one; bash -ec 'two "$@"' _ a; bash -c -- three
		sh -c "one \$'\\'; two #'"
		sh -c 'one &>/dev/null two'
		sh -c '((one))'
		eval 'one;' two
		eval -- three
		bash <<< one; sh <<'E'⏎two⏎E
		export V=$(one); for v in $(two); do three; done
		case a in a) one;& b) two;;& *) three;; esac
		select v in a; do one; done
		cd api; one ../README.md; cd ..; two .
		cd api; cd -; one ..
		cd api; exit 1 2⏎one ..
		cd api; exit < missing; cd ..; one ..
	`)
	for seed := range *generated {
		table = append(table, commandLines().Example(seed))
	}
	checked := 0
	for _, line := range table {
		checked += s.check(t, line, families)
	}
	if t.Logf("checked %d calls in %d lines", checked, len(table)); checked < len(table)/2 {
		t.Error("too few to mean much")
	}
}
