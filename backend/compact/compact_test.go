package compact

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/prompt"
	"kosmo/backend/provider"
	"kosmo/backend/scripted"
	"kosmo/backend/settings"
)

func parallelHistory() (history []conversation.Exchange) {
	for i := range 12 {
		if i%4 == 0 {
			history = append(history, conversation.Exchange{Speaker: conversation.User, Text: fmt.Sprint("request ", i), Opening: true})
		}
		reply := conversation.Exchange{Speaker: conversation.Assistant}
		for j := range 1 + i%3 {
			call := conversation.Call{ID: fmt.Sprintf("call_%d_%d", i, j), Name: "read", Args: json.RawMessage("{}")}
			reply.Calls = append(reply.Calls, conversation.Step{Call: call, Result: &conversation.Result{Output: strings.Repeat("x", 300*(12-i))}})
		}
		history = append(history, reply)
	}
	return history
}

// The scripted server fails the test for a request that it must refuse.
func TestEveryBudgetLeavesAHistoryThatEveryProviderAccepts(t *testing.T) {
	history, cuts := parallelHistory(), map[int]bool{}
	for window := 100; window < 60_000; window += 100 {
		cut, _ := Read(conversation.Context{}, prompt.Measure("", nil, history), window).Cut(history, 0)
		cuts[cut] = true
	}
	if len(cuts) < 3 {
		t.Fatalf("the cuts were %v", cuts)
	}
	server := scripted.Start(t, func(scripted.Request) scripted.Reply { return scripted.Reply{Text: "ok"} })
	for _, api := range settings.APIs() {
		llm := provider.New(provider.Endpoint{API: api, BaseURL: server.URL}, model.Model{Name: "m", Context: 100_000, Reasoning: model.NoReasoning})
		for cut := range len(history) + 1 {
			kept := conversation.Compacted{Cut: cut, Summary: "Gist"}.Shorten(history)
			for _, messages := range [][]llms.MessageContent{prompt.Messages("s", kept, nil), prompt.Summary("", prompt.Retell(history[:cut]), 9)} {
				if _, err := provider.Generate(t.Context(), llm, provider.Request{Messages: messages, Level: model.Auto}); err != nil {
					t.Fatalf("%s, cut at %d: %v", api, cut, err)
				}
			}
			if !strings.Contains(prompt.Retell(kept), "request 8") {
				t.Fatalf("a cut at %d lost the latest request", cut)
			}
		}
	}
}

func TestTheGaugeAddsWhatIsNewToTheProvidersCount(t *testing.T) {
	last := conversation.Context{Used: 1500, Parts: conversation.ContextParts{Messages: 1000}}
	g := Read(last, conversation.ContextParts{Messages: 1000, Results: 3000}, 8000)
	if g.Used != 6000 || g.Percent() != 75 || g.Due() || !Read(last, conversation.ContextParts{Messages: 4010}, 8000).Due() {
		t.Errorf("got %+v", g)
	}
}
