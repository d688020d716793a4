//go:build unix

package git

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// stubs are programs that only note that they ran.
type stubs struct{ folder }

func (s stubs) at(path, name string) string {
	s.must(os.MkdirAll(filepath.Dir(path), 0o755))
	s.must(os.WriteFile(path, fmt.Appendf(nil, "#!/bin/sh\necho %s >> '%s'\nexit 1\n", name, s.path("ran")), 0o755))
	return path
}

func (s stubs) program(name string) string { return s.at(s.path(name), name) }

func (s stubs) ran() string {
	names, _ := os.ReadFile(s.path("ran"))
	return string(names)
}

// state is the content and time of everything under .git, but for the time
// of a split index's shared part, which git renews whenever it reads it.
func (f folder) state() map[string]string {
	state := map[string]string{}
	f.must(filepath.Walk(f.path(".git"), func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			data, _ := os.ReadFile(path)
			if state[path] = string(data); !strings.HasPrefix(info.Name(), "sharedindex.") {
				state[path] += info.ModTime().String()
			}
		}
		return err
	}))
	return state
}

func TestNothingConfiguredRunsAndNothingIsWritten(t *testing.T) {
	setting := func(key string) func(folder, string) {
		return func(f folder, stub string) { f.git("config", key, stub) }
	}
	for name, c := range map[string]struct {
		plant   func(f folder, stub string)
		trigger string // a plain git command that shows the setting to be live
	}{
		"fsmonitor": {setting("core.fsmonitor"), "status"},
		"clean":     {setting("filter.x.clean"), "status"},
		"process":   {setting("filter.x.process"), "status"},
		"smudge":    {setting("filter.x.smudge"), "cat-file --filters HEAD:a"},
		"textconv":  {setting("diff.x.textconv"), "diff"},
		"command":   {setting("diff.x.command"), "diff"},
		"external":  {setting("diff.external"), "diff"},
		"pager": {func(f folder, stub string) {
			f.git("config", "core.pager", stub)
			f.git("config", "pager.status", stub)
		}, ""},
		"alias": {func(f folder, stub string) {
			for _, command := range []string{"status", "cat-file", "config", "rev-parse", "st"} {
				f.git("config", "alias."+command, "!"+stub)
			}
		}, "st"},
		"hook": {func(f folder, stub string) {
			f.must(os.MkdirAll(f.path(".git/hooks"), 0o755))
			f.must(os.Symlink(stub, f.path(".git/hooks/post-index-change")))
		}, "status"},
		"included-required-filter-with-an-odd-name": {func(f folder, stub string) {
			f.write(".git/info/attributes", "* filter=Odd=na.me\n", ".git/more", "[filter \"Odd=na.me\"]\nrequired\nclean = "+stub+"\n")
			f.git("config", "includeIf.onbranch:main.path", "more")
		}, "status"},
		"worktree-config": {func(f folder, stub string) {
			f.git("config", "extensions.worktreeConfig", "true")
			f.git("config", "--worktree", "filter.x.clean", stub)
		}, "status"},
		"submodule": {func(f folder, stub string) {
			f.git("init", "sub")
			sub := f.in("sub")
			sub.write("s", "1\n", ".gitattributes", "* filter=y\n")
			sub.commit()
			f.git("add", "sub")
			f.git("commit", "-m", "Add")
			f.git("config", "status.submoduleSummary", "true")
			f.git("config", "diff.ignoreSubmodules", "none")
			sub.git("config", "filter.y.clean", stub)
			sub.git("config", "core.fsmonitor", stub)
			sub.touch("s")
		}, "status"},
		"untracked-cache": {func(f folder, _ string) { f.git("config", "core.untrackedCache", "true") }, ""},
		"split-index":     {func(f folder, _ string) { f.git("update-index", "--split-index") }, ""},
	} {
		t.Run(name, func(t *testing.T) {
			f, s := newRepository(t, ".gitattributes", "* filter=x diff=x\n", "a", "1\n", "same", "1\n"), stubs{folder{t, t.TempDir()}}
			c.plant(f, s.program(name))
			f.write("a", "2\n")
			f.touch("same")
			before := f.state()
			f.expect("modified a +1 -1")
			if f.hunks("a") == "" || !strings.Contains(f.patch(1000), "+2\n") || s.ran() != "" || !maps.Equal(before, f.state()) {
				t.Fatalf("ran %q; .git is as it was: %t", s.ran(), maps.Equal(before, f.state()))
			}
			if c.trigger != "" {
				if output, _ := f.try(strings.Fields(c.trigger)...); s.ran() == "" {
					t.Errorf("plain git does not run it either: %s", output)
				}
			}
		})
	}
}

func TestAPartialCloneFetchesNothing(t *testing.T) {
	origin, s := newRepository(t, "a", "1\n", "b", "2\n"), stubs{folder{t, t.TempDir()}}
	t.Setenv("GIT_NO_LAZY_FETCH", "0")
	origin.git("config", "uploadpack.allowFilter", "true")
	f := folder{t, t.TempDir()}
	f.git("clone", "--filter=blob:none", "--no-checkout", "file://"+origin.dir, ".")
	f.git("read-tree", "HEAD")
	f.write("a", "one\n", "b", "2\n")
	f.git("hash-object", "-w", "b")
	f.write("b", "two\n")
	f.git("config", "remote.origin.uploadpack", s.program("fetch"))
	f.git("config", "protocol.file.allow", "always")
	before := f.state()
	f.expect("modified a +0 -0 unreadable", "modified b +1 -1")
	if s.ran() != "" || !maps.Equal(before, f.state()) {
		t.Fatalf("ran %q; .git is as it was: %t", s.ran(), maps.Equal(before, f.state()))
	}
	if output, _ := f.try("show", "HEAD:a"); s.ran() == "" {
		t.Errorf("plain git does not fetch either: %s", output)
	}
}

func TestNeitherAGitInTheRepositoryNorTheEnvironmentIsObeyed(t *testing.T) {
	f, other, s := newRepository(t, ".gitignore", "git\n", "app/a", "1\n"), newRepository(t, "b", "1\n"), stubs{folder{t, t.TempDir()}}
	f.write("app/a", "2\n")
	s.at(f.path("app/git"), "project")
	f.must(os.Symlink(s.at(f.path("bin/git"), "bin"), s.path("git")))
	t.Chdir(f.path("app"))
	t.Setenv("PATH", strings.Join([]string{".", "", f.path("app"), f.path("bin"), s.dir, os.Getenv("PATH")}, ":"))
	t.Setenv("GIT_DIR", other.path(".git"))
	t.Setenv("GIT_TRACE", s.path("ran"))
	if f.in("app").expect("modified a +1 -1"); s.ran() != "" {
		t.Errorf("ran %q", s.ran())
	}
}
