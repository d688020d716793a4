package store

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAFullDiskIsAClearErrorAndLosesNothing(t *testing.T) {
	dir := t.TempDir()
	if err := syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=64m"); err != nil {
		t.Skip("mounting a small disk takes root:", err)
	}
	t.Cleanup(func() { check(syscall.Unmount(dir, syscall.MNT_DETACH)) })
	s, ballast := open(t, dir), filepath.Join(dir, "ballast")
	log := s.NewLog("a")
	check(log.Append(events(text("before"))))

	check(os.WriteFile(ballast, make([]byte, 60<<20), 0o600))
	refused := log.Append(events(text("refused")))
	check(s.Close())
	if _, err := Open(dir); !errors.Is(refused, DiskFull) || !errors.Is(err, DiskFull) {
		t.Fatalf("writing gave %v, and opening %v", refused, err)
	}
	check(os.Remove(ballast))
	read(t, open(t, dir), events(text("before")))
}
