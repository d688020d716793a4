package shell

import (
	"slices"
	"strings"
)

// overrides keep programs from waiting for a person. Git puts these variables
// before any repository's configuration.
var overrides = []string{
	"TERM=dumb", "PYTHONUNBUFFERED=1",
	"PAGER=cat", "GIT_PAGER=cat", "GH_PAGER=cat", "MANPAGER=cat", "SYSTEMD_PAGER=cat", "AWS_PAGER=",
	// Git keeps a message that it has prepared, and refuses an empty one.
	"GIT_EDITOR=true", "GIT_SEQUENCE_EDITOR=true",
	"EDITOR=false", "VISUAL=false", "HGEDITOR=false", "SVN_EDITOR=false",
	"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "GCM_INTERACTIVE=never", "SSH_ASKPASS_REQUIRE=never",
	"GH_PROMPT_DISABLED=1", "PIP_NO_INPUT=1", "DEBIAN_FRONTEND=noninteractive",
}

// withheld variables would make bash run something other than the text that
// was judged, or lead to the user's terminal or to a password window.
var withheld = []string{
	"BASH_ENV", "ENV", "SHELLOPTS", "BASHOPTS", "BASH_COMPAT", "BASH_XTRACEFD", "POSIXLY_CORRECT",
	"CDPATH", "GLOBIGNORE", "EXECIGNORE", "IFS", "PS4", "PWD", "OLDPWD",
	"GPG_TTY", "SSH_TTY", "SSH_ASKPASS", "SUDO_ASKPASS",
}

// unattended adapts an environment to a command that nobody is watching.
func unattended(env []string) []string {
	env = slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, value, _ := strings.Cut(entry, "=")
		isFunction := strings.HasPrefix(name, "BASH_FUNC_") || strings.HasPrefix(value, "() {")
		return isFunction || slices.Contains(withheld, name)
	})
	return append(env, overrides...) // os/exec keeps the last of each name
}
