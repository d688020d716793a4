//go:build unix

package shell

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func home(t *testing.T, shell string) string {
	path, err := exec.LookPath(shell)
	if err != nil {
		t.Skipf("%s is not installed", shell)
	}
	dir := t.TempDir()
	for name, value := range map[string]string{"HOME": dir, "ZDOTDIR": dir, "XDG_CONFIG_HOME": dir, "SHELL": path, "PATH": "/usr/bin:/bin"} {
		t.Setenv(name, value)
	}
	return dir
}

func TestLoginEnvironment(t *testing.T) {
	const profile = "echo Welcome; export FROM_PROFILE='two\nlines'\n"
	const rc = "printf 'no newline'; export PATH=\"$HOME/bin:$PATH\"\n"
	for shell, files := range map[string]map[string]string{
		"bash": {".bash_profile": profile, ".bashrc": "case $- in *i*) ;; *) return;; esac\n" + rc},
		"zsh":  {".zprofile": profile, ".zshrc": rc, ".zlogout": "echo Bye"},
		"fish": {"fish/config.fish": profile + "if status is-interactive\n" + rc + "end\n"},
	} {
		t.Run(shell, func(t *testing.T) {
			dir := home(t, shell)
			for name, content := range files {
				write(t, dir, name, content)
			}
			write(t, dir, "bin/mytool", "#!/bin/sh\necho \"$FROM_PROFILE\"\n")
			env, err := LoginEnvironment(t.Context())
			must(t, err)
			if got := finish(t, start(t, runner(t), dir, "mytool", env...)); got != "two\nlines\n" {
				t.Errorf("got %q", got)
			}
		})
	}
}

func TestAProfileThatHangs(t *testing.T) {
	dir := home(t, "bash")
	write(t, dir, ".bash_profile", "sh -c 'echo $$ > pid; exec sleep 600'\n")
	env, err := LoginEnvironment(t.Context())
	if !errors.Is(err, LoginSlow) || !strings.Contains(err.Error(), " 5 seconds") || !slices.Equal(env, os.Environ()) {
		t.Errorf("got %v and %d variables", err, len(env))
	}
	data, err := os.ReadFile(filepath.Join(dir, "pid"))
	must(t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(data)))
	must(t, err)
	eventually(t, "the profile's child is gone", func() bool {
		_, alive := inspect(pid)
		return !alive
	})
}

func TestAProfileThatFails(t *testing.T) {
	write(t, home(t, "bash"), ".bash_profile", "exit 4\n")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, ctx := range []context.Context{t.Context(), cancelled} {
		if env, err := LoginEnvironment(ctx); !errors.Is(err, LoginFailed) || !slices.Equal(env, os.Environ()) {
			t.Errorf("got %v and %d variables", err, len(env))
		}
	}
}
