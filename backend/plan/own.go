package plan

import (
	"context"
	"maps"
	"slices"

	"kosmo/backend/conversation"
)

// Touched gives the live evidence that a change to some files can affect.
func Touched(p *conversation.Plan, files []string) []conversation.Evidence {
	return slices.DeleteFunc(Live(p), func(e conversation.Evidence) bool {
		return e.Kind != conversation.SearchEvidence && !slices.Contains(files, e.Path)
	})
}

// Moves reads evidence again after one of this conversation's actions, and moves baselines by what the action did
// to the files that it owns. A file that had left its baseline before the action stays changed.
func (in Inspector) Moves(ctx context.Context, before []Reading, owns func(name string) bool) (moves []conversation.Body) {
	for _, was := range before {
		now := in.read(ctx, was.Evidence)
		hash := was.Hash
		switch {
		case was.Unseen || now.Found == was.Found:
		case was.Kind == conversation.SearchEvidence:
			hash = in.moveListing(was, now, owns)
		case was.Found == was.Hash && owns(was.Path):
			hash = now.Found
			in.keep(now)
		}
		if hash != was.Hash {
			moves = append(moves, conversation.EvidenceMoved{Ref: was.Ref, Hash: hash, Own: true})
		}
	}
	return moves
}

// moveListing moves a search's baseline file by file, so that another's change elsewhere still shows.
func (in Inspector) moveListing(was, now Reading, owns func(name string) bool) (hash string) {
	baseline := maps.Clone(was.Listing)
	if was.Found != was.Hash {
		text, kept := in.Archive.Get(was.Hash)
		if baseline = decode(text); !kept || baseline == nil {
			return was.Hash
		}
	}
	for _, name := range slices.Concat(slices.Collect(maps.Keys(was.Listing)), slices.Collect(maps.Keys(now.Listing))) {
		before, after := was.Listing[name], now.Listing[name]
		if before.Hash == after.Hash || baseline[name].Hash != before.Hash || !owns(name) {
			continue
		}
		if baseline[name] = after; after.Hash == "" {
			delete(baseline, name)
		}
	}
	in.keep(Reading{Found: baseline.Hash(), text: encode(baseline), hidden: now.hidden})
	return baseline.Hash()
}
