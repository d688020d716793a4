//go:build unix

package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"kosmo/backend/scripted"
	"kosmo/backend/settings"
)

var kills = flag.Int("kills", 25, "how often TestAKillAtAnyMomentIsAStop kills the program")

// Each run resumes the last one's conversation on another protocol, and the
// scripted server fails the test for a request that a provider would refuse.
func TestAKillAtAnyMomentIsAStop(t *testing.T) {
	var requests atomic.Int64
	u := newUser(t, func(scripted.Request) scripted.Reply {
		n := requests.Add(1)
		reply := scripted.Reply{Reasoning: "Let me see.", Text: fmt.Sprintf("Reply %d. %s", n, strings.Repeat("And so on. ", 12)), Pace: time.Millisecond}
		if n%3 > 0 {
			reply.Calls = []scripted.Call{scripted.Tool("glob", "pattern", "*"), shell("./work.sh"), scripted.Tool("write", "path", fmt.Sprint(n), "content", "x")}
		}
		return reply
	})
	u.put("work.sh", "sleep 300 & echo $! >> pids; echo working; sleep 0.03")
	random := rand.New(rand.NewPCG(1, 2))

	var resume []string
	for kill := range *kills {
		if kill%10 == 0 {
			resume = nil
		}
		u.configure(u.server.Config(settings.APIs()[kill%5]) + "context = 900000\nreasoning = [\"low\"]\n")
		s := u.start(append(resume, "--allow", "./work.sh")...)
		for i := range 3 {
			s.say(line{"type": "send", "text": fmt.Sprintf("message %d.%d", kill, i)})
		}
		time.AfterFunc(time.Duration(random.IntN(400_000))*time.Microsecond, func() { _ = s.cmd.Process.Kill() })
		s.exits(-1)
		if len(s.read) == 0 {
			continue
		}
		resume = []string{"--resume", s.id()}

		output, _ := u.kosmo(0, "show", s.id(), "--json")
		stored, text, open := map[string]bool{}, "", 0
		for encoded := range strings.Lines(output) {
			var event line
			u.must(json.Unmarshal([]byte(encoded), &event))
			stored[fmt.Sprint(event)] = true
			open += map[any]int{"turn.started": 1, "turn.ended": -1, "tool.started": 1, "tool.finished": -1}[event["type"]]
			if event["type"] == "text" {
				text += event["text"].(string)
			}
		}
		var shown, streaming string
		for _, event := range s.read {
			switch event["type"] {
			case "text":
				streaming += event["text"].(string)
			case "tool.output", "reasoning":
			default: // whatever is acknowledged takes the text before it to disk
				shown, streaming = shown+streaming, ""
				if !stored[fmt.Sprint(event)] {
					t.Fatalf("kill %d lost %v", kill, event)
				}
			}
		}
		if open != 0 || !strings.Contains(text, shown) {
			t.Fatalf("kill %d left %d things open, or lost text:\n%s", kill, open, output)
		}
	}
	for pid := range strings.FieldsSeq(u.file("pids")) {
		awaitEnd(t, pid)
	}
}

func awaitEnd(t *testing.T, pid string) {
	number, _ := strconv.Atoi(pid)
	for deadline := time.Now().Add(30 * time.Second); syscall.Kill(number, 0) == nil; time.Sleep(10 * time.Millisecond) {
		if stat, _ := os.ReadFile("/proc/" + pid + "/stat"); strings.Contains(string(stat), ") Z ") {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("process %s outlived Kosmo", pid)
		}
	}
}
