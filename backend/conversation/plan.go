package conversation

import (
	"fmt"
	"slices"
	"time"
)

// Draft is a plan as its author writes it.
type Draft struct {
	Title   string     `json:"title"`
	Summary string     `json:"summary,omitempty"`
	Steps   []PlanStep `json:"steps"`
}

// PlanStep is one step of a plan. Its Files are important evidence too.
type PlanStep struct {
	Title      string   `json:"title"`
	Detail     string   `json:"detail,omitempty"`
	Files      []string `json:"files" jsonschema:"Every file that it will create or change"`
	Evidence   []string `json:"evidence" jsonschema:"What it depends on: paths that you read, or labels such as E7. A change holds the step"`
	Background []string `json:"background,omitempty" jsonschema:"The same, but a change only warns"`
}

// Important lists the refs whose change holds the step.
func (s PlanStep) Important() []string { return slices.Concat(s.Files, s.Evidence) }

// Revision is a numbered plan. It never changes.
type Revision struct {
	Number int `json:"revision"`
	Draft
	ByUser bool `json:"byUser,omitempty"`
}

// Plan is a revision and all that has happened to it. A change makes a new Plan.
type Plan struct {
	Revision
	Phase      Phase        `json:"phase"`
	ProposedAt time.Time    `json:"proposedAt"`
	ApprovedAt time.Time    `json:"approvedAt,omitzero"`
	Progress   []StepStatus `json:"progress"` // one for each step
	Evidence   []Evidence   `json:"evidence"` // one for each ref
	Hold       *Question    `json:"hold,omitempty"`

	AcceptsWhitespace bool `json:"acceptsWhitespace,omitempty"`

	Started int      `json:"-"` // the step that the model says it is on, or 0
	Worked  []int    `json:"-"` // the steps that some write or command was for
	Allowed []string `json:"-"` // files outside the plan that it may write, and folders, which end in a slash
}

// Phase is where a plan is in its life.
type Phase string

// The phases.
const (
	Proposed   Phase = "proposed"
	Approved   Phase = "approved"
	Finished   Phase = "finished"
	Dropped    Phase = "dropped"
	Superseded Phase = "superseded"
)

// StepStatus is how far a step has come.
type StepStatus string

// The statuses.
const (
	StepPending StepStatus = "pending"
	StepRunning StepStatus = "running"
	StepDone    StepStatus = "done"
	StepHeld    StepStatus = "held"
	StepSkipped StepStatus = "skipped"
)

// Finished reports whether nothing more will be done for the step.
func (s StepStatus) Finished() bool { return s == StepDone || s == StepSkipped }

// Evidence is something that a plan rests on, and the version of it that the plan takes for granted.
type Evidence struct {
	Ref     string       `json:"ref"` // a path or a label, as cited
	Kind    EvidenceKind `json:"kind"`
	Path    string       `json:"path,omitempty"`
	Query   *Query       `json:"query,omitempty"`
	Matches int          `json:"matches,omitempty"`
	Command string       `json:"command,omitempty"`
	SeenAt  time.Time    `json:"seenAt,omitzero"` // for a search or a command

	Status     Freshness `json:"status"`
	Whitespace bool      `json:"whitespace,omitempty"` // it differs in whitespace alone
	Written    bool      `json:"written,omitempty"`    // this conversation has changed it since

	Hash     string `json:"hash"`               // the baseline; empty for a file that does not exist
	Unseen   bool   `json:"unseen,omitempty"`   // cited, but Kosmo never saw it
	Outdated bool   `json:"outdated,omitempty"` // the baseline was out of date at proposal, or too old at approval
	Rerun    string `json:"rerun,omitempty"`    // the hash of a command's output when it was run again
}

// EvidenceKind is what a piece of evidence is.
type EvidenceKind string

// The kinds of evidence.
const (
	FileEvidence    EvidenceKind = "file"
	SearchEvidence  EvidenceKind = "search"
	CommandEvidence EvidenceKind = "command"
	UnknownEvidence EvidenceKind = "unknown" // a label that Kosmo never gave
)

// Freshness is how evidence stands against its baseline.
type Freshness string

// The statuses of evidence.
const (
	Fresh   Freshness = "fresh"
	Changed Freshness = "changed"
	Stale   Freshness = "stale"
	Missing Freshness = "missing"
)

// CommandLife is how old a command's output may be when its plan is approved.
const CommandLife = 30 * time.Minute

// Finding is a piece of evidence as it was found at one moment.
type Finding struct {
	Evidence
	Found string `json:"found"`          // the hash of the version found, which Continue accepts
	Diff  *Diff  `json:"diff,omitempty"` // none for secret, outside, binary or very large files
}

// Standing is what a list says of a conversation's open plan.
type Standing string

// The standings.
const (
	AwaitsApproval Standing = "proposed"
	UnderWay       Standing = "approved"
	GroundMoved    Standing = "changed" // some important evidence is not fresh
	OnHold         Standing = "held"
)

// Open reports whether there is a plan that waits or runs, and so has evidence to watch.
func (p *Plan) Open() bool { return p != nil && (p.Phase == Proposed || p.Phase == Approved) }

// InForce reports whether there is a plan that the gate must check.
func (p *Plan) InForce() bool { return p != nil && p.Phase == Approved }

// Key changes whenever the model must be told of the plan again.
func (p *Plan) Key() string {
	if p == nil {
		return ""
	}
	return fmt.Sprintf("%d %s", p.Number, p.Phase)
}

// Unfinished lists the numbers of the steps that are neither done nor skipped.
func (p *Plan) Unfinished() (numbers []int) {
	for i, status := range p.Progress {
		if !status.Finished() {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// Step gives the step with a number, which starts from 1.
func (p *Plan) Step(number int) PlanStep { return p.Steps[number-1] }

// Find gives the evidence for a ref, or nil.
func (p *Plan) Find(ref string) *Evidence {
	if i := slices.IndexFunc(p.Evidence, func(e Evidence) bool { return e.Ref == ref }); i >= 0 {
		return &p.Evidence[i]
	}
	return nil
}

// Intact reports whether all of a step's important evidence was fresh when last checked.
func (p *Plan) Intact(number int) bool {
	return !slices.ContainsFunc(p.Step(number).Important(), func(ref string) bool {
		e := p.Find(ref)
		return e != nil && e.Status != Fresh
	})
}

func (p *Plan) standing() Standing {
	switch {
	case !p.Open():
		return ""
	case p.Hold != nil:
		return OnHold
	case slices.ContainsFunc(p.Evidence, func(e Evidence) bool { return e.Status != Fresh }) &&
		slices.ContainsFunc(p.Unfinished(), func(n int) bool { return !p.Intact(n) }):
		return GroundMoved
	}
	return Standing(p.Phase)
}

// PlanEntry is a moment in a plan's life, as the transcript shows it.
type PlanEntry struct {
	What     PlanMoment `json:"what"`
	At       time.Time  `json:"at"`
	Revision int        `json:"revision"`
	Title    string     `json:"title"`
	Steps    int        `json:"steps"`
	Step     int        `json:"step,omitempty"` // that was held
	Refs     []string   `json:"refs,omitempty"` // that held it
}

// PlanMoment is the kind of a PlanEntry.
type PlanMoment string

// The moments.
const (
	WasProposed PlanMoment = "proposed"
	WasEdited   PlanMoment = "edited" // proposed by the user
	WasApproved PlanMoment = "approved"
	WasDropped  PlanMoment = "dropped"
	WasAccepted PlanMoment = "accepted" // still valid, continue
	WasSkipped  PlanMoment = "skipped"
	WasSentBack PlanMoment = "revise"
)
