//go:build unix

package editor

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestTheUsersGraphicalEditorOpensTheLine(t *testing.T) {
	bin := t.TempDir()
	for _, program := range []string{"code", "kate", "vim"} {
		if err := os.WriteFile(filepath.Join(bin, program), nil, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	const file = "/p/a LINE; b.go"
	for named, want := range map[string][]string{
		"":                {bin + "/code", "--goto", file + ":7"},
		"vim":             {bin + "/code", "--goto", file + ":7"},
		"kate --block":    {bin + "/kate", "--line", "7", file},
		bin + "/kate":     {bin + "/kate", "--line", "7", file},
		"zed, not there ": {bin + "/code", "--goto", file + ":7"},
	} {
		cmd, err := Command(func(name string) string { return map[string]string{"PATH": bin, "EDITOR": named}[name] }, file, 7)
		if err != nil || !slices.Equal(cmd.Args, want) {
			t.Errorf("with EDITOR=%s: %v, %v", named, cmd, err)
		}
	}
	if _, err := Command(func(string) string { return "" }, file, 7); !errors.Is(err, NoEditor) {
		t.Errorf("got %v", err)
	}
}
