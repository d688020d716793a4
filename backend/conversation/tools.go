package conversation

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"
)

// ToolStarted says that the gate is done with a call. It is stored before the call acts.
type ToolStarted struct {
	Call
}

// ToolOutput is a piece of a running command's output. It is shown, not stored.
type ToolOutput struct {
	Call string `json:"call"`
	Text string `json:"text"`
}

// ToolFinished gives a call its result.
type ToolFinished struct {
	Call  string `json:"call"`
	OK    bool   `json:"ok"`
	Label string `json:"label,omitempty"` // by which a plan can cite it
	Result
}

// JobStarted says that a command goes on in the background.
type JobStarted struct {
	Job     int    `json:"job"`
	Command string `json:"command"`
}

// JobEnded says that a job is over. Exit is missing if Kosmo ended first.
type JobEnded struct {
	Job  int  `json:"job"`
	Exit *int `json:"exit,omitempty"`
}

// Answered closes the open question with the user's choice.
type Answered struct {
	ID     string `json:"id"`
	Choice Choice `json:"choice"`
	Reason string `json:"reason,omitempty"`
}

// Withdrawn closes the open question without an answer.
type Withdrawn struct {
	ID string `json:"id"`
}

func (ToolStarted) Type() string  { return "tool.started" }
func (ToolOutput) Type() string   { return "tool.output" }
func (ToolFinished) Type() string { return "tool.finished" }
func (JobStarted) Type() string   { return "job.started" }
func (JobEnded) Type() string     { return "job.ended" }
func (Question) Type() string     { return "question" }
func (Answered) Type() string     { return "question.answered" }
func (Withdrawn) Type() string    { return "question.withdrawn" }

func (e ToolStarted) apply(s *State, at time.Time) {
	if step := s.step(e.ID); step != nil {
		step.Started = true
	}
	use := &ToolUse{Call: e.ID, Name: e.Name, Subject: e.Subject()}
	s.addItem(Item{Kind: ToolItem, Open: true, Tool: use, began: at})
}

const liveOutputBytes = 8 << 10

func (e ToolOutput) apply(s *State, _ time.Time) {
	if item := s.changeTool(e.Call); item != nil {
		live := item.Tool.Live + e.Text
		item.Tool.Live = strings.ToValidUTF8(live[max(0, len(live)-liveOutputBytes):], "")
	}
}

func (e ToolFinished) apply(s *State, at time.Time) {
	if step := s.step(e.Call); step != nil {
		step.Result = &e.Result
	}
	if item := s.changeTool(e.Call); item != nil {
		item.close(at)
		use := item.Tool
		use.Outcome, use.Search, use.Change, use.Run = e.Outcome, e.Search, e.Change, e.Run
		use.Live, use.output = "", strings.TrimPrefix(e.Output, LabelLine(e.Label))
	}
	s.observe(e, at)
	s.learn(e.Result)
	if s.Turn != nil {
		s.Turn.Facts.note(e.Result)
	}
}

func (e JobStarted) apply(s *State, at time.Time) {
	s.lastJob = e.Job
	s.Jobs = append(s.Jobs, Job{Number: e.Job, Command: e.Command, Started: at})
}

func (e JobEnded) apply(s *State, _ time.Time) {
	s.Jobs = slices.DeleteFunc(s.Jobs, func(job Job) bool { return job.Number == e.Job })
}

func (e Question) apply(s *State, _ time.Time) {
	s.Question = &e
	if e.Kind == AskEvidence {
		s.changePlan(func(p *Plan) { p.hold(&e) })
	}
}

func (Answered) apply(s *State, _ time.Time) { s.Question = nil }

func (Withdrawn) apply(s *State, _ time.Time) {
	s.Question = nil
	s.changePlan(func(*Plan) {})
}

// NextJob is the number for a new job.
func (s *State) NextJob() int { return s.lastJob + 1 }

// Subject is the argument that says most about a call: its command, pattern or path.
func (c Call) Subject() string {
	var args struct {
		Command, Pattern, Path, Title, URL string
		Job, Number                        json.Number
	}
	_ = json.Unmarshal(c.Args, &args) // an argument of the wrong type is no subject
	return cmp.Or(args.Command, args.Pattern, args.Path, args.Title, args.URL, args.Job.String(), args.Number.String())
}

func (f *Facts) note(result Result) {
	if result.Change != nil && !slices.Contains(f.Files, result.Change.Path) {
		f.Files = append(f.Files, result.Change.Path)
	}
	if result.Run != nil {
		f.LastRun = result.Run
	}
}
