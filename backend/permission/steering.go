package permission

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// steeringGitOptions, before git's command, change what it runs.
const steeringGitOptions = "-c --config-env --exec-path --git-dir --work-tree -p --paginate"

const (
	npmSteering = "--script-shell --node-options --userconfig --globalconfig --registry --call --git -g --global --location"
	ccSteering  = "-wrapper -fplugin -specs -B"
)

// steeringOptions lists, by program or by program and subcommand, the options
// and operands that make it run some other code. No family covers them.
var steeringOptions = map[string]string{
	"git":            "--upload-pack --receive-pack --exec --ext-diff --output",
	"git bisect":     "run",
	"git clone":      "-u -c --config --template",
	"git difftool":   "-x --extcmd -t --tool",
	"git grep":       "-O --open-files-in-pager",
	"git init":       "--template",
	"git mergetool":  "-t --tool",
	"git rebase":     "-x",
	"git submodule":  "foreach",
	"go":             "-exec -toolexec -vettool -fixtool -overlay -modfile -compiler -gccgoflags",
	"go env":         "-w -u",
	"cargo":          "--config -Z",
	"npm":            npmSteering,
	"npx":            "--script-shell --node-options --userconfig --registry --call",
	"pnpm":           npmSteering + " --shell-mode",
	"yarn":           npmSteering + " global foreach",
	"bun":            "-e --eval --print --preload -g --global exec",
	"deno":           "eval repl",
	"make":           "-f --file --makefile -E --eval -e --environment-overrides",
	"just":           "--shell --shell-arg -c --command --set",
	"rake":           "-e -E -p -r --execute --require",
	"mise":           "exec x",
	"uv tool":        "run",
	"rustup":         "run",
	"rustc":          "-C --codegen -Z",
	"gradle":         "-I --init-script",
	"gradlew":        "-I --init-script",
	"docker":         "run exec --privileged",
	"podman":         "run exec --privileged",
	"docker-compose": "run exec",
	"kubectl":        "exec run debug --kubeconfig",
	"gh":             "alias extension",
	"find":           "-fprint -fprint0 -fprintf -fls -files0-from",
	"fd":             "-x -X --exec --exec-batch",
	"rg":             "--pre --hostname-bin",
	"ag":             "--pager",
	"sort":           "--compress-program --files0-from",
	"split":          "--filter",
	"install":        "--strip-program",
	"tar":            "-I -F --to-command --use-compress-program --checkpoint-action --info-script --new-volume-script --rsh-command",
	"zip":            "-T --unzip-command",
	"rsync":          "-e --rsh --rsync-path",
	"scp":            "-S -o -F",
	"sftp":           "-S -o -F -b",
	"curl":           "-K --config",
	"wget":           "-e --execute --use-askpass --config",
	"man":            "-P --pager -H --html",
	"psql":           "-c --command",
	"mysql":          "-e --execute --pager",
	"cmake":          "-E -P",
	"gcc":            ccSteering,
	"g++":            ccSteering,
	"cc":             ccSteering,
	"clang":          ccSteering,
}

// steering narrows t if the arguments make a program run some other code.
func (a *analysis) steering(t *traits, args []word, in scope) {
	name, rest := programName(args[0].value), args[1:]
	command := name
	if len(t.normal) > 1 {
		command += " " + t.normal[1].value
	}
	table := steeringOptions[name] + " " + steeringOptions[command]
	rest = withoutText(name, rest)
	steers := hasOption(rest, table) || mentions(rest, table)
	switch {
	case command == "git config":
		steers = !readsConfig(t.normal[2:])
	case name == "git":
		steers = steers || slices.ContainsFunc(rest, func(w word) bool { return strings.HasPrefix(w.value, "ext::") })
	case name == "go":
		steers = steers || slices.ContainsFunc(rest, func(w word) bool { return strings.Contains(w.value, "-extld") })
	case name == "tar" && len(rest) > 0 && !isOption(rest[0]): // its first word is options, with no dash
		steers = steers || strings.ContainsAny(rest[0].value, "IF")
	case name == "sed":
		steers = !onlyEdits(rest)
	case name == "make" || name == "just":
		steers = steers || slices.ContainsFunc(operands(rest), func(w word) bool {
			variable, value, ok := strings.Cut(w.value, "=")
			return ok && (!isNumber(value) || matchesAny(steeringVariables, strings.ToUpper(variable)))
		})
	}
	if steers || t.narrow {
		t.narrow = true
		if !listed("sed docker podman docker-compose kubectl", name) { // what those hold is not for this machine's shell
			t.caution = cmp.Or(t.caution, a.probe(withValuesApart(rest), in))
		}
	}
}

// withValuesApart turns --option=value, and name=value, into the value.
func withValuesApart(args []word) []word {
	args = slices.Clone(args)
	for i, w := range args {
		if name, value, ok := strings.Cut(w.value, "="); ok && !strings.Contains(name, " ") {
			args[i].value = strings.TrimPrefix(value, "!")
		}
	}
	return args
}

// sedEdits matches the sed scripts that only print, delete and substitute: none runs a command or opens a file.
var sedEdits = sync.OnceValue(func() *regexp.Regexp {
	// A bracket expression may hide a delimiter, so one that could is not accepted.
	text := func(d string) string {
		return `(?:[^` + d + `\\\[\n]|\\.|\[\^?(?:\[:[a-z]+:\]|[^` + d + `\[\]\n^])(?:\[:[a-z]+:\]|[^` + d + `\[\]\n])*\])*`
	}
	address := `(?:[0-9]+|\$|\+[0-9]+|/` + text("/") + `/I?)`
	commands := []string{`[pdq=]`}
	for _, d := range []string{"/", `\|`, "#", "@", ","} {
		commands = append(commands, `s`+d+text(d)+d+text(d)+d+`[gpiI0-9]*`)
	}
	return regexp.MustCompile(`^(?:\s*(?:` + address + `(?:,` + address + `)?)?!?(?:` + strings.Join(commands, "|") + `) *(?:[;\n]|$))+$`)
})

func onlyEdits(args []word) bool {
	args = slices.DeleteFunc(slices.Clone(args), func(w word) bool {
		return w.value == "" || listed("-i -i.bak --in-place", w.value)
	})
	options, rest, ok := parseOptions(args, "-n -E -r -s -z -u --quiet --regexp-extended", "-e --expression")
	var scripts []word
	for _, o := range options {
		if o.value.text != "" {
			scripts = append(scripts, o.value)
		}
	}
	if len(scripts) == 0 {
		scripts = rest[:min(1, len(rest))]
	}
	return ok && !slices.ContainsFunc(rest, isOption) &&
		!slices.ContainsFunc(scripts, func(w word) bool { return !w.plain() || !sedEdits().MatchString(w.value) })
}
