package conversation

import (
	"slices"
	"time"
)

// PlanProposed adds a revision, and voids any approval.
type PlanProposed struct {
	Revision
	Evidence []Evidence         `json:"evidence"`
	Finished map[int]StepStatus `json:"finished,omitempty"` // the steps that were, under the revision before
}

// PlanApproved is the user's approval of one revision.
type PlanApproved struct {
	Revision int `json:"revision"`
}

// PlanDropped ends a plan, and its checks.
type PlanDropped struct{}

// StepMarked is the model's word that a step is running or done.
type StepMarked struct {
	Step   int        `json:"step"`
	Status StepStatus `json:"status"`
}

// StepWorked is Kosmo's own record that a write or a command for a step has passed the gate.
type StepWorked struct {
	Step int `json:"step"`
}

// PathAllowed lets the plan write a file that it does not list or, with a final slash, within a folder.
type PathAllowed struct {
	Path string `json:"path"`
}

// HoldResolved is the user's decision on the plan's hold.
type HoldResolved struct {
	Choice Choice `json:"choice"`
}

// EvidenceChanged gives evidence a new status.
type EvidenceChanged struct {
	Ref        string    `json:"ref"`
	Status     Freshness `json:"status"`
	Whitespace bool      `json:"whitespace,omitempty"`
}

// EvidenceMoved gives evidence a new baseline: after this conversation's own work, or an accepted change of whitespace.
type EvidenceMoved struct {
	Ref  string `json:"ref"`
	Hash string `json:"hash"`
	Own  bool   `json:"own,omitempty"`
}

// EvidenceRerun records what a command printed when it was run again.
type EvidenceRerun struct {
	Ref  string `json:"ref"`
	Hash string `json:"hash"`
}

func (PlanProposed) Type() string    { return "plan.proposed" }
func (PlanApproved) Type() string    { return "plan.approved" }
func (PlanDropped) Type() string     { return "plan.dropped" }
func (StepMarked) Type() string      { return "plan.step" }
func (StepWorked) Type() string      { return "plan.worked" }
func (PathAllowed) Type() string     { return "plan.allowed" }
func (HoldResolved) Type() string    { return "plan.resolved" }
func (EvidenceChanged) Type() string { return "evidence.changed" }
func (EvidenceMoved) Type() string   { return "evidence.moved" }
func (EvidenceRerun) Type() string   { return "evidence.rerun" }

func (e PlanProposed) apply(s *State, at time.Time) {
	if s.Plan != nil {
		s.revisions = append(s.revisions, s.Plan)
	}
	s.Plan = &Plan{Revision: e.Revision, Phase: Proposed, ProposedAt: at, Evidence: e.Evidence}
	s.Plan.Progress = slices.Repeat([]StepStatus{StepPending}, len(e.Steps))
	for number, status := range e.Finished {
		s.Plan.mark(number, status)
	}
	moment := WasEdited
	if !e.ByUser {
		moment, s.Told.Plan = WasProposed, s.Plan.Key()
	}
	s.addPlanEntry(PlanEntry{What: moment}, at)
}

func (e PlanApproved) apply(s *State, at time.Time) {
	if s.Plan == nil || s.Plan.Number != e.Revision {
		return
	}
	s.changePlan(func(p *Plan) {
		p.Phase, p.ApprovedAt = Approved, at
		for i, evidence := range p.Evidence {
			if evidence.Kind == CommandEvidence {
				p.Evidence[i].Outdated = at.Sub(evidence.SeenAt) > CommandLife
			}
		}
	})
	s.addPlanEntry(PlanEntry{What: WasApproved}, at)
}

func (PlanDropped) apply(s *State, at time.Time) {
	s.changePlan(func(p *Plan) { p.Phase, p.Started = Dropped, 0 })
	s.addPlanEntry(PlanEntry{What: WasDropped}, at)
}

func (e StepMarked) apply(s *State, _ time.Time) {
	s.changePlan(func(p *Plan) {
		if e.Status == StepRunning {
			p.Started = e.Step
		} else {
			p.mark(e.Step, e.Status)
		}
	})
}

func (e StepWorked) apply(s *State, _ time.Time) {
	s.changePlan(func(p *Plan) { p.Worked = append(slices.Clip(p.Worked), e.Step) })
}

func (e PathAllowed) apply(s *State, _ time.Time) {
	s.changePlan(func(p *Plan) { p.Allowed = append(slices.Clip(p.Allowed), e.Path) })
}

