package shell

import (
	"slices"
	"strings"
)

// inputComplaints are what programs say, in lower case, on finding no input or no terminal.
var inputComplaints = []string{
	"tty", "terminal", "stdin", "standard input", "interactive", "ioctl", "no input", "eof",
	"end of file", "end of input", "no line found", "password", "passphrase", "y/n", "yes/no",
	"empty commit message", "editor", "host key verification failed",
}

// WantedInput reports whether a failed command's output fits a wait for input:
// it complains of that, stops at a prompt, or is empty, as after a failed read.
// A read of an empty input leaves no trace, so this errs towards yes.
func WantedInput(output string) bool {
	end := strings.ToLower(output[max(0, len(output)-1024):])
	if !strings.HasSuffix(end, "\n") {
		return true
	}
	line := strings.TrimSpace(end)
	return line == "" || strings.ContainsAny(line[len(line)-1:], ":?>") ||
		slices.ContainsFunc(inputComplaints, func(s string) bool { return strings.Contains(end, s) })
}
