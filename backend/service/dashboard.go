package service

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"kosmo/backend/conversation"
)

const dashboardDays = 14

// Dashboard is what needs the user, what is working and what has been spent, across all projects.
type Dashboard struct {
	Version int      `json:"version"`
	Waiting []Glance `json:"waiting"` // on a question, a held step or a plan to approve
	Working []Glance `json:"working"`
	Days    []Day    `json:"days"` // the last 14, ending today
}

// Glance is a conversation and what it is at.
type Glance struct {
	conversation.Summary
	Question *conversation.Question `json:"question,omitempty"` // the open one, or else the plan's hold
	Plan     string                 `json:"plan,omitempty"`     // the open plan's title
	Revision int                    `json:"revision,omitempty"`
	Started  time.Time              `json:"started,omitzero"` // the running turn
	Doing    *conversation.ToolUse  `json:"doing,omitempty"`  // its latest call
}

// Day is one day's spending.
type Day struct {
	Day    string              `json:"day"` // local, as 2006-01-02
	Models []conversation.Used `json:"models"`
}

// Dashboard waits for anything on it to change, and gives it whole.
func (s *Service) Dashboard(ctx context.Context, since int) (Dashboard, error) {
	board := Dashboard{Version: s.dashboard.Poll(ctx, since), Waiting: []Glance{}, Working: []Glance{}}
	summaries, err := s.summaries()
	if err != nil {
		return board, err
	}
	for _, summary := range summaries {
		switch {
		case summary.Activity == conversation.Working:
			board.Working = append(board.Working, s.glance(summary))
		case summary.Activity == conversation.Asking, summary.Standing != "" && summary.Standing != conversation.UnderWay:
			board.Waiting = append(board.Waiting, s.glance(summary))
		}
	}
	for ago := dashboardDays - 1; ago >= 0 && err == nil; ago-- {
		var day Day
		day, err = s.day(time.Now().AddDate(0, 0, -ago))
		board.Days = append(board.Days, day)
	}
	return board, err
}

// glance loads no conversation, so that many old plans cost nothing. One that is not in memory has only its summary.
func (s *Service) glance(summary conversation.Summary) Glance {
	g := Glance{Summary: summary}
	if !s.sessions.isLoaded(summary.ID) {
		return g
	}
	_, _ = read(s, summary.ID, func(state *conversation.State) bool { // it may just have been deleted
		if p := state.Plan; p.Open() {
			g.Plan, g.Revision, g.Question = p.Title, p.Number, p.Hold
		}
		if state.Question != nil {
			g.Question = state.Question
		}
		if state.Turn != nil {
			g.Started, g.Doing = state.Turn.Started, state.LatestCall()
		}
		return true
	})
	return g
}

func (s *Service) day(date time.Time) (Day, error) {
	records, err := s.host.Store.Spending(date)
	byModel := map[string]conversation.Used{}
	for _, record := range records {
		total := byModel[record.Model]
		total.Model = record.Model
		total.Add(record.Spend)
		byModel[record.Model] = total
	}
	models := slices.AppendSeq([]conversation.Used{}, maps.Values(byModel))
	slices.SortFunc(models, func(a, b conversation.Used) int { return strings.Compare(a.Model, b.Model) })
	return Day{date.Format(time.DateOnly), models}, err
}