func (e HoldResolved) apply(s *State, at time.Time) {
	if s.Plan == nil || s.Plan.Hold == nil {
		return
	}
	hold := s.Plan.Hold
	entry := PlanEntry{What: WasSentBack, Step: hold.Step}
	s.changePlan(func(p *Plan) {
		for i, status := range p.Progress {
			if status == StepHeld {
				p.Progress[i] = StepPending
			}
		}
		switch p.Hold = nil; e.Choice {
		case Skip:
			entry.What = WasSkipped
			p.mark(hold.Step, StepSkipped)
		case Continue, Whitespace:
			entry.What = WasAccepted
			p.AcceptsWhitespace = p.AcceptsWhitespace || e.Choice == Whitespace
			p.accept(hold.Evidence)
		}
	})
	for _, finding := range hold.Evidence {
		entry.Refs = append(entry.Refs, finding.Ref)
	}
	s.unheard = true
	s.addPlanEntry(entry, at)
}

func (e EvidenceChanged) apply(s *State, _ time.Time) {
	s.changeEvidence(e.Ref, func(evidence *Evidence) {
		evidence.Status, evidence.Whitespace = e.Status, e.Whitespace
		evidence.Outdated = evidence.Outdated && e.Status != Fresh
	})
}

func (e EvidenceMoved) apply(s *State, _ time.Time) {
	s.changeEvidence(e.Ref, func(evidence *Evidence) { evidence.Hash, evidence.Written = e.Hash, evidence.Written || e.Own })
}

func (e EvidenceRerun) apply(s *State, at time.Time) {
	s.changeEvidence(e.Ref, func(evidence *Evidence) { evidence.Rerun, evidence.SeenAt, evidence.Outdated = e.Hash, at, false })
}

// changePlan changes a copy of the plan, so that a View or a check keeps the one that it has.
func (s *State) changePlan(change func(*Plan)) {
	if s.Plan == nil {
		return
	}
	p := *s.Plan
	p.Progress, p.Evidence = slices.Clone(p.Progress), slices.Clone(p.Evidence)
	change(&p)
	p.settle(s.Question)
	s.Plan = &p
}

func (s *State) changeEvidence(ref string, change func(*Evidence)) {
	s.changePlan(func(p *Plan) {
		if evidence := p.Find(ref); evidence != nil {
			change(evidence)
		}
	})
}

// settle derives what follows from a change. A step whose evidence is intact again is not held.
func (p *Plan) settle(open *Question) {
	for _, number := range p.Unfinished() {
		switch status := &p.Progress[number-1]; {
		case *status == StepHeld && p.InForce() && !p.Intact(number):
		case number == p.Started:
			*status = StepRunning
		default:
			*status = StepPending
		}
	}
	if p.Hold != nil && !slices.Contains(p.Progress, StepHeld) && (open == nil || open.ID != p.Hold.ID) {
		p.Hold = nil
	}
	if p.InForce() && len(p.Unfinished()) == 0 {
		p.Phase = Finished
	}
}

func (p *Plan) mark(number int, status StepStatus) {
	if number >= 1 && number <= len(p.Progress) {
		p.Progress[number-1] = status
	}
	if number == p.Started && status.Finished() {
		p.Started = 0
	}
}

func (p *Plan) hold(question *Question) {
	p.Hold = question
	for _, number := range question.Held {
		p.mark(number, StepHeld)
	}
}

// accept makes the versions that the user was shown the baselines, except of
// evidence that has meanwhile come back to the baseline that it had.
func (p *Plan) accept(findings []Finding) {
	for _, finding := range findings {
		if e := p.Find(finding.Ref); e != nil && e.Status != Fresh {
			e.Hash, e.Unseen, e.Outdated = finding.Found, false, false
		}
	}
}

func (s *State) addPlanEntry(entry PlanEntry, at time.Time) {
	if p := s.Plan; p != nil {
		entry.At, entry.Revision, entry.Title, entry.Steps = at, p.Number, p.Title, len(p.Steps)
		s.addItem(Item{Kind: PlanItem, Plan: &entry})
	}
}

// Revision gives a revision as it last stood, or nil.
func (s *State) Revision(number int) *Plan {
	if s.Plan != nil && s.Plan.Number == number {
		return s.Plan
	}
	for _, p := range slices.Backward(s.revisions) {
		if p.Number == number {
			old := *p
			if old.Hold = nil; old.Open() {
				old.Phase = Superseded
			}
			return &old
		}
	}
	return nil
}

// NextRevision is the number for a new revision. None is used twice, even after a rewind.
func (s *State) NextRevision() int {
	last := 0
	for _, p := range append(slices.Clip(s.revisions), s.Plan) {
		if p != nil {
			last = max(last, p.Number)
		}
	}
	return last + 1
}

// DecisionUnheard reports whether the user has decided on a hold since the model's last request.
func (s *State) DecisionUnheard() bool { return s.unheard }
