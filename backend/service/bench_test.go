package service

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"kosmo/backend/conversation"
)

// fill stores a conversation of so many turns, each with a call whose result is 4 KB and an answer of 1 KB.
func (d *desk) fill(id string, turns int) {
	log := d.host.Store.NewLog(id)
	add := func(bodies ...conversation.Body) {
		var events []conversation.Event
		for _, body := range bodies {
			events = append(events, conversation.Event{Time: time.Now(), Body: body})
		}
		check(log.Append(events))
	}
	add(conversation.Placed{Project: d.project})
	for turn := range turns {
		call := conversation.Call{ID: fmt.Sprint("call_", turn), Name: "read", Args: json.RawMessage(`{"path":"a.go"}`)}
		add(conversation.TurnStarted{Mode: conversation.Agent}, conversation.Message{Text: fmt.Sprint("Question ", turn)},
			conversation.Replied{Calls: []conversation.Call{call}}, conversation.Used{Model: "test/m"}, conversation.Context{}, conversation.ToolStarted{Call: call},
			conversation.ToolFinished{Call: call.ID, Result: conversation.Result{Output: strings.Repeat("\tone line of \"code\"\n", 200)}},
			conversation.Text{Text: strings.Repeat("Some words. ", 85)}, conversation.Replied{}, conversation.Used{Model: "test/m"}, conversation.Context{},
			conversation.TurnEnded{Status: conversation.Done})
	}
	check(d.host.Store.SaveSummary(conversation.Summary{ID: id, Project: d.project, Title: id, Updated: time.Now()}))
}

func BenchmarkOpenAConversationOf10000Messages(b *testing.B) {
	d := newDesk(b, echo)
	d.fill("long", 5000)
	for b.Loop() {
		b.StopTimer()
		d.reopen()
		b.StartTimer()
		must(d.View(b.Context(), "long", 0))
	}
}

func BenchmarkAmong1000Conversations(b *testing.B) {
	d := newDesk(b, echo)
	for i := range 1000 {
		d.fill(fmt.Sprint(i), 20)
	}
	d.reopen()
	must(d.Search(b.Context(), "index"))
	b.Run("sidebar", func(b *testing.B) {
		for b.Loop() {
			must(d.Sidebar(b.Context(), 0))
		}
	})
	b.Run("dashboard", func(b *testing.B) {
		for b.Loop() {
			must(d.Dashboard(b.Context(), 0))
		}
	})
	b.Run("search", func(b *testing.B) {
		for b.Loop() {
			must(d.Search(b.Context(), "question 17"))
		}
	})
	b.Run("delete", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			check(d.Delete(b.Context(), fmt.Sprint(i*97)))
		}
	})
}
