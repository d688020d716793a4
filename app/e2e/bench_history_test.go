//go:build e2e && bench

package e2e

import (
	"fmt"
	"strings"
	"time"

	"kosmo/app/e2e/rig"
	"kosmo/backend/conversation"
	"kosmo/backend/store"
)

// The titles of the two latest conversations, which are also their ids.
const long, short = "long", "short"

// answer is about 800 bytes of Markdown and code, which differ with n.
func answer(n int) string {
	return strings.ReplaceAll(fmt.Sprintf(`## Rounding in invoice %[1]d

The total is off by a cent because ~Tax~ rounds **each line** before the lines are added up. Rounding once, at the end,
gives the figure that the customer expects, and it matches [the rule](https://example.com/rules/%[1]d) for invoices.

- Keep amounts in cents, as ~int64~, so that no sum loses precision.
- Round half to even, and *only* in ~Total%[1]d~.

~~~go
// Total%[1]d adds up the lines, and then the tax.
func Total%[1]d(lines []Line, rate float64) (int64, error) {
	var sum int64
	for i, line := range lines {
		if line.Count < 0 {
			return 0, fmt.Errorf("line %%d has a negative count", i)
		}
		sum += line.Cents * line.Count
	}
	return sum + int64(math.RoundToEven(float64(sum)*rate)), nil
}
~~~

`, n), "~", "`")
}

// storeHistory stores 1,000 conversations: one of 10,000 messages and the rest of 20. The app will open on short.
func (d *desk) storeHistory() {
	s, err := store.Open(d.path("kosmo"))
	rig.Must(d.t, err)
	rig.Must(d.t, s.AddProject(d.project))
	for i := range 998 {
		d.storeConversation(s, fmt.Sprint("earlier", i), 10)
	}
	d.storeConversation(s, long, 5000)
	d.storeConversation(s, short, 10)
	rig.Must(d.t, s.SavePreference("conversation", short))
	rig.Must(d.t, s.Close())
}

func (d *desk) storeConversation(s *store.Store, id string, turns int) {
	log := s.NewLog(id)
	add := func(bodies ...conversation.Body) {
		var events []conversation.Event
		for _, body := range bodies {
			events = append(events, conversation.Event{Time: time.Now(), Body: body})
		}
		rig.Must(d.t, log.Append(events))
	}
	add(conversation.Placed{Project: d.project}, conversation.Renamed{Title: id})
	for turn := range turns {
		text := answer(turn)
		if turn == turns-1 {
			text += "The end of " + id + "."
		}
		add(conversation.TurnStarted{Mode: conversation.Agent},
			conversation.Message{Text: fmt.Sprintf("Why is the total of invoice %d off by a cent, and how do I fix it?", turn)},
			conversation.Text{Text: text}, conversation.Replied{}, conversation.Used{Model: "test/m"}, conversation.Context{},
			conversation.TurnEnded{Status: conversation.Done})
	}
	rig.Must(d.t, s.SaveSummary(conversation.Summary{ID: id, Project: d.project, Title: id, Updated: time.Now(), Activity: conversation.Idle}))
}
