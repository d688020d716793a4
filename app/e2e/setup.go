//go:build e2e

package e2e

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// What every desk shares. setUp sets them before the first test.
var (
	automation string // the built testdata/automation.c
	goCache    string // the user's, so that a project's go test does not compile the standard library
)

func setUp(dir string) error {
	automation = filepath.Join(dir, "automation.so")
	const compile = `cc -shared -fPIC -Wall -Wl,-z,lazy -o "$0" testdata/automation.c $(pkg-config --cflags webkit2gtk-4.1)`
	if said, err := exec.Command("sh", "-c", compile, automation).CombinedOutput(); err != nil {
		return fmt.Errorf("compiling automation.c: %w\n%s", err, said)
	}
	cache, err := exec.Command("go", "env", "GOCACHE").Output()
	goCache = strings.TrimSpace(string(cache))
	return err
}
