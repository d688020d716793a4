//go:build unix

package shell

import (
	"crypto/rand"
	"fmt"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"syscall"
)

// maxCommand leaves room under Linux's limit of 128 KiB for one argument.
const maxCommand = 127 << 10

// goAhead is the input that a server waits for before it starts.
const goAhead = ""

// keeper knows the process trees of one Runner.
type keeper struct {
	bash     string
	variable string // in the environment of every process of these trees
	since    moment

	mu       sync.Mutex
	guardian *guardian
	trees    []*tree
}

func newKeeper() (*keeper, error) {
	bash, err := findBash()
	if err != nil {
		return nil, err
	}
	k := &keeper{bash: bash, variable: "KOSMO_RUN_" + rand.Text()[:12], since: now()}
	k.guardian, err = startGuardian(bash, k.family(nil))
	return k, err
}

// findBash prefers a newer bash to the very old one that macOS ships.
func findBash() (string, error) {
	for _, name := range []string{"/opt/homebrew/bin/bash", "/usr/local/bin/bash", "/bin/bash", "bash"} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", NoBash
}

// start runs command as cmd, in a session of its own.
func (k *keeper) start(cmd *exec.Cmd, command string) (*tree, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.guardian.gone() {
		g, err := startGuardian(k.bash, k.family(k.trees))
		if err != nil {
			return nil, err
		}
		k.guardian.dismiss()
		k.guardian = g
	}
	t := &tree{number: len(k.trees)}
	cmd.Path = k.bash
	cmd.Args = []string{"bash", "--norc", "-c", enrol + command}
	cmd.Env = append(cmd.Env, k.variable+"="+strconv.Itoa(t.number))
	cmd.ExtraFiles = append(cmd.ExtraFiles, k.guardian.pipe)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	t.session = cmd.Process.Pid
	k.trees = append(k.trees, t)
	return t, nil
}

// exited records that a command's process id is free for reuse.
func (k *keeper) exited(t *tree) {
	t.exited.Store(int64(now()))
	k.mu.Lock()
	defer k.mu.Unlock()
	k.guardian.tell(t)
}

func (k *keeper) end(t *tree) {
	family{mark: fmt.Sprintf("%s=%d\x00", k.variable, t.number), since: k.since, trees: []*tree{t}}.end()
}

// close ends every tree, and reports whether nothing survived.
func (k *keeper) close() bool {
	k.mu.Lock()
	all := k.family(slices.Clone(k.trees))
	k.mu.Unlock()
	defer k.guardian.dismiss()
	return all.end()
}

func (k *keeper) family(trees []*tree) family {
	return family{mark: k.variable + "=", since: k.since, trees: trees}
}
