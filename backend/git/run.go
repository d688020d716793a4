package git

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"kosmo/backend/workspace"
)

// repository runs git in a project.
type repository struct {
	project *workspace.Workspace
	prefix  string // the project's path from the top of the repository, with a final slash; empty at the top
	program string
	options []string
	env     []string
}

// open makes git safe to run in a project. Of all that a configuration can have git run,
// status and cat-file reach only the file monitor, hooks, filters, submodules and fetches.
func open(ctx context.Context, w *workspace.Workspace) (*repository, error) {
	top, ok := w.Repository()
	if !ok {
		return nil, NotARepository.With("path", w.Root())
	}
	program, err := findProgram(top)
	if err != nil {
		return nil, err
	}
	r := &repository{
		project: w, program: program, env: environment(),
		options: []string{"--no-pager", "--no-optional-locks", "--literal-pathspecs", "-c", "core.fsmonitor=", "-c", "core.hooksPath=" + os.DevNull},
	}
	place, err := r.run(ctx, "", maxListBytes, "rev-parse", "--is-inside-work-tree", "--show-prefix")
	if err != nil {
		return nil, err
	}
	if r.prefix, ok = strings.CutPrefix(strings.TrimSuffix(string(place), "\n"), "true\n"); !ok {
		return nil, NotARepository.With("path", w.Root())
	}
	return r, r.disarmFilters(ctx)
}

// disarmFilters blanks each filter's settings, whichever file or include they come from.
// Unlike -c, --config-env takes a name with an equals sign, and a git too old for it refuses to run.
func (r *repository) disarmFilters(ctx context.Context) error {
	keys, err := r.run(ctx, "", maxListBytes, "config", "--list", "--name-only", "-z")
	for key := range strings.SplitSeq(string(keys), "\x00") {
		if strings.HasPrefix(key, "filter.") {
			r.options = append(r.options, "--config-env="+key+"="+blank)
		}
	}
	return err
}

// blank names an empty variable.
const blank = "KOSMO_BLANK"

// findProgram looks for git on the PATH, but never in the repository.
func findProgram(top string) (string, error) {
	inside := func(path string) bool {
		resolved, err := filepath.EvalSymlinks(path)
		name, _ := filepath.Rel(top, resolved)
		return err != nil || filepath.IsLocal(name)
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		if !filepath.IsAbs(dir) || inside(dir) {
			continue
		}
		if program, err := exec.LookPath(filepath.Join(dir, "git")); err == nil && !inside(program) {
			return program, nil
		}
	}
	return "", NoGit
}

// environment keeps the user's own configuration, which says what to ignore and how lines
// end, and drops the variables that point git at another repository or make it write.
func environment() []string {
	env := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(strings.ToUpper(variable), "=")
		return strings.HasPrefix(name, "GIT_") && !slices.Contains([]string{"GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"}, name)
	})
	return append(env, blank+"=", "LC_ALL=C", "GIT_NO_LAZY_FETCH=1",
		"GIT_ALLOW_PROTOCOL=", // stops the fetch in a git that does not know the variable before
	)
}

// run gives a command's output, which may be at most limit bytes.
func (r *repository) run(ctx context.Context, input string, limit int, args ...string) ([]byte, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	output, complaints := capped{limit: limit, overflow: func() { stop(TooMany) }}, capped{limit: 64 << 10, overflow: func() {}}
	cmd := exec.CommandContext(ctx, r.program, slices.Concat(r.options, args)...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr, cmd.WaitDelay = r.project.Root(), r.env, windowless(), time.Second
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &output, &complaints
	switch err := cmd.Run(); {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case err == nil:
		return output.data, nil
	case bytes.Contains(complaints.data, []byte("fatal: not a git repository")):
		return nil, NotARepository.With("path", r.project.Root())
	default:
		return output.data, Failed.With("cause", cmp.Or(reason(string(complaints.data)), err.Error()))
	}
}

// reason is git's fatal complaint, or else its first.
func reason(complaints string) string {
	if _, fatal, ok := strings.Cut(complaints, "fatal: "); ok {
		complaints = fatal
	}
	line, _, _ := strings.Cut(complaints, "\n")
	return workspace.Clip(strings.TrimSpace(line), 300)
}

// capped keeps the start of what is written to it.
type capped struct {
	data     []byte
	limit    int
	overflow func()
}

func (c *capped) Write(p []byte) (int, error) {
	room := c.limit - len(c.data)
	if c.data = append(c.data, p[:min(len(p), room)]...); len(p) > room {
		c.overflow()
	}
	return len(p), nil
}
