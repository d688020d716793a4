package settings

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/zalando/go-keyring"
)

const address Address = "http://localhost:8080/v1"

// ring is a keyring that can fail, or stay locked until a channel closes.
type ring struct {
	secrets map[string]string
	locked  chan struct{}
	err     error
	calls   int
}

func (r *ring) open() error {
	r.calls++
	if r.locked != nil {
		<-r.locked
	}
	return r.err
}

func (r *ring) Get(account string) (string, error) {
	if err := r.open(); err != nil || r.secrets[account] != "" {
		return r.secrets[account], err
	}
	return "", keyring.ErrNotFound
}

func (r *ring) Set(account, secret string) error {
	err := r.open()
	if err == nil {
		r.secrets[account] = secret
	}
	return err
}

func (r *ring) Delete(account string) error {
	delete(r.secrets, account)
	return r.open()
}

func newKeys(t *testing.T) (start func() *Keys, r *ring, dirs Dirs) {
	r, dirs = &ring{secrets: map[string]string{}}, Dirs{Config: t.TempDir()}
	return func() *Keys { return NewKeys(dirs, r) }, r, dirs
}

func expectKey(t *testing.T, keys *Keys, at Address, want Key) {
	t.Helper()
	if got, err := keys.Get(t.Context(), "p", at); err != nil || got != want {
		t.Errorf("at %s: got %+v, %v; want %+v", at, got, err, want)
	}
}

func TestKeyBelongsToItsAddress(t *testing.T) {
	start, r, dirs := newKeys(t)
	saved := start().Put(t.Context(), "p", address, "s3cret")
	expectKey(t, start(), "http://127.0.0.1:8080", Key{"s3cret", true})
	if r.calls = 0; !saved.InKeyring {
		t.Error("it was not saved")
	}
	expectKey(t, start(), "http://localhost:8081/v1", Key{})
	expectKey(t, start(), "http://localhost:8080/other/v1", Key{})
	if r.calls != 0 {
		t.Error("the keyring was asked for a key that it never got")
	}
	must(t, filepath.WalkDir(dirs.Config, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); strings.Contains(path+string(data), "s3cret") {
			t.Errorf("%s holds the key", path)
		}
		return err
	}))
	must(t, start().Forget(t.Context(), "p", address))
	if expectKey(t, start(), address, Key{}); len(r.secrets) != 0 {
		t.Errorf("the keyring still has %v", r.secrets)
	}
}

func TestWithoutAKeyringTheKeyLastsForTheRun(t *testing.T) {
	start, r, _ := newKeys(t)
	keys := start()
	keys.Put(t.Context(), "p", address, "old")
	r.err = errors.New("no keyring")
	keys.Put(t.Context(), "p", address, "new")
	expectKey(t, keys, address, Key{Secret: "new"})
	r.err = nil
	expectKey(t, start(), address, Key{})
}

func TestLockedKeyring(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start, r, _ := newKeys(t)
		keys := start()
		unlock := func() {
			close(r.locked)
			synctest.Wait()
		}

		r.locked = make(chan struct{})
		if got := keys.Put(t.Context(), "p", address, "s"); got != (Key{Secret: "s"}) {
			t.Errorf("got %+v", got)
		}
		unlock()
		expectKey(t, keys, address, Key{"s", true})

		keys, r.locked = start(), make(chan struct{})
		if _, err := keys.Get(t.Context(), "p", address); err == nil {
			t.Error("a locked keyring gave no error")
		}
		unlock()
		expectKey(t, keys, address, Key{"s", true})

		r.locked = make(chan struct{})
		keys.Put(t.Context(), "p", address, "withdrawn")
		must(t, keys.Forget(t.Context(), "p", address))
		unlock()
		if expectKey(t, keys, address, Key{}); len(r.secrets) != 0 {
			t.Errorf("the keyring still has %v", r.secrets)
		}
	})
}
