// Package undo owns the snapshots of what Kosmo changed in a project, and taking
// those changes back.
//
// A vault holds two things. Each conversation has a shelf, with the contents that
// its snapshots name. Each project has a mirror, a copy of its files from which the
// earlier content of whatever a command changed is taken; it can always be made again.
package undo

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"kosmo/backend/undo/pack"
	"kosmo/backend/workspace"
	"kosmo/backend/workspace/disk"
)

const (
	shelvesDir = "shelves"
	mirrorsDir = "mirrors"
)

// limits bound what a vault costs. docs/undo.md states them.
type limits struct {
	quota     int64         // bytes in the vault
	age       time.Duration // of anything in it
	reserve   int64         // bytes of the disk that copies in bulk leave free
	fileBytes int64
	copyBytes int64 // of a mirror, and of what one turn's commands changed
	entries   int   // files and folders in a mirror
	starting  time.Duration
	finishing time.Duration
	watched   int // files checked around each command
	probed    int // entries looked at, each turn, in folders that have no copy
}

// Vault keeps snapshots. It is safe for concurrent use, by one process at a time.
type Vault struct {
	// Keys, if set before the vault is used, gives the API keys in use. No file that holds one is copied.
	Keys func() []string

	dir string
	limits

	mu      sync.Mutex
	shelves map[string]*pack.Store
	mirrors map[string]*mirror // those that a turn is using
	counts  map[[2]string]count
	written int64 // bytes since the last clean-up
	tidying bool
	closed  bool
	chores  sync.WaitGroup
}

// NewVault gives the vault in dir, which should be directly in Kosmo's data folder:
// no snapshot enters either. It does no I/O until it is used.
func NewVault(dir string) *Vault {
	return &Vault{
		dir: dir,
		limits: limits{
			quota: 2 << 30, age: 30 * 24 * time.Hour, reserve: 512 << 20,
			fileBytes: workspace.MaxFileBytes, copyBytes: 512 << 20, entries: 200_000,
			starting: 3 * time.Second, finishing: 10 * time.Second, watched: 64, probed: 4000,
		},
		shelves: map[string]*pack.Store{}, mirrors: map[string]*mirror{}, counts: map[[2]string]count{},
	}
}

// Close waits for any clean-up to end.
func (v *Vault) Close() {
	v.mu.Lock()
	v.closed = true
	v.mu.Unlock()
	v.chores.Wait()
}

// Forget deletes a conversation's snapshots. Other conversations have their own
// copies. The mirror of its project goes too, as it holds the same contents.
func (v *Vault) Forget(conversation string) {
	name := key(conversation)
	report(v.shelf(name).Remove(filepath.Join(v.dir, shelvesDir, name)))
	mirrors, _ := os.ReadDir(filepath.Join(v.dir, mirrorsDir)) // there may be none
	for _, m := range mirrors {
		if _, err := os.Stat(filepath.Join(v.dir, mirrorsDir, m.Name(), name)); err == nil {
			v.discard(m.Name())
		}
	}
}

func (v *Vault) shelf(name string) *pack.Store {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.shelves[name] == nil {
		v.shelves[name] = pack.New(filepath.Join(v.dir, shelvesDir, name), true)
	}
	return v.shelves[name]
}

// room is how much may be copied in bulk, leaving the disk its reserve.
func (v *Vault) room() int64 {
	free, err := disk.Free(v.dir)
	if err != nil {
		return 0
	}
	return min(v.copyBytes, free-v.reserve)
}

// keyFinder gives a test for contents that must not be copied.
func (v *Vault) keyFinder() func(data []byte) bool {
	const shortestKey = 8 // local servers take words such as "none"
	keys := sync.OnceValue(func() (keys [][]byte) {
		if v.Keys != nil {
			for _, key := range v.Keys() {
				if len(key) >= shortestKey {
					keys = append(keys, []byte(key))
				}
			}
		}
		return keys
	})
	return func(data []byte) bool {
		first, _, _ := bytes.Cut(data, []byte("\n"))
		return bytes.HasPrefix(first, []byte("-----BEGIN ")) && bytes.Contains(first, []byte("PRIVATE KEY")) ||
			slices.ContainsFunc(keys(), func(key []byte) bool { return bytes.Contains(data, key) })
	}
}

// key makes a file name of any text.
func key(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}

// report logs a fault that must not fail a turn. What it cost is named in the preview.
func report(err error) {
	if err != nil {
		slog.Debug("undo vault", "error", err)
	}
}
