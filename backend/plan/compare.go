package plan

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"time"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// freshness compares a reading with its baseline. Until approval a command's output goes on ageing.
func (r Reading) freshness(p *conversation.Plan) conversation.Freshness {
	command := r.Kind == conversation.CommandEvidence
	switch {
	case r.Unseen:
		return conversation.Missing
	case command && r.Found != r.Hash:
		return conversation.Changed
	case command && (r.Outdated || p.Phase == conversation.Proposed && time.Since(r.SeenAt) > conversation.CommandLife):
		return conversation.Stale
	case r.Found == r.Hash:
		return conversation.Fresh
	case r.Found == "":
		return conversation.Missing
	case r.Outdated:
		return conversation.Stale
	}
	return conversation.Changed
}

// versions gives the texts of the baseline and of what was found, if both can be shown.
func (in Inspector) versions(r Reading) (before, after string, ok bool) {
	if r.hidden || r.Unseen {
		return "", "", false
	}
	if before, ok = in.Archive.Get(r.Hash); !ok && r.Hash != "" {
		return "", "", false
	}
	if r.Kind == conversation.SearchEvidence {
		return lines(decode(before)), lines(r.Listing), true
	}
	return before, r.text, true
}

// onlyWhitespace reports whether a file or a search differs from its baseline in whitespace alone.
func (in Inspector) onlyWhitespace(r Reading) bool {
	if r.Found == r.Hash || r.Found == "" || r.Hash == "" || r.Kind == conversation.CommandEvidence {
		return false
	}
	before, after, ok := in.versions(r)
	return ok && strings.Join(strings.Fields(before), "") == strings.Join(strings.Fields(after), "")
}

// Finding describes a reading for the user and the model.
func (in Inspector) Finding(p *conversation.Plan, r Reading) conversation.Finding {
	finding := conversation.Finding{Evidence: r.Evidence, Found: r.Found}
	finding.Status, finding.Whitespace = r.freshness(p), in.onlyWhitespace(r)
	if before, after, ok := in.versions(r); ok && r.Found != r.Hash {
		finding.Diff = new(workspace.Diff(before, after))
	}
	return finding
}

// Changes gives the events that bring a plan's statuses up to some readings.
// Where the user has said so, it accepts changes of whitespace, in the readings too.
func (in Inspector) Changes(p *conversation.Plan, readings []Reading) (events []conversation.Body) {
	for i := range readings {
		r := &readings[i]
		whitespace := in.onlyWhitespace(*r)
		if whitespace && p.AcceptsWhitespace {
			in.keep(*r)
			r.Hash, whitespace = r.Found, false
			events = append(events, conversation.EvidenceMoved{Ref: r.Ref, Hash: r.Found})
		}
		if status := r.freshness(p); status != r.Status || whitespace != r.Whitespace {
			events = append(events, conversation.EvidenceChanged{Ref: r.Ref, Status: status, Whitespace: whitespace})
		}
	}
	return events
}

// Hold gives the question for some held steps, with every reading that is not fresh.
func (in Inspector) Hold(p *conversation.Plan, held []int, readings []Reading) *conversation.Question {
	question := &conversation.Question{
		Kind: conversation.AskEvidence, Step: held[0], Held: held, Sharing: sharing(p, held[0]),
		Choices: []conversation.Choice{conversation.Revise, conversation.Continue, conversation.Skip},
	}
	for _, r := range readings {
		if r.freshness(p) != conversation.Fresh {
			in.keep(r) // it is the next baseline, if the user accepts it
			question.Evidence = append(question.Evidence, in.Finding(p, r))
		}
	}
	if !slices.ContainsFunc(question.Evidence, func(f conversation.Finding) bool { return !f.Whitespace }) {
		question.Choices = append(question.Choices, conversation.Whitespace)
	}
	return question
}

// Baseline gives the text of the version that a plan takes for granted, if it was kept.
func (in Inspector) Baseline(e conversation.Evidence) string {
	text, _ := in.Archive.Get(e.Hash)
	if e.Kind == conversation.SearchEvidence {
		return lines(decode(text))
	}
	return text
}

func encode(listing workspace.Listing) string {
	data, _ := json.Marshal(listing) // it holds only strings
	return string(data)
}

func decode(text string) (listing workspace.Listing) {
	_ = json.Unmarshal([]byte(text), &listing) // a damaged one lists nothing, and so matches no hash
	return listing
}

func lines(listing workspace.Listing) string {
	var all strings.Builder
	for _, path := range slices.Sorted(maps.Keys(listing)) {
		if len(listing[path].Lines) == 0 {
			all.WriteString(path + "\n")
		}
		for _, line := range listing[path].Lines {
			all.WriteString(path + ": " + line + "\n")
		}
	}
	return all.String()
}
