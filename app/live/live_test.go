//go:build live

package live

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kosmo/app/e2e/rig"
	"kosmo/backend/model"
)

// scenarios each run on every route. They assert on events and token counts: so small a model's words are not reliable.
var scenarios = []struct {
	name string
	play func(*testing.T, *user)
}{
	{"answer", answersAndCountsTokens},
	{"history", remembersAnEarlierRun},
	{"stop", keepsAStoppedAnswer},
	{"tool", readsAFile},
	{"compaction", compactsAndGoesOn},
}

func TestLive(t *testing.T) {
	w := weights(os.Getenv("KOSMO_LIVE_MODEL"))
	if w == "" {
		t.Fatal("KOSMO_LIVE_MODEL is not set: run make test-live")
	}
	t.Log("the model is", w)
	ollama, gguf := startOllama(t, w)
	llama := startLlama(t, w, gguf)

	routes := []route{ // Ollama's other routes sample at a temperature of their own, and so are not repeatable
		{"llama.cpp", model.OpenAIChat, llama},
		{"llama.cpp", model.OpenAIResponses, llama},
		{"llama.cpp", model.Anthropic, llama},
		{"ollama", model.Ollama, ollama},
	}
	for _, scenario := range scenarios {
		for _, r := range routes { // one after another, so that the servers' prompt caches help
			t.Run(scenario.name+"/"+r.server+"/"+string(r.api), func(t *testing.T) { scenario.play(t, newUser(t, r)) })
		}
	}
}

const greeting = "My cat is called Biscotto. Say hello to my cat."

// sent is how many tokens the server counted in a turn's requests.
func sent(turn events) int {
	spent := turn.last().Facts.Spent
	return spent.Input + spent.Cached + spent.CacheWrite
}

func answersAndCountsTokens(t *testing.T, u *user) {
	run := u.chat()
	turn := run.ask(greeting)
	run.exits(turn)

	spent, context := turn.last().Facts.Spent, turn.latest("context")
	if sent(turn) < 100 || spent.Output == 0 || spent.Estimated {
		t.Errorf("the usage is %+v, want the server's own count of the whole prompt and the answer", spent)
	}
	if want := sent(turn) + spent.Output; context.Used != want || context.Window != window {
		t.Errorf("the context is %d of %d, want %d of %d", context.Used, context.Window, want, window)
	}
}

func remembersAnEarlierRun(t *testing.T, u *user) {
	run := u.chat()
	first := run.ask(greeting)
	run.exits(first)

	second := u.chat("--continue").ask("What is my cat called?")
	if before := first.latest("context").Used; sent(second) <= before {
		t.Errorf("the second request had %d tokens, want more than the first turn's %d", sent(second), before)
	}
}

func keepsAStoppedAnswer(t *testing.T, u *user) {
	run := u.chat()
	run.command("send", "text", "Write a long story about a lighthouse.")
	turn := run.until("text")
	run.command("stop")
	turn = append(turn, run.until("turn.ended")...)
	if status := turn.last().Status; status != "interrupted" {
		t.Fatalf("the turn ended %s after %q, want interrupted", status, turn.text())
	}
	run.exits(turn)

	if stored := u.kosmo("show", turn.last().Conversation, "--json").until("turn.ended"); stored.text() != turn.text() {
		t.Errorf("%q was streamed, and %q stored", turn.text(), stored.text())
	}
	u.chat("--continue").ask(greeting) // the server accepts a history with half a reply in it
}

// readsAFile leans on the example calls in the chat templates: without them SmolLM2 makes none.
// The server's parser, the call's way to Kosmo and the result's way back are all real.
func readsAFile(t *testing.T, u *user) {
	u.configure("tools = true")
	for _, name := range []string{"notes.txt", "util.go", "docs.md", "list.txt", "app.go"} { // the model misses now and then
		rig.Must(t, os.WriteFile(filepath.Join(u.project, name), []byte("The word is pomegranate.\n"), 0o600))
		run := u.kosmo("run", "--json")
		run.command("send", "text", "Read "+name)
		asked := run.until("tool.finished", "question", "turn.ended")
		if result := asked.last(); !result.OK || !strings.Contains(fmt.Sprint(result.Output), "pomegranate") {
			t.Logf("no read of %s: the text was %q, then came %s %v", name, asked.text(), result.Type, result.Output)
			run.command("stop")
			continue
		}
		if before, after := asked.latest("context").Used, run.until("context").last().Used; after <= before {
			t.Errorf("the context went from %d to %d tokens, want the result to add to it", before, after)
		}
		return
	}
	t.Error("no call came through")
}

func compactsAndGoesOn(t *testing.T, u *user) {
	var diary strings.Builder
	for day := range 30 {
		fmt.Fprintf(&diary, "On day %d Biscotto slept by the window and ate %d sardines. ", day+1, day%4+1)
	}
	run := u.chat()
	run.ask(diary.String() + "What does my cat eat?")
	before := sent(run.ask(greeting))

	run.command("compact")
	if compacted := run.until("compacted").last(); compacted.After >= compacted.Before {
		t.Errorf("compacting went from %d to %d tokens", compacted.Before, compacted.After)
	}
	if after := sent(run.ask("What is my cat called?")); after >= before {
		t.Errorf("the server counted %d tokens before compacting, and %d after", before, after)
	}
}
