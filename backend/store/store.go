// Package store keeps what outlives the process: conversations, projects,
// grants, drafts and the window's preferences. A write that has returned is on disk.
package store

import (
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"

	"kosmo/backend/problem"
	"kosmo/backend/workspace/disk"
)

// format is the version of the keys and values. Raising it takes a migration.
const format = 1

// reserve is the free space that a write, a flush and a compaction may need together, in bytes.
const reserve = 48 << 20

// Problems with the store.
const (
	Locked      problem.Code = "store.locked" // another process has it open
	TooNew      problem.Code = "store.tooNew"
	CannotOpen  problem.Code = "store.cannotOpen"
	CannotWrite problem.Code = "store.cannotWrite"
	DiskFull    problem.Code = "store.diskFull"
	NotFound    problem.Code = "store.notFound"
)

// Store is safe for concurrent use. Only one process at a time can have it open.
type Store struct {
	db    *badger.DB
	dir   string       // empty if it is in memory
	inUse sync.RWMutex // Close and Delete take it alone: Badger would fail a reader or a writer meanwhile
}

// Open opens the store in a data folder, making both if need be. A store from
// a newer Kosmo is refused untouched.
func Open(dataDir string) (*Store, error) {
	dir := filepath.Join(dataDir, "store")
	db, err := openFolder(dir)
	switch {
	case err == nil:
		return &Store{db: db, dir: dir}, nil
	case errors.Is(err, TooNew), errors.Is(err, DiskFull):
		return nil, err
	case strings.Contains(err.Error(), "Another process is using this Badger database"): // Badger has no type for it
		return nil, Locked
	default:
		return nil, CannotOpen.With("folder", dir, "cause", err)
	}
}

func openFolder(dir string) (*badger.DB, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	if err := checkRoom(dir); err != nil {
		return nil, err
	}
	if err := claimFormat(dir); err != nil {
		return nil, err
	}
	db, err := badger.Open(lean(dir))
	// A crash can leave an empty log file. Badger fails on each such file once, and mends it in doing so.
	for try := 0; err != nil && strings.Contains(err.Error(), "Create a new file") && try < 3; try++ {
		db, err = badger.Open(lean(dir))
	}
	return db, err
}

// checkRoom refuses in time: Badger writes through mapped memory, so a full disk would end the process.
func checkRoom(dir string) error {
	if free, err := disk.Free(dir); err == nil && free < reserve {
		return DiskFull.With("folder", dir, "megabytes", reserve>>20)
	}
	return nil
}

// claimFormat keeps the version beside Badger's files, because opening Badger changes them.
func claimFormat(dir string) error {
	path := filepath.Join(dir, "FORMAT")
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) || err == nil && len(data) == 0 {
		return os.WriteFile(path, []byte(strconv.Itoa(format)+"\n"), 0o600)
	}
	if err != nil {
		return err
	}
	found, err := strconv.Atoi(strings.TrimSpace(string(data)))
	if err == nil && found > format {
		return TooNew.With("folder", dir)
	}
	return err
}

// InMemory gives a store that leaves no trace, and keeps no events.
func InMemory() (*Store, error) {
	db, err := badger.Open(lean("").WithInMemory(true))
	return &Store{db: db}, err
}

// lean sizes Badger for a desktop: its defaults map over 2 GiB.
func lean(dir string) badger.Options {
	return badger.DefaultOptions(dir).
		WithLogger(nil).WithMetricsEnabled(false).WithSyncWrites(true).WithDetectConflicts(false).
		WithMemTableSize(8 << 20).WithNumMemtables(2).
		WithValueLogFileSize(maxRecord).WithValueThreshold(inlineLimit).
		WithCompression(options.None).WithBlockCacheSize(0).
		WithNumCompactors(2).WithNumLevelZeroTables(2).WithNumLevelZeroTablesStall(64)
}

// Close waits for whoever is using the store, and releases it for another process. Any later use is an error.
func (s *Store) Close() error {
	s.inUse.Lock()
	defer s.inUse.Unlock()
	return s.db.Close()
}

func (s *Store) view(look func(*badger.Txn) error) error {
	s.inUse.RLock()
	defer s.inUse.RUnlock()
	return s.db.View(look)
}

func (s *Store) update(change func(*badger.Txn) error) error {
	if err := checkRoom(s.dir); err != nil {
		return err
	}
	s.inUse.RLock()
	defer s.inUse.RUnlock()
	if err := s.db.Update(change); err != nil {
		return CannotWrite.With("folder", s.dir, "cause", err)
	}
	return nil
}

func (s *Store) put(key string, value any) error {
	return s.update(func(txn *badger.Txn) error { return setJSON(txn, key, value) })
}

func (s *Store) remove(key string) error {
	return s.update(func(txn *badger.Txn) error { return txn.Delete([]byte(key)) })
}

func setJSON(txn *badger.Txn, key string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return txn.Set([]byte(key), data)
}

// get gives the zero value for a missing key.
func get[T any](s *Store, key string) (value T, err error) {
	err = s.view(func(txn *badger.Txn) error {
		item, err := txn.Get([]byte(key))
		if err != nil {
			return err
		}
		return item.Value(func(data []byte) error { return json.Unmarshal(data, &value) })
	})
	if errors.Is(err, badger.ErrKeyNotFound) {
		err = nil
	}
	return value, err
}

func list[T any](s *Store, prefix string) ([]T, error) {
	values := []T{}
	err := s.scan(prefix, func(_, data []byte) error {
		var value T
		err := json.Unmarshal(data, &value)
		if err == nil {
			values = append(values, value)
		}
		return err
	})
	return values, err
}

// scan visits the records under a prefix in order. One that cannot be read hides only itself.
func (s *Store) scan(prefix string, visit func(key, value []byte) error) error {
	return s.view(func(txn *badger.Txn) error {
		records := txn.NewIterator(badger.IteratorOptions{Prefix: []byte(prefix)})
		defer records.Close()
		for records.Rewind(); records.Valid(); records.Next() {
			item := records.Item()
			if err := item.Value(func(value []byte) error { return visit(item.Key(), value) }); err != nil {
				slog.Warn("skipping an unreadable record", "key", string(item.Key()), "error", err)
			}
		}
		return nil
	})
}
