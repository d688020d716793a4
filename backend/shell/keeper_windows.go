package shell

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// maxCommand leaves room under Windows' limit of 32,767 characters for one variable.
const maxCommand = 31 << 10

// launcher takes the command from the environment, since Git Bash splits and
// unescapes its command line by rules of its own. It first waits for a line of
// input, which comes once it is in its job, so that no child escapes.
const launcher = `read -r _ || exit; eval "unset KOSMO_COMMAND; $KOSMO_COMMAND"`

// goAhead is that line.
const goAhead = "\n"

// killedStatus is what a killed command reports on the other systems.
const killedStatus = 128 + 9

// LoginEnvironment returns Kosmo's own environment, which on Windows is the user's.
func LoginEnvironment(context.Context) ([]string, error) { return os.Environ(), nil }

// tree is a job object. Windows kills its processes when Kosmo's handle closes, however Kosmo ends.
type tree struct{ job windows.Handle }

// keeper knows the process trees of one Runner.
type keeper struct {
	bash string

	mu    sync.Mutex
	trees map[*tree]bool
}

func newKeeper() (*keeper, error) {
	// The bash on PATH may be the one that starts WSL, so look beside git.
	var folders []string
	if git, err := exec.LookPath("git"); err == nil {
		folders = append(folders, filepath.Join(git, `..\..`), filepath.Join(git, `..\..\..`))
	}
	folders = append(folders, os.Getenv("ProgramFiles")+`\Git`, os.Getenv("LocalAppData")+`\Programs\Git`)
	for _, folder := range folders {
		if bash, err := exec.LookPath(filepath.Join(folder, `bin\bash.exe`)); err == nil {
			// bin\bash.exe only starts the real one, which could be running before the job holds it.
			return &keeper{bash: filepath.Join(bash, `..\..\usr\bin\bash.exe`), trees: map[*tree]bool{}}, nil
		}
	}
	return nil, NoGitBash
}

// start runs command as cmd, in a job of its own. A caller that gives cmd its input sends the goAhead.
func (k *keeper) start(cmd *exec.Cmd, command string) (*tree, error) {
	if cmd.Stdin != nil {
		cmd.Env = append(cmd.Env, "MSYS2_ARG_CONV_EXCL=*") // or bash rewrites arguments that look like paths
		return k.launch(cmd, command)
	}
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = input.Close() }()
	t, err := k.launch(cmd, "exec </dev/null; "+command)
	if err == nil {
		_, _ = fmt.Fprint(input, goAhead) // if bash has died, its status says so
	}
	return t, err
}

func (k *keeper) launch(cmd *exec.Cmd, command string) (*tree, error) {
	cmd.Path = k.bash
	cmd.Args = []string{k.bash, "--norc", "-c", `PATH=/mingw64/bin:/usr/bin:$PATH; ` + launcher}
	cmd.Env = append(cmd.Env, "KOSMO_COMMAND="+command, "MSYSTEM=MINGW64")
	cmd.SysProcAttr = &syscall.SysProcAttr{HideWindow: true, CreationFlags: windows.CREATE_NO_WINDOW}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	job, err := confine(cmd.Process)
	if err != nil {
		return nil, errors.Join(err, cmd.Process.Kill(), cmd.Wait())
	}
	t := &tree{job}
	k.mu.Lock()
	defer k.mu.Unlock()
	k.trees[t] = true
	return t, nil
}

func confine(process *os.Process) (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, limitErr := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	var assignErr error
	handleErr := process.WithHandle(func(handle uintptr) {
		assignErr = windows.AssignProcessToJobObject(job, windows.Handle(handle))
	})
	if err := errors.Join(limitErr, handleErr, assignErr); err != nil {
		return 0, errors.Join(err, windows.CloseHandle(job))
	}
	return job, nil
}

// exited has nothing to record: a job, unlike a process id, is never reused.
func (*keeper) exited(*tree) {}

// end kills at once, as Windows has no way to ask a windowless process to end.
func (k *keeper) end(t *tree) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.kill(t)
}

// close ends every tree, and reports whether nothing survived.
func (k *keeper) close() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	for t := range k.trees {
		k.kill(t)
	}
	return true
}

func (k *keeper) kill(t *tree) {
	if k.trees[t] {
		delete(k.trees, t)
		_ = windows.TerminateJobObject(t.job, killedStatus) // closing kills too, but with status 0
		_ = windows.CloseHandle(t.job)
	}
}
