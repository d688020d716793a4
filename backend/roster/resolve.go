package roster

import (
	"cmp"
	"context"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/model"
	"kosmo/backend/provider"
)

// Target is a model that is ready for a request.
type Target struct {
	Model model.Model
	LLM   llms.Model
	Local bool // it is served from this computer or its network
}

// Resolve readies a model, or the default one if id is empty. It makes no
// request if the config gives the model's context and tools, and otherwise
// asks at most that provider for its listing.
func (r *Roster) Resolve(ctx context.Context, id string) (Target, error) {
	ctx, done := r.bound(ctx)
	defer done()
	var err error
	if id == "" {
		if id, err = r.defaultModel(ctx); err != nil {
			return Target{}, err
		}
	}
	s, name, err := r.findModel(id)
	if err != nil {
		return Target{}, err
	}
	k, err := r.keyOf(ctx, s)
	if err != nil {
		return Target{}, err
	}
	st := r.known(s)
	l := st.listing
	if _, listed := l.find(name); !complete(s.config.Models[name]) && (!st.fresh(s) || !listed && !st.current) {
		// A server may have no listing, and the request will report any worse fault.
		l, _ = r.relist(ctx, s, k)
	}
	if ctx.Err() != nil {
		return Target{}, ctx.Err()
	}
	m := r.record(s, l, name)
	return Target{m, provider.New(l.endpoint(s, k), m), s.address().Nearby()}, nil
}

// relist returns a new listing or, with an error, the last one. It records no
// failure, since the environment may be that of one client only.
func (r *Roster) relist(ctx context.Context, s source, k key) (listing, error) {
	st := r.statusOf(s)
	l, err := fetch(ctx, s, k, briefPatience)
	if err != nil {
		return r.known(s).listing, err
	}
	r.connected(s, st, k, l)
	return l, nil
}

// defaultModel is the user's choice, or else what Overview would suggest. It
// looks no further than the first provider that has a model with tools.
func (r *Roster) defaultModel(ctx context.Context) (string, error) {
	config, err := r.file.Load()
	if err != nil || config.Model != "" {
		return config.Model, err
	}
	var candidates []model.Model
	var failure error
	for _, s := range r.sources(config) {
		found, err := r.putForward(ctx, s)
		switch {
		case err == nil || s.absent(err):
		case s.declaresModel(): // the user's own model is not passed over for another provider's
			found = r.candidate(s, r.models(s, r.known(s).listing))
		default:
			failure = cmp.Or(failure, err)
		}
		if candidates = append(candidates, found...); suggest(candidates).Tools {
			break
		}
	}
	if len(candidates) == 0 {
		return "", cmp.Or(ctx.Err(), failure, error(NoModel.With("file", r.options.Dirs.ConfigFile())))
	}
	return suggest(candidates).ID, nil
}

func (r *Roster) putForward(ctx context.Context, s source) ([]model.Model, error) {
	st := r.known(s)
	if !r.searchable(s) && !st.current {
		return nil, nil
	}
	k, err := r.keyOf(ctx, s)
	if err != nil {
		return nil, err
	}
	found := r.candidate(s, r.models(s, st.listing))
	if st.state != Failing && st.fresh(s) || complete(s.config.Models[suggest(found).Name]) {
		return found, nil
	}
	l, err := r.relist(ctx, s, k)
	if err != nil {
		return nil, err
	}
	return r.candidate(s, r.models(s, l)), nil
}
