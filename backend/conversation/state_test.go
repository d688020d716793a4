package conversation

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func fold(bodies ...Body) *State {
	s := NewState("id", nil, 1000)
	for _, body := range bodies {
		s.Apply(Event{Body: body})
	}
	return s
}

// story is a log with most kinds of event in it.
func story() []Body {
	call := Call{ID: "c", Name: "shell", Args: json.RawMessage(`{"command":"ls"}`)}
	draft := Draft{Title: "T", Steps: []PlanStep{{Title: "S", Files: []string{"a"}}}}
	return []Body{
		Placed{"/p"},
		TurnStarted{Agent},
		Message{ID: "m", Text: "Go"},
		Prefix{System: "s"},
		Reasoning{"Hm"},
		Text{"Ha"},
		Retrying{Attempt: 2},
		Text{"One, "},
		MessageQueued{ID: "q", Text: "later"},
		Text{"two"},
		MessageSteered{"q"},
		Replied{Calls: []Call{call}},
		Question{ID: "x"},
		Answered{ID: "x"},
		ToolStarted{call},
		ToolOutput{"c", "a\n"},
		JobStarted{1, "ls"},
		ToolFinished{Call: "c", Label: "E1", Result: Result{Output: "[E1]\na", Run: &Run{}}},
		PlanProposed{Revision: Revision{Number: 1, Draft: draft}, Evidence: []Evidence{{Ref: "a"}}},
		TurnEnded{Status: Interrupted},
		JobEnded{Job: 1},
		PlanApproved{1},
		TurnStarted{Agent},
		EvidenceChanged{Ref: "a", Status: Changed},
		Question{ID: "h", Kind: AskEvidence, Step: 1, Held: []int{1}},
		Withdrawn{"h"},
		Text{"Three"},
		HoldResolved{Continue},
		Text{"Four"},
		Replied{},
		StepMarked{1, StepDone},
		Compacting{},
		Compacted{Cut: 2, Summary: "Gist"},
		TurnEnded{Status: Done},
	}
}

func TestEveryEventSurvivesJSON(t *testing.T) {
	bodies := story()
	for _, bodyType := range bodyTypes() {
		bodies = append(bodies, reflect.Zero(bodyType).Interface().(Body))
	}
	for _, body := range bodies {
		var back Event
		data, err := json.Marshal(Event{Body: body})
		if err == nil {
			err = json.Unmarshal(data, &back)
		}
		if again, _ := json.Marshal(back); err != nil || string(again) != string(data) {
			t.Errorf("%s came back as %s, %v", data, again, err)
		}
	}
}

func TestAViewThatSkipsAnyVersionsEndsUpTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, version, rows := fold(), 0, map[int]Item{}
		var earlier []func()
		for i, body := range story() {
			s.Apply(Event{Body: body})
			if i < len(story())-1 && rapid.Bool().Draw(t, "skip") {
				continue
			}
			view := s.View(version)
			for _, item := range view.Items {
				rows[item.Index] = item
			}
			version = view.Version
			drawn, _ := json.Marshal(view)
			earlier = append(earlier, func() {
				if now, _ := json.Marshal(view); string(now) != string(drawn) {
					t.Fatalf("a view changed from %s to %s", drawn, now)
				}
			})
		}
		for _, item := range s.Items(0, 100) {
			if !reflect.DeepEqual(rows[item.Index], item) {
				t.Fatalf("the view has %+v, and the state %+v", rows[item.Index], item)
			}
		}
		for _, unchanged := range earlier {
			unchanged()
		}
	})
}

func TestALogWithAnyEventsMissingStillFolds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var kept []Body
		for _, body := range story() {
			if rapid.IntRange(0, 3).Draw(t, "keep") > 0 {
				kept = append(kept, body)
			}
		}
		for i, item := range fold(kept...).View(0).Items {
			if item.Index != i {
				t.Fatalf("row %d has the index %d", i, item.Index)
			}
		}
	})
}

func TestAFreshViewIsTheLastPage(t *testing.T) {
	s := fold()
	for i := range 250 {
		s.Apply(Event{Body: Message{Text: fmt.Sprint(i)}})
	}
	for _, since := range []int{0, 999, 5000} {
		if view := s.View(since); !view.Reset || view.Total != 250 || len(view.Items) != pageSize || view.Items[0].Text != "150" {
			t.Errorf("since %d: %d of %d items", since, len(view.Items), view.Total)
		}
	}
}

func TestAFileIsWholeOnceItsPagesCoverIt(t *testing.T) {
	page := func(hash string, from, to int) Body {
		return ToolFinished{Result: Result{Sight: &Sight{Path: "f", Hash: hash, From: from, To: to, Lines: 30}}}
	}
	edit := ToolFinished{Result: Result{Change: &Change{Path: "f", Before: "1", After: "2"}}}
	for name, c := range map[string]struct {
		log  []Body
		want Seen
	}{
		"out of order":     {[]Body{page("1", 21, 30), page("1", 1, 10), page("1", 8, 20)}, Seen{"1", true}},
		"with a gap":       {[]Body{page("1", 1, 10), page("1", 12, 30)}, Seen{"1", false}},
		"of two versions":  {[]Body{page("1", 1, 10), page("2", 11, 30)}, Seen{"2", false}},
		"then edited":      {[]Body{page("1", 1, 30), edit}, Seen{"2", true}},
		"in part, edited":  {[]Body{page("1", 1, 10), edit}, Seen{"2", false}},
		"then compacted":   {[]Body{page("1", 1, 30), Compacted{}}, Seen{"1", false}},
		"only a long line": {[]Body{page("1", 0, 0)}, Seen{"1", false}},
	} {
		if got := fold(c.log...).Seen("f"); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestTitle(t *testing.T) {
	for text, want := range map[string]string{
		"\n  Fix\tthe  test \nplease": "Fix the test",
		strings.Repeat("è", 100):      strings.Repeat("è", 59) + "…",
	} {
		if got := Title(text); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
