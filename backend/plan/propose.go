package plan

import (
	"context"
	"slices"
	"strings"

	"kosmo/backend/conversation"
)

// Proposal is a revision whose evidence has yet to be compared with the disk.
type Proposal struct {
	conversation.PlanProposed
	previous *conversation.Plan
	outputs  map[string]string // of the cited commands, by ref
}

// Cite looks up what Kosmo saw of each thing that a tidy draft cites. It reads no disk.
func Cite(state *conversation.State, draft conversation.Draft, byUser bool) Proposal {
	p := Proposal{outputs: map[string]string{}}
	p.Revision = conversation.Revision{Number: state.NextRevision(), Draft: draft, ByUser: byUser}
	if state.Plan.Open() {
		p.previous = state.Plan
	}
	for _, step := range draft.Steps {
		for _, ref := range append(step.Important(), step.Background...) {
			if !slices.ContainsFunc(p.Evidence, func(e conversation.Evidence) bool { return e.Ref == ref }) {
				p.Evidence = append(p.Evidence, p.cite(state, ref))
			}
		}
	}
	p.Finished = carriedOver(p.previous, draft.Steps)
	return p
}

func (p Proposal) cite(state *conversation.State, ref string) conversation.Evidence {
	e := conversation.Evidence{Ref: ref, Status: conversation.Fresh}
	seen, known := state.Observation(ref)
	switch {
	case !isLabel(ref):
		e.Kind, e.Path, e.Hash = conversation.FileEvidence, ref, state.Seen(ref).Hash
		e.Unseen = e.Hash == ""
	case !known:
		e.Kind, e.Unseen = conversation.UnknownEvidence, true
	case seen.Sight != nil:
		e.Kind, e.Path, e.Hash = conversation.FileEvidence, seen.Sight.Path, state.AfterOwnEdits(seen.Sight.Path, seen.Sight.Hash)
	case seen.Search != nil:
		e.Kind, e.Query, e.Matches, e.Hash, e.SeenAt = conversation.SearchEvidence, &seen.Search.Query, seen.Search.Matches, seen.Search.Hash, seen.At
	default:
		e.Kind, e.Command, e.SeenAt = conversation.CommandEvidence, seen.Run.Command, seen.At
		e.Hash, p.outputs[ref] = seen.Run.Hash, seen.Output
	}
	return e
}

// carriedOver pairs steps, in order, with the previous revision's of the same title and files, and gives those that are finished.
func carriedOver(previous *conversation.Plan, steps []conversation.PlanStep) map[int]conversation.StepStatus {
	if previous == nil {
		return nil
	}
	identity := func(step conversation.PlanStep) string {
		return strings.ToLower(step.Title) + "\n" + strings.Join(slices.Sorted(slices.Values(step.Files)), "\n")
	}
	earlier := map[string][]conversation.StepStatus{}
	for i, step := range previous.Steps {
		earlier[identity(step)] = append(earlier[identity(step)], previous.Progress[i])
	}
	finished := map[int]conversation.StepStatus{}
	for i, step := range steps {
		if twins := earlier[identity(step)]; len(twins) > 0 {
			if earlier[identity(step)] = twins[1:]; twins[0].Finished() {
				finished[i+1] = twins[0]
			}
		}
	}
	return finished
}

// Anchor fixes each baseline against the disk, and gives the event that proposes the revision.
func (in Inspector) Anchor(ctx context.Context, p Proposal) (conversation.PlanProposed, error) {
	readings, err := in.ReadAll(ctx, p.Evidence)
	files := Files(&conversation.Plan{Revision: p.Revision})
	for i, r := range readings {
		e := &p.Evidence[i]
		var earlier *conversation.Evidence
		if p.previous != nil {
			earlier = p.previous.Find(e.Ref)
		}
		switch {
		case e.Kind == conversation.CommandEvidence && earlier != nil:
			e.Hash, e.Rerun, e.SeenAt = earlier.Hash, earlier.Rerun, earlier.SeenAt
		case e.Kind == conversation.CommandEvidence:
			in.Archive.Put(e.Hash, p.outputs[e.Ref])
		case e.Hash == r.Found && !e.Unseen:
		case earlier != nil && !earlier.Unseen && (earlier.Hash == r.Found || e.Unseen && p.ByUser || e.Kind == conversation.SearchEvidence):
			// Kosmo's own work, or the user's word, has moved the baseline since the model looked.
			e.Hash, e.Unseen, e.Written = earlier.Hash, false, earlier.Written
		case slices.Contains(files, e.Path) && (e.Unseen || r.Found == "" && earlier != nil && earlier.Status == conversation.Missing):
			// It was not read, or its deletion is what the plan is being revised for.
			e.Hash, e.Unseen = r.Found, false
		}
		e.Outdated = e.Kind != conversation.CommandEvidence && !e.Unseen && e.Hash != r.Found
		in.keep(r)
	}
	return p.PlanProposed, err
}
