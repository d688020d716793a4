//go:build unix

package remote

import (
	"errors"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func longDir(t *testing.T) string {
	return filepath.Join(t.TempDir(), strings.Repeat("long", 40))
}

// dataDirs runs a test with a folder short enough to hold a socket, and with one that is not.
func dataDirs(t *testing.T, test func(t *testing.T, dir string)) {
	short, err := os.MkdirTemp("", "kosmo") //nolint:usetesting // t.TempDir has the test's long name in it
	must(t, err)
	defer os.RemoveAll(short)
	t.Run("short", func(t *testing.T) { test(t, short) })
	t.Run("long", func(t *testing.T) { test(t, longDir(t)) })
}

func expectNoServer(t *testing.T, dir string) {
	t.Helper()
	if _, err := Dial(dir, "1"); !errors.Is(err, ErrNoServer) {
		t.Fatalf("Dial gives %v, want no server", err)
	}
}

func TestTheSocketIsPrivateAndGoesAtClose(t *testing.T) {
	dataDirs(t, func(t *testing.T, dir string) {
		must(t, os.MkdirAll(filepath.Join(dir, "run"), 0o777))
		expectNoServer(t, dir)
		server := serve(t, dir, newSample())
		must(t, dial(t, dir).Call(t.Context(), nil, "nothing"))

		socket := followLink(socketPath(dir))
		for _, path := range []string{socket, filepath.Dir(socket), filepath.Join(dir, "run")} {
			if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s is open to others: %v, %v", path, info, err)
			}
		}
		server.Close()
		for _, path := range []string{socket, socketPath(dir)} {
			if _, err := os.Lstat(path); !os.IsNotExist(err) {
				t.Errorf("%s is left: %v", path, err)
			}
		}
	})
}

func TestAStaleSocketIsReplaced(t *testing.T) {
	dataDirs(t, func(t *testing.T, dir string) {
		killed, _, err := listen(dir)
		must(t, err)
		killed.(*net.UnixListener).SetUnlinkOnClose(false)
		must(t, killed.Close())

		expectNoServer(t, dir)
		serve(t, dir, newSample())
		must(t, dial(t, dir).Call(t.Context(), nil, "nothing"))
	})
}

func TestALinkIsFollowedOnlyIntoAPrivateFolder(t *testing.T) {
	dir := longDir(t)
	serve(t, dir, newSample())
	folder := filepath.Dir(followLink(socketPath(dir)))
	must(t, os.Chmod(folder, 0o777))
	expectNoServer(t, dir)
	must(t, os.Chmod(folder, 0o700))
	dial(t, dir)
}

func TestAnotherVersionIsToldWhatToDo(t *testing.T) {
	dir := t.TempDir()
	serve(t, dir, newSample())
	_, err := Dial(dir, "2")
	if !errors.Is(err, OtherVersion) || !strings.Contains(err.Error(), "Kosmo 1 is running, and this is 2") {
		t.Errorf("Dial gives %v", err)
	}
}

func TestGarbageEndsOnlyItsConnection(t *testing.T) {
	dir := t.TempDir()
	serve(t, dir, newSample())
	client := dial(t, dir)
	conn, err := net.Dial("unix", followLink(socketPath(dir)))
	must(t, err)
	defer conn.Close()
	_, err = io.WriteString(conn, "hello?\n")
	must(t, err)
	_, err = io.ReadAll(conn)
	must(t, err)
	must(t, client.Call(t.Context(), nil, "nothing"))
}

func TestDrainWaitsForClientsThenAdmitsNoMore(t *testing.T) {
	dir := t.TempDir()
	server, first := serve(t, dir, newSample()), dial(t, dir)
	drained := make(chan struct{})
	go func() {
		defer close(drained)
		server.Drain(t.Context())
	}()
	second := dial(t, dir)
	must(t, first.Close())
	must(t, second.Call(t.Context(), nil, "nothing"))
	select {
	case <-drained:
		t.Fatal("drained with a client left")
	default:
	}
	must(t, second.Close())
	<-drained
	expectNoServer(t, dir)
}
