package plan

import (
	"log/slog"
	"os"
	"path/filepath"
	"sync"

	"github.com/fsnotify/fsnotify"

	"kosmo/backend/conversation"
)

// maxFolders is how many folders are watched for one plan. The gate covers any others.
const maxFolders = 512

// Watcher serves every conversation with one of the system's watchers, which are
// scarce. The zero value is ready, and holds nothing until it is first used.
type Watcher struct {
	mu      sync.Mutex
	system  *fsnotify.Watcher
	watches map[*Watch]bool
	closed  bool
	relay   sync.WaitGroup
}

// Watch is one conversation's interest.
type Watch struct {
	// Stirred receives when something may have changed.
	Stirred <-chan struct{}

	watcher *Watcher
	stir    chan struct{}
	paths   map[string]bool // the files, and the folders on the way to them
	folders map[string]bool // true where any file matters, as for a search
}

// Watch starts an interest in nothing.
func (w *Watcher) Watch() *Watch {
	stir := make(chan struct{}, 1)
	return &Watch{Stirred: stir, watcher: w, stir: stir}
}

// Stir acts as a change on disk does.
func (w *Watch) Stir() {
	select {
	case w.stir <- struct{}{}:
	default:
	}
}

// Follow makes a watch cover the folders of the files that a plan cites or its searches match, and no others.
// It reports whether it added a folder, in which a change may just have been missed.
func (in Inspector) Follow(w *Watch, p *conversation.Plan, readings []Reading) (added bool) {
	paths, folders := map[string]bool{}, map[string]bool{}
	cover := func(name string, wholeFolder bool) {
		path := filepath.FromSlash(name)
		if !filepath.IsAbs(path) {
			path = filepath.Join(in.Workspace.Root(), path)
		}
		for paths[path] = true; !isFolder(filepath.Dir(path)) && filepath.Dir(path) != path; paths[path] = true {
			path = filepath.Dir(path) // it may be made again
		}
		if folder := filepath.Dir(path); len(folders) < maxFolders || folders[folder] {
			folders[folder], paths[folder] = folders[folder] || wholeFolder, true
		}
	}
	for _, e := range LiveFiles(p) {
		cover(e.Path, false)
	}
	for _, e := range Live(p) {
		if e.Kind == conversation.SearchEvidence {
			baseline, _ := in.Archive.Get(e.Hash)
			for name := range decode(baseline) {
				cover(name, true)
			}
		}
	}
	for _, r := range readings {
		for name := range r.Listing {
			cover(name, true)
		}
	}
	return w.watcher.update(w, paths, folders)
}

// Close ends the interest.
func (w *Watch) Close() { w.watcher.update(w, nil, nil) }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func (w *Watcher) update(watch *Watch, paths, folders map[string]bool) (added bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closed || w.system == nil && (len(folders) == 0 || !w.start()) {
		return false
	}
	watch.paths, watch.folders = paths, folders
	if w.watches[watch] = true; len(folders) == 0 {
		delete(w.watches, watch)
	}
	watched := map[string]bool{}
	for _, folder := range w.system.WatchList() {
		if watched[folder] = true; !w.wanted(folder) {
			_ = w.system.Remove(folder) // it may have gone with its folder
		}
	}
	for folder := range folders {
		// Adding is harmless for a watched folder, and needed for one that was made again.
		if err := w.system.Add(folder); err != nil {
			slog.Warn("cannot watch evidence", "folder", folder, "error", err)
		} else if !watched[folder] {
			added = true
		}
	}
	return added
}

func (w *Watcher) wanted(folder string) bool {
	for watch := range w.watches {
		if _, ok := watch.folders[folder]; ok {
			return true
		}
	}
	return false
}

func (w *Watcher) start() bool {
	system, err := fsnotify.NewWatcher()
	if err != nil {
		slog.Warn("cannot watch evidence", "error", err)
		return false
	}
	w.system, w.watches = system, map[*Watch]bool{}
	// fsnotify can send while it holds its own lock, so its reader must not wait for ours.
	events := make(chan string, 1024)
	w.relay.Go(func() {
		defer close(events)
		for {
			select {
			case event, open := <-system.Events:
				if !open {
					return
				}
				events <- event.Name
			case _, open := <-system.Errors:
				if !open {
					return
				}
				events <- "" // some were lost
			}
		}
	})
	w.relay.Go(func() {
		for path := range events {
			w.stir(path)
		}
	})
	return true
}

func (w *Watcher) stir(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for watch := range w.watches {
		if path == "" || watch.paths[path] || watch.folders[filepath.Dir(path)] {
			watch.Stir()
		}
	}
}

// Close releases the system's watcher.
func (w *Watcher) Close() {
	w.mu.Lock()
	system := w.system
	w.closed = true
	w.mu.Unlock()
	if system != nil {
		_ = system.Close()
	}
	w.relay.Wait()
}
