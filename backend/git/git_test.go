package git

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestEveryKindOfChange(t *testing.T) {
	f := newRepository(t, ".gitignore", "*.log\n", "both", "1\n", "gone", "g\n", "old name", "a\nb\nc\nd\n", "reverted", "r\n",
		"unlisted", "u\n", "image", "\x00\x01", "moved and gone", "m\n")
	f.expect()
	f.write("both", "1\n2\n", "new", "n\n", "reverted", "x\n", "fleeting", "f\n", "image", "\x00\x02")
	f.git("mv", "old name", "new name")
	f.git("mv", "moved and gone", "z")
	f.git("add", "-A")
	f.git("rm", "--cached", "unlisted")
	f.write("both", "1\n2\n3\n", "new name", "a\nb\nc\nD\n", "reverted", "r\n", "x.log", "", "dir/perché *.txt", "p\n", "intended", "i\n",
		"large", strings.Repeat("x", maxFileBytes+1))
	f.git("add", "-N", "intended")
	f.must(errors.Join(os.Remove(f.path("gone")), os.Remove(f.path("fleeting")), os.Remove(f.path("z"))))
	f.git("init", "nested")
	f.expect("modified both +2 -0", "untracked dir/perché *.txt +1 -0", "deleted gone +0 -1", "modified image +0 -0 binary",
		"added intended +1 -0", "untracked large +0 -0 large", "deleted moved and gone +0 -1", "untracked nested +0 -0 repository",
		"added new +1 -0", "renamed old name new name +1 -1", "untracked unlisted +0 -0")
	for path, want := range map[string]string{"both": "@@ -1,1 +1,3 @@\n 1\n+2\n+3\n", "gone": "@@ -1,1 +0,0 @@\n-g\n", "x.log": "", "../both": "", ".git/config": ""} {
		if got := f.hunks(path); got != want {
			t.Errorf("%s: got %q, want %q", path, got, want)
		}
	}
}

func TestBeforeTheFirstCommit(t *testing.T) {
	f := newRepository(t)
	f.write("a", "1\n", "b", "2\n")
	f.git("add", "a")
	f.expect("added a +1 -0", "untracked b +1 -0")
}

func TestASubfolderOfAWorktree(t *testing.T) {
	f := newRepository(t, "top", "1\n", "web [1]/a", "1\n", "web [1]2/a", "1\n", "incoming", "in\n")
	other := folder{t, t.TempDir()}
	f.git("worktree", "add", other.dir)
	other.write("top", "2\n", "web [1]/a", "2\n", "web [1]2/a", "2\n", "web [1]/sub/b", "b\n", "fresh/c", "c\n")
	other.git("mv", "incoming", "web [1]")
	other.in("web [1]").expect("modified a +1 -1", "added incoming +1 -0", "untracked sub/b +1 -0")
	other.in("fresh").expect("untracked c +1 -0")
	f.expect()
}

func TestAConflictIsComparedWithHead(t *testing.T) {
	f := newRepository(t, "a", "base\n")
	f.git("switch", "-c", "other")
	f.write("a", "theirs\n")
	f.commit()
	f.git("switch", "main")
	f.write("a", "ours\n")
	f.commit()
	if _, err := f.try("merge", "other"); err == nil {
		t.Fatal("no conflict")
	}
	f.expect("conflicted a +4 -0")
}

func TestLineEndingsMakeNoDifference(t *testing.T) {
	for _, autocrlf := range []string{"true", "false"} {
		f := newRepository(t, "a", "1\n2\n3\n")
		f.git("config", "core.autocrlf", autocrlf)
		f.write("a", "1\r\ntwo\r\n3\r\n")
		if got := f.hunks("a"); got != "@@ -1,3 +1,3 @@\n 1\n-2\n+two\n 3\n" {
			t.Errorf("got %q", got)
		}
	}
}

func TestAFileInLFSHasChangedOnlyIfItsContentHas(t *testing.T) {
	stored := fmt.Sprintf("version https://git-lfs.github.com/spec/v1\noid sha256:%x\nsize 5\n", sha256.Sum256([]byte("video")))
	f := newRepository(t, "same", stored, "edited", stored)
	f.write("same", "video", "edited", "VIDEO")
	f.expect("modified edited +0 -0 large")
}

