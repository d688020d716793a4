// Package beacon lets readers wait for something to change. Readers pull what
// they need afterwards, so a slow one holds nobody up and misses nothing.
package beacon

import (
	"context"
	"sync"
	"time"
)

// Patience is how long a poll waits before it returns with no change.
const Patience = 25 * time.Second

// Beacon counts changes. The zero value is ready, at version 1.
type Beacon struct {
	mu      sync.Mutex
	changes int
	next    chan struct{}
}

// Raise announces a change.
func (b *Beacon) Raise() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.changes++
	if b.next != nil {
		close(b.next)
		b.next = nil
	}
}

func (b *Beacon) watch() (version int, next <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.next == nil {
		b.next = make(chan struct{})
	}
	return b.changes + 1, b.next
}

// Version grows with each change.
func (b *Beacon) Version() int {
	version, _ := b.watch()
	return version
}

// Until checks ready now and after each change, until it holds or ctx ends.
func (b *Beacon) Until(ctx context.Context, ready func() bool) {
	for {
		_, next := b.watch()
		if ready() {
			return
		}
		select {
		case <-next:
		case <-ctx.Done():
			return
		}
	}
}

// Poll waits, for at most Patience, for a version other than since, and returns the version.
func (b *Beacon) Poll(ctx context.Context, since int) (version int) {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	b.Until(ctx, func() bool {
		version = b.Version()
		return version != since
	})
	return version
}
