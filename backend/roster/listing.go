package roster

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"kosmo/backend/model"
	"kosmo/backend/problem"
	"kosmo/backend/provider"
	"kosmo/backend/settings"
)

const (
	listingPatience = 15 * time.Second
	briefPatience   = 3 * time.Second // for a search, and for a listing that holds up a request
	hostedLife      = 24 * time.Hour
	selfHostedLife  = 5 * time.Second
)

// listing is what a provider said that it serves. It is cached on disk.
type listing struct {
	Address settings.Address // the one that answered; empty if none ever did
	Fetched time.Time
	Models  []provider.Listed
}

// identity is a way to reach a provider. What is known of one says nothing of another.
type identity struct {
	id      string
	api     model.API
	address settings.Address
	keyEnv  string
}

func (s source) identity() identity { return identity{s.id, s.api, s.address(), s.config.KeyEnv} }

// status is what this run knows of a provider. Roster.mu guards it.
type status struct {
	listing
	current  bool  // the listing is from this run
	state    State // empty until the first check begins
	problem  *problem.Problem
	key      KeySource
	variable string
}

// statusOf returns a provider's status, starting from its cached listing.
func (r *Roster) statusOf(s source) *status {
	r.mu.Lock()
	defer r.mu.Unlock()
	st := r.statuses[s.identity()]
	if st == nil {
		st = &status{key: NoKey, listing: readCache[listing](r.listingFile(s))}
		if !s.at(st.Address) {
			st.listing = listing{}
		}
		r.statuses[s.identity()] = st
	}
	return st
}

// known returns a copy of a provider's status.
func (r *Roster) known(s source) status {
	st := r.statusOf(s)
	r.mu.Lock()
	defer r.mu.Unlock()
	return *st
}

// reset starts a provider's status anew. A check in flight then changes only the old one.
func (r *Roster) reset(s source) *status {
	r.mu.Lock()
	defer r.mu.Unlock()
	st := &status{key: NoKey, state: Checking}
	r.statuses[s.identity()] = st
	return st
}

func (st status) fresh(s source) bool {
	if s.selfHosted() {
		return st.current && time.Since(st.Fetched) < selfHostedLife
	}
	return time.Since(st.Fetched) < hostedLife
}

func (l listing) endpoint(s source, k key) provider.Endpoint {
	return provider.Endpoint{API: s.api, BaseURL: string(cmp.Or(l.Address, s.address())), Key: k.secret}
}

// fetch asks a provider for its listing, at each of its addresses in turn.
func fetch(ctx context.Context, s source, k key, patience time.Duration) (listing, error) {
	var first error
	for _, address := range s.addresses {
		l := listing{Address: address, Fetched: time.Now()}
		attempt, cancel := context.WithTimeout(ctx, patience)
		models, err := provider.List(attempt, l.endpoint(s, k))
		late := errors.Is(attempt.Err(), context.DeadlineExceeded)
		cancel()
		switch {
		case err == nil:
			l.Models = models
			return l, nil
		case ctx.Err() != nil:
			return listing{}, ctx.Err()
		case late:
			err = NoAnswer.With("address", address)
		}
		first = cmp.Or(first, err)
	}
	return listing{}, first
}

// connected records a listing that has just arrived.
func (r *Roster) connected(s source, st *status, k key, l listing) {
	r.update(func() {
		*st = status{listing: l, current: true, state: Connected, key: k.source, variable: k.variable}
	})
	r.background(func() { writeCache(r.listingFile(s), l) })
}

func (r *Roster) listingFile(s source) string {
	return cacheFile(r.options.Dirs.Data, "listings", fmt.Sprint(s.id, " ", s.api, " ", s.address()))
}

func cacheFile(data, kind, name string) string {
	return filepath.Join(data, "models", kind, fmt.Sprintf("%.12x.json", sha256.Sum256([]byte(name))))
}

// readCache returns the zero value for a file that is missing or damaged.
func readCache[T any](path string) T {
	var value, zero T
	if data, err := os.ReadFile(path); err != nil || json.Unmarshal(data, &value) != nil {
		return zero
	}
	return value
}

func writeCache(path string, value any) {
	data, err := json.Marshal(value)
	if err == nil {
		err = settings.WriteFile(path, data)
	}
	if err != nil {
		slog.Debug("cannot cache", "path", path, "error", err)
	}
}
