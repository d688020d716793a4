package roster

import (
	"context"
	"errors"
	"os"
	"sync"
	"time"

	"kosmo/backend/model"
	"kosmo/backend/problem"
	"kosmo/backend/provider"
)

// Refresh looks for keys and local servers and fetches every listing, calling
// OnChange as each arrives. It leaves the catalog to renew in the background.
func (r *Roster) Refresh(ctx context.Context) {
	ctx, done := r.bound(ctx)
	defer done()
	// A config that cannot be read may send the keys elsewhere, so none is tried until Overview finds it mended.
	var sources []source
	if config, err := r.file.Load(); err == nil {
		sources = r.sources(config)
	}
	r.renewCatalog(sources)
	var checks sync.WaitGroup
	for _, s := range sources {
		checks.Go(func() { r.survey(ctx, s) })
	}
	_, installed := r.ollamaProgram(ctx)
	r.update(func() { r.hasOllama = installed })
	checks.Wait()
	r.update(func() { r.refreshed = true })
}

// Test checks a provider's address and key now, and Overview shows the outcome.
func (r *Roster) Test(ctx context.Context, id string) error {
	s, err := r.find(id)
	if err != nil {
		return err
	}
	ctx, done := r.bound(ctx)
	defer done()
	return r.check(ctx, s)
}

// searchable reports whether Kosmo may contact a provider without being asked to.
func (r *Roster) searchable(s source) bool {
	switch {
	case s.expected() || r.keys.Has(s.id, s.address()):
		return true
	case s.needsKey():
		return !s.lent
	}
	return !r.options.Dirs.Isolated
}

func (r *Roster) survey(ctx context.Context, s source) {
	if r.searchable(s) || r.known(s).current {
		_ = r.check(ctx, s) // the status has the outcome
		return
	}
	st := r.statusOf(s)
	r.update(func() { *st = status{state: Absent, key: NoKey} })
}

// check finds a provider's key, fetches its listing and records the outcome.
func (r *Roster) check(ctx context.Context, s source) error {
	st := r.statusOf(s)
	k, err := r.keyOf(ctx, s)
	if err == nil {
		r.checking(s, st, k)
		var l listing
		if l, err = fetch(ctx, s, k, s.patience()); err == nil {
			r.connected(s, st, k, l)
			return nil
		}
	}
	switch {
	case ctx.Err() != nil:
		r.update(func() {
			if st.state == Checking {
				st.state = ""
			}
		})
	case errors.Is(err, provider.NotFound) && (s.declaresModel() || s.custom && s.defaultModel != ""):
		// The server has no listing, and the config makes up for it.
		r.update(func() { *st = status{state: Connected, key: k.source, variable: k.variable} })
	case s.absent(err):
		_ = os.Remove(r.listingFile(s)) // usually there is none
		r.update(func() { *st = status{state: Absent, key: NoKey} })
	default:
		r.update(func() { st.state, st.problem, st.key, st.variable = Failing, problem.From(err), k.source, k.variable })
	}
	return err
}

// checking shows a key as soon as it is found, since its listing may be slow.
func (r *Roster) checking(s source, st *status, k key) {
	if state := r.known(s).state; k.secret != "" && state != Connected {
		r.update(func() { st.state, st.problem, st.key, st.variable = Checking, nil, k.source, k.variable })
	}
}

// absent tells a provider that the user does not have from one that fails.
func (s source) absent(err error) bool {
	return !s.expected() && (!s.needsKey() || errors.Is(err, MissingKey))
}

func (s source) patience() time.Duration {
	if s.expected() || s.needsKey() || s.api == model.Ollama { // Ollama reads each model's file
		return listingPatience
	}
	return briefPatience
}

// adopt checks, in the background, a provider that was written into the config after the last Refresh.
func (r *Roster) adopt(s source) {
	st := r.statusOf(s)
	r.mu.Lock()
	unseen := r.refreshed && (st.state == "" || st.state == Absent && s.expected())
	if unseen {
		st.state = Checking
	}
	r.mu.Unlock()
	if unseen {
		r.background(func() { r.survey(r.life, s) })
	}
}

func (r *Roster) renewCatalog(sources []source) {
	if r.options.Dirs.Isolated {
		return
	}
	r.background(func() {
		if r.catalog.renew(r.life, sources) {
			r.announce()
		}
	})
}
