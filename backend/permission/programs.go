package permission

// suite is a program with subcommands.
type suite struct {
	flags, valued string // selectors: options that may stand before a subcommand without changing the family
	nested        string // subcommands whose next word belongs to the family too; * for all
	runs          string // subcommands that run the program named next
}

const (
	npmFlags  = "-s --silent -q --quiet -y --yes --if-present --workspaces --no-install --no --offline"
	npmValued = "-w --workspace --prefix --loglevel"
)

var (
	containers = suite{
		valued: "-f --file -p --project-name --profile",
		nested: "compose container image volume network system buildx builder context",
	}
	pip = suite{flags: "-q --quiet"}

	suites = map[string]suite{
		"git": {
			flags:  "--no-pager -P --no-optional-locks --literal-pathspecs --no-replace-objects --bare -p --paginate --exec-path",
			valued: "-C -c --git-dir --work-tree --namespace --config-env",
			nested: "stash remote submodule worktree bisect lfs notes sparse-checkout subtree",
		},
		"go":  {valued: "-C", nested: "mod work run", runs: "tool"},
		"npm": {flags: npmFlags, valued: npmValued, nested: "run run-script config cache", runs: "exec x"},
		"pnpm": {
			flags: "-r --recursive -w --workspace-root -s --silent --parallel --stream --if-present", valued: "-F --filter -C --dir",
			nested: "run run-script config store", runs: "exec dlx",
		},
		"yarn":           {flags: "-s --silent", valued: "--cwd", nested: "run config", runs: "exec dlx"},
		"bun":            {flags: "--silent --bun", valued: "-F --filter --cwd", nested: "run pm", runs: "x"},
		"deno":           {flags: "-q --quiet", nested: "task run"},
		"cargo":          {flags: "-q --quiet -v --verbose --locked --offline --frozen", valued: "--color -C"},
		"make":           {flags: "-s --silent -k -B -j -0 -1 -2 -3 -4 -5 -6 -7 -8 -9 --jobs --no-print-directory", valued: "-C --directory"},
		"uv":             {flags: "-q --quiet --frozen --locked --no-sync --offline", valued: "--project --directory --package --extra --group", nested: "pip tool python", runs: "run"},
		"poetry":         {flags: "-q --quiet", valued: "-C --directory", runs: "run"},
		"pipenv":         {runs: "run"},
		"pipx":           {runs: "run"},
		"pdm":            {runs: "run"},
		"hatch":          {runs: "run"},
		"pixi":           {runs: "run"},
		"conda":          {valued: "-n --name", nested: "env", runs: "run"},
		"mise":           {nested: "run"},
		"asdf":           {runs: "exec"},
		"rbenv":          {runs: "exec"},
		"pyenv":          {runs: "exec"},
		"bundle":         {runs: "exec"},
		"composer":       {valued: "-d --working-dir", nested: "run run-script", runs: "exec"},
		"turbo":          {valued: "-F --filter", nested: "run"},
		"nx":             {nested: "run"},
		"lerna":          {valued: "--scope", nested: "run", runs: "exec"},
		"docker":         containers,
		"podman":         containers,
		"docker-compose": {valued: containers.valued},
		"kubectl":        {valued: "-n --namespace", nested: "config rollout"},
		"gh":             {valued: "-R --repo", nested: "*"},
		"glab":           {valued: "-R --repo", nested: "*"},
		"aws":            {nested: "*"},
		"az":             {nested: "*"},
		"gcloud":         {nested: "*"},
		"dotnet":         {nested: "tool"},
		"mvn":            {flags: "-q -B"},
		"gradle":         {flags: "-q --no-daemon", valued: "-p"},
		"gradlew":        {flags: "-q --no-daemon", valued: "-p"},
		"pip":            pip,
		"pip3":           pip,
		"just":           {},
		"task":           {},
		"rake":           {},
		"terraform":      {nested: "state workspace"},
		"helm":           {},
		"brew":           {},
		"rustup":         {},
		"swift":          {},
		"hg":             {},
		"svn":            {},
	}

	// runners run the program named first.
	runners = map[string]suite{
		"npx":  {flags: npmFlags, valued: npmValued},
		"pnpx": {},
		"bunx": {flags: "--bun"},
		"uvx":  {flags: "-q --quiet"},
	}
)

// plainPrograms have no subcommands, so their family is their name alone. For
// a program in no table, a first argument that looks like a subcommand is taken for one.
const plainPrograms = `ls cat head tail wc grep egrep fgrep rg ag fd find tree stat file du df diff cmp comm sort uniq cut tr tee
	paste column nl tac rev xxd od hexdump strings jq yq sed echo printf pwd which type whoami id date sleep seq basename
	dirname realpath readlink mkdir rmdir touch cp mv rm ln chmod chown tar zip unzip gzip gunzip curl wget ps pgrep lsof
	printenv man md5sum sha256sum shasum base64 test true false gofmt goimports pytest mypy black flake8 eslint prettier tsc
	jest vitest mocha rustc gcc g++ cc clang javac shellcheck`

// inlineCode programs take code in their arguments, and so have no family.
const inlineCode = "awk mawk nawk sqlite3 osascript ed ex vi vim nvim emacs dc m4 timeit pdb code runpy cprofile trace"