func TestSecretsAndLinksAreOnlyNamed(t *testing.T) {
	f := newRepository(t, "app/.env", "A=hush1\n", "app/a.pem", "hush2\n", "app/b.key", "hush3\nhush4\n", "top.key", "hush5\n", "app/dir/file", "plain\n")
	outside := folder{t, t.TempDir()}
	outside.write("file", "hush6\n")
	app := f.in("app")
	app.write(".env", "A=hush7\n", ".env.example", "A=\n")
	app.git("mv", "a.pem", "staged")
	app.git("mv", "../top.key", "from above")
	f.must(errors.Join(os.Rename(app.path("b.key"), app.path("unstaged")), os.RemoveAll(app.path("dir")),
		os.Symlink(outside.dir, app.path("dir")), os.Symlink(outside.path("file"), app.path("out")), os.Symlink(".env", app.path("in"))))
	app.expect("modified .env +0 -0 secret", "untracked .env.example +1 -0", "deleted b.key +0 -0 secret", "untracked dir +0 -0 link",
		"deleted dir/file +0 -1", "added from above +0 -0 secret", "untracked in +0 -0 link", "untracked out +0 -0 link",
		"renamed a.pem staged +0 -0 secret", "untracked unstaged +0 -0 secret")
	shown := app.patch(1 << 20)
	for _, path := range []string{".env", "b.key", "dir/file", "from above", "in", "out", "staged", "unstaged"} {
		shown += app.hunks(path)
	}
	if strings.Contains(shown, "hush") || !strings.Contains(shown, "=== .env (modified; secret, content withheld)") {
		t.Errorf("got %s", shown)
	}
}

func TestPastTheLimitFilesAreNamedAndStillOpen(t *testing.T) {
	f := newRepository(t, "z", "1\n")
	f.write("z", "2\n")
	for i := range maxCompared {
		f.write(fmt.Sprintf("generated/%04d", i), "g\n")
	}
	files, err := Uncommitted(t.Context(), f.workspace())
	f.must(err)
	if last := files[maxCompared-1]; last.Omitted != Excess || f.hunks(last.Path) == "" || files[maxCompared].Added != 1 {
		t.Errorf("got %+v", files[maxCompared-1:])
	}
	if patch := f.patch(2000); !strings.HasPrefix(patch, "=== z (modified; +1 -1)\n@@") || !strings.HasSuffix(patch, "more changed files are left out]\n") {
		t.Errorf("got %s", patch)
	}
}

func TestProblems(t *testing.T) {
	f, hollow, broken := newRepository(t, "a", "1\n"), folder{t, t.TempDir()}, newRepository(t)
	hollow.write(".git/nothing", "")
	broken.write(".git/config", "[")
	expect := func(ctx context.Context, f folder, want error) {
		t.Helper()
		if _, err := Uncommitted(ctx, f.workspace()); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	expect(t.Context(), folder{t, t.TempDir()}, NotARepository)
	expect(t.Context(), hollow, NotARepository)
	expect(t.Context(), f.in(".git"), NotARepository)
	expect(t.Context(), broken, Failed)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	expect(cancelled, f, context.Canceled)

	r, err := open(t.Context(), f.workspace())
	f.must(err)
	if _, err := r.run(t.Context(), "", 1, "ls-files"); !errors.Is(err, TooMany) {
		t.Errorf("got %v", err)
	}
	t.Setenv("PATH", t.TempDir())
	expect(t.Context(), f, NoGit)
}

func FuzzParsers(f *testing.F) {
	f.Add("1 .M N... 100644 100644 100644 aa bb a b\x002 R. N... 100644 100644 000000 aa bb R100 new\x00old\x00u UU\x00? d/\x00# x\x00")
	f.Fuzz(func(t *testing.T, output string) {
		if p, ok := parsePointer([]byte(output)); ok && p.hash == "" {
			t.Error("a pointer to nothing")
		}
		previous := ""
		for _, c := range parseStatus(output) {
			if c.Path <= previous || c.Status == "" {
				t.Errorf("%+v after %q", c, previous)
			}
			previous = c.Path
		}
	})
}
