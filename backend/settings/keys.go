package settings

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/zalando/go-keyring"
)

// keyringPatience is how long a keyring may take, which includes asking the user to unlock it.
const keyringPatience = 10 * time.Second

// Key is a key that the user gave to Kosmo.
type Key struct {
	Secret    string // empty if there is none
	InKeyring bool   // otherwise it lasts for this run
}

// Keys holds the keys that the user gave to Kosmo. Each belongs to a provider
// at an address, and is never returned for another.
//
// An empty file records each key in the keyring. The keyring is asked for
// those alone, so a provider with no key never waits for it or unlocks it.
type Keys struct {
	dirs Dirs
	ring Keyring
	turn chan struct{} // held while the keyring is in use

	mu    sync.Mutex
	known map[string]Key // by account
}

// NewKeys touches neither the disk nor the keyring.
func NewKeys(dirs Dirs, ring Keyring) *Keys {
	return &Keys{dirs: dirs, ring: ring, turn: make(chan struct{}, 1), known: map[string]Key{}}
}

// Get fails only if the key is in a keyring that does not answer.
func (k *Keys) Get(ctx context.Context, provider string, address Address) (Key, error) {
	account := k.account(provider, address)
	if key := k.recall(account); key.Secret != "" || !k.recorded(account) {
		return key, nil
	}
	err := k.ask(ctx, func() error {
		secret, err := k.ring.Get(account)
		if err == nil {
			k.replace(account, "", Key{secret, true})
		}
		return err
	})
	return k.recall(account), err
}

// Put saves a key in the keyring or, if that fails, keeps it for this run.
func (k *Keys) Put(ctx context.Context, provider string, address Address, secret string) Key {
	account := k.account(provider, address)
	k.discard(account) // or the next run might find an older key
	k.replace(account, "", Key{Secret: secret})
	// The key itself tells the caller whether this worked.
	_ = k.ask(ctx, func() error {
		if err := k.ring.Set(account, secret); err != nil {
			return err
		}
		if k.recall(account).Secret != secret { // forgotten or replaced while the keyring was locked
			return k.ring.Delete(account)
		}
		if err := WriteFile(k.record(account), nil); err != nil {
			return err
		}
		k.replace(account, secret, Key{secret, true})
		return nil
	})
	return k.recall(account)
}

// Forget ends Kosmo's use of a key. An error means that a copy stays in the keyring.
func (k *Keys) Forget(ctx context.Context, provider string, address Address) error {
	account := k.account(provider, address)
	recorded := k.recorded(account)
	k.discard(account)
	if !recorded {
		return nil
	}
	return k.ask(ctx, func() error { return k.ring.Delete(account) })
}

// Has reports whether a key was given, without asking the keyring.
func (k *Keys) Has(provider string, address Address) bool {
	account := k.account(provider, address)
	return k.recall(account).Secret != "" || k.recorded(account)
}

// ask stops waiting for a keyring that hangs. A call cannot be cancelled, so one that has begun takes effect late.
func (k *Keys) ask(ctx context.Context, call func() error) error {
	ctx, cancel := context.WithTimeout(ctx, keyringPatience)
	defer cancel()
	select {
	case k.turn <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	done := make(chan error, 1)
	go func() {
		done <- call()
		<-k.turn
	}()
	select {
	case err := <-done:
		if errors.Is(err, keyring.ErrNotFound) {
			return nil
		}
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// account names a key in the keyring, which every KOSMO_HOME of a user shares.
func (k *Keys) account(provider string, address Address) string {
	account := provider + " at " + address.Service()
	if k.dirs.Isolated {
		account += " for " + k.dirs.Config
	}
	return account
}

func (k *Keys) record(account string) string {
	return filepath.Join(k.dirs.Config, "in-keyring", fmt.Sprintf("%.12x", sha256.Sum256([]byte(account))))
}

func (k *Keys) recorded(account string) bool {
	_, err := os.Stat(k.record(account))
	return err == nil
}

func (k *Keys) recall(account string) Key {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.known[account]
}

// replace remembers a key if the account's secret is still old.
func (k *Keys) replace(account, old string, key Key) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.known[account].Secret == old && (!key.InKeyring || k.recorded(account)) {
		k.known[account] = key
	}
}

func (k *Keys) discard(account string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.known, account)
	_ = os.Remove(k.record(account)) // usually there is none
}
