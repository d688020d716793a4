//go:build unix

package shell

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

const loginTimeout = 5 * time.Second

// LoginEnvironment returns the environment that the user has in a terminal, by
// asking their shell. If that fails or takes over five seconds, it returns
// Kosmo's own environment together with a problem to tell the user about.
func LoginEnvironment(ctx context.Context) ([]string, error) {
	ctx, cancel := context.WithTimeout(ctx, loginTimeout)
	defer cancel()
	shell := cmp.Or(os.Getenv("SHELL"), "bash")
	env, err := askShell(ctx, shell)
	switch {
	case err == nil:
		return env, nil
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return os.Environ(), LoginSlow.With("shell", shell, "seconds", loginTimeout.Seconds())
	default:
		return os.Environ(), LoginFailed.With("shell", shell, "cause", cmp.Or(ctx.Err(), err))
	}
}

func askShell(ctx context.Context, shell string) ([]string, error) {
	fence := rand.Text() // parts the answer from banners
	script := fmt.Sprintf("/bin/sh -c 'printf %[1]s; /usr/bin/env -0; printf %[1]s'", fence)
	args := []string{"-l", "-i", "-c", script}
	if filepath.Base(shell) == "bash" {
		// A login bash skips .bashrc, which the bash in a terminal window reads afterwards.
		args = []string{"-l", "-i", "-c", `exec "$0" -i -c "$1"`, shell, script}
	}
	var answer boundedBuffer
	since := now()
	cmd := exec.CommandContext(ctx, shell, args...)
	cmd.Dir, _ = os.UserHomeDir() // with none, any folder does
	cmd.Stdout = &answer
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.WaitDelay = 100 * time.Millisecond // an agent that the profile started may hold the pipe
	cmd.Cancel = func() error {
		hung := family{since: since, trees: []*tree{{session: cmd.Process.Pid}}}
		for _, p := range hung.members(nil) {
			p.signal(syscall.SIGKILL) // an interactive shell ignores TERM
		}
		return nil
	}
	err := cmd.Run()
	pieces := bytes.Split(answer, []byte(fence))
	for i := len(pieces) - 2; i > 0; i-- { // a shell may echo the script, fences and all
		if entries, ok := strings.CutSuffix(string(pieces[i]), "\x00"); ok {
			return strings.Split(entries, "\x00"), nil
		}
	}
	return nil, cmp.Or(err, errors.New("it exited without an answer"))
}

// boundedBuffer keeps at least the last megabyte written to it.
type boundedBuffer []byte

func (b *boundedBuffer) Write(data []byte) (int, error) {
	const size = 1 << 20
	if len(*b) > 2*size {
		*b = append((*b)[:0], (*b)[len(*b)-size:]...)
	}
	*b = append(*b, data...)
	return len(data), nil
}
