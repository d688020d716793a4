//go:build unix

package shell

import (
	"io"
	"os"
	"testing"
)

func TestAServerGetsItsWordsAndStreamsUntouched(t *testing.T) {
	const word = `it's $HOME "*" ; \`
	s, err := runner(t).Serve(ServerSpec{
		Args: []string{"sh", "-c", `cat; printf %s "$1 $ENV"; echo log >&2; exit 4`, "sh", word},
		Env:  os.Environ(), Own: []string{"ENV=own"},
	})
	must(t, err)
	defer s.Stdout.Close()
	_, err = s.Stdin.WriteString("\x1b[1min\r\n")
	must(t, err)
	must(t, s.Stdin.Close())
	out, err := io.ReadAll(s.Stdout)
	must(t, err)
	if <-s.Done(); string(out) != "\x1b[1min\r\n"+word+" own" || s.Tail() != "log\n" || s.Exit() != 4 {
		t.Errorf("wrote %q and %q, status %d", out, s.Tail(), s.Exit())
	}
}
