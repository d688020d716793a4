//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/scripted"
)

func TestTheAgentFixesAFailingTest(t *testing.T) {
	u := newUser(t, scripted.Replies(
		calls(shell("go test ./..."), scripted.Tool("read", "path", "sum.go")),
		scripted.Reply{Text: "It subtracts.", Calls: []scripted.Call{scripted.Tool("edit", "path", "sum.go", "old", "a - b", "new", "a + b"), shell("go test ./...")}},
		scripted.Reply{Text: "Half a rep", Cut: true}, says("Fixed.")))
	u.put("go.mod", "module sum\n\ngo 1.22\n")
	u.put("sum.go", "package sum\n\nfunc Sum(a, b int) int { return a - b }\n")
	u.put("sum_test.go", "package sum\n\nimport \"testing\"\n\nfunc TestSum(t *testing.T) {\n\tif Sum(1, 2) != 3 {\n\t\tt.Fatal(\"wrong\")\n\t}\n}\n")

	answer, progress := u.kosmo(0, "run", "--allow", "go test *", "Fix the test")
	if answer != "It subtracts.\n\nFixed.\n" {
		t.Errorf("the answer is %q", answer)
	}
	has(t, progress, "test/m · price unknown", "--- FAIL: TestSum", "Trying again", "changed sum.go · last command: go test ./... (exit 0)")

	_, rest, _ := strings.Cut(progress, "conversation ")
	page, _ := u.kosmo(0, "show", strings.Fields(rest)[0])
	has(t, page, "# Fix the test", "```diff\nsum.go", "+func Sum(a, b int) int { return a + b }", "Fixed.")
}

func TestWhereNobodyCanAnswerAPermissionIsDenied(t *testing.T) {
	u := newUser(t, scripted.Replies(calls(shell("touch a"), shell("rm -rf keep")), says("I could not.")))
	u.put("keep", "kept")
	u.piping("\xff\xfeT\x00r\x00y\x00", 0, "run", "--allow", "rm *", "Please:")
	has(t, u.lastHeard(), "Please:\n\nTry", "nobody is at this run")
	if _, err := os.Stat(filepath.Join(u.project, "a")); err == nil || u.file("keep") != "kept" {
		t.Error("a command ran")
	}
}

func TestExitStatus(t *testing.T) {
	u := newUser(t, scripted.Replies(scripted.Reply{Status: 401}))
	for want, args := range map[string][]string{
		"unknown flag":              {"run", "--nonsense", "hi"},
		"must be one of":            {"run", "--mode", "wild", "hi"},
		"auto, low, high":           {"run", "--reasoning", "max", "hi"},
		"nowhere":                   {"run", "--model", "nowhere/m", "hi"},
		"no conversation to contin": {"run", "--continue", "hi"},
		"no conversation abc":       {"run", "--resume", "abc", "hi"},
		"no conversation xyz":       {"show", "xyz"},
		"message is empty":          {"run"},
		"absent":                    {"run", "--project", "absent", "hi"},
	} {
		_, complaint := u.kosmo(2, args...)
		has(t, complaint, want)
	}
	_, complaint := u.kosmo(1, "run", "hi")
	has(t, complaint, "Failed: ")

	u.configure(strings.Replace(u.server.Config(model.OpenAIChat), "tools = true", "tools = false", 1))
	_, complaint = u.kosmo(2, "run", "hi")
	has(t, complaint, "need a model with tools")
	u.configure("model = \"test/m\"\nlanguage = en\n")
	for _, args := range [][]string{{"run", "hi"}, {"models"}} {
		_, complaint = u.kosmo(2, args...)
		has(t, complaint, "config.toml", "2")
	}
}

func TestModelsAreListedWithTheirFacts(t *testing.T) {
	u := newUser(t, scripted.Replies())
	var listed line
	output, _ := u.kosmo(0, "models", "--json")
	u.must(json.Unmarshal([]byte(output), &listed))
	has(t, fmt.Sprint(listed), "id:test/m", "tools:true", "context:100000", "reasoning:adjustable", "levels:[auto low high]", "level:auto")
	output, _ = u.kosmo(0, "models")
	has(t, output, "* test/m", "[auto] low high", "price unknown")
}

func TestAScriptQueuesSteersAnswersAndStops(t *testing.T) {
	u := newUser(t, scripted.Replies(calls(shell("echo one")), calls(shell("echo two")), calls(shell("echo three")), stalls("Slowly"), says("Resumed.")))
	s := u.start("Go")
	s.await("turn.started", "mode", "agent")
	withdrawn := s.await("question", "kind", "command", "command", "echo one", "choices", "[once always family deny]")
	s.say(line{"type": "send", "text": "now"})
	s.say(line{"type": "steer", "id": s.await("message.queued", "text", "now")["id"]})
	s.await("tool.finished", "ok", false)
	question := s.await("question", "command", "echo two")
	s.say(line{"type": "answer", "id": withdrawn["id"], "choice": "always"})
	s.await("refused", "command", "answer")
	s.say(line{"type": "answer", "id": question["id"], "choice": "family"})
	s.await("tool.started", "name", "shell", "args", "map[command:echo two]")
	s.await("tool.finished", "ok", true, "output", "[E1]\ntwo\n[Exit status 0.]")
	s.await("context", "window", 100000)
	s.await("text")
	s.say(line{"type": "send", "text": "later"})
	s.say(line{"type": "stop"})
	s.await("turn.ended", "status", "interrupted")
	s.leave(130)

	s = u.start("--continue")
	_, err := s.input.Write([]byte("\uFEFF{\"type\":\"dance\"}\r\n\nnot json\n" + strings.Repeat("x", maxLine+9000) + "\n"))
	u.must(err)
	for range 3 {
		s.await("refused")
	}
	s.say(line{"type": "resume"})
	s.leave(0)
	has(t, u.lastHeard(), "now", "Slo", "later")
	if strings.Contains(fmt.Sprint(s.read), "echo") {
		t.Error("a resumed conversation printed old events")
	}
}

func TestCtrlCIsStop(t *testing.T) {
	u := newUser(t, scripted.Replies(stalls("Primo"), says("Yes.")))
	s := u.start("--reasoning", "high", "Go")
	partial := s.await("text")["text"].(string)
	u.must(s.cmd.Process.Signal(os.Interrupt))
	s.await("turn.ended", "status", "interrupted")
	s.exits(130)

	u.kosmo(0, "run", "--resume", s.id(), "And?")
	has(t, u.lastHeard(), partial)
	if requests := u.server.Requests(); requests[0].Level != model.High || requests[1].Level != model.Auto {
		t.Error("--reasoning was not for its run alone")
	}
}

func TestAPlanIsHeldInAScriptAndFailsARunThatNobodyAttends(t *testing.T) {
	steps := []conversation.PlanStep{{Title: "One", Files: []string{"a"}, Evidence: []string{"db.go"}}}
	write := calls(scripted.Tool("write", "path", "a", "content", "x"))
	u := newUser(t, scripted.Replies(calls(scripted.Tool("read", "path", "db.go")), calls(scripted.Tool("propose_plan", "title", "T", "steps", steps)),
		write, write, write, says("Done.")))
	u.put("db.go", "one\n")
	s := u.start("--mode", "plan", "Plan")
	s.await("plan.proposed", "revision", 1)
	s.await("turn.ended", "status", "done")
	u.put("db.go", "two\n")
	s.await("evidence.changed", "ref", "db.go", "status", "changed")
	s.say(line{"type": "approve", "revision": 2})
	s.await("refused", "command", "approve")
	s.leave(0)

	_, complaint := u.kosmo(1, "run", "--continue", "--approve", "1")
	has(t, complaint, "Step 1 is held", "+two")

	s = u.start("--continue", "Go on")
	question := s.await("question", "kind", "evidence", "step", 1, "choices", "[revise continue skip]")
	has(t, fmt.Sprint(question["evidence"]), "ref:db.go", "status:changed")
	s.say(line{"type": "answer", "id": question["id"], "choice": "continue"})
	s.await("turn.ended", "status", "done")
	s.leave(0)
	has(t, u.file("a"), "x")
}

func TestAScriptCompacts(t *testing.T) {
	u := newUser(t, scripted.Replies(says(strings.Repeat("long ", 12_000)), scripted.Reply{Status: 401}, says("Gist."), says("Yes.")))
	s := u.start()
	s.say(line{"type": "compact"})
	s.await("refused", "command", "compact")
	s.say(line{"type": "send", "text": "Talk"})
	s.await("turn.ended")
	s.say(line{"type": "compact"})
	s.await("refused", "command", "compact")
	s.say(line{"type": "compact"})
	compacted := s.await("compacted")
	s.say(line{"type": "send", "text": "And?"})
	s.await("context", "used", compacted["after"])
	s.leave(0)
	has(t, u.lastHeard(), "Gist.", "And?")
}

func TestRunsShareOneStoreAndItsHolderStaysForTheOthers(t *testing.T) {
	u := newUser(t, scripted.Replies(says("One."), says("Apart."), calls(shell("printenv PATH")), says("Two.")))
	holder := u.start("First")
	holder.await("turn.ended")
	_, complaint := u.kosmo(2, "run", "--continue", "--mode", "chat", "Take over")
	has(t, complaint, "running elsewhere")
	u.kosmo(0, "run", "--no-history", "Forget me")

	t.Setenv("PATH", os.Getenv("PATH")+":/only/the/client")
	client := u.start("--allow", "printenv *")
	client.say(line{"type": "mode", "mode": "wild"})
	client.await("refused", "command", "mode")
	u.must(holder.input.Close())
	client.say(line{"type": "send", "text": "Second"})
	has(t, client.await("tool.finished")["output"].(string), "/only/the/client")
	client.leave(0)
	holder.exits(0)

	u.must(filepath.WalkDir(u.home, func(path string, entry fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		if info, _ := entry.Info(); strings.Contains(string(data), "Forget me") || filepath.Dir(path) == u.home && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is open to others, or holds a run with no history", path)
		}
		return err
	}))
}

func TestTextCannotDriveTheTerminal(t *testing.T) {
	if got := printable("ls\r\x1b[2K\u202erm\tperò\r\n"); got != "ls\\r\\x1b[2K\\u202erm\tperò\n" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyAChoiceAloneAllowsACommand(t *testing.T) {
	open := &conversation.Question{Choices: []conversation.Choice{conversation.Once, conversation.Always, conversation.Deny}}
	for typed, want := range map[string]string{
		"o": "once ", " Always ": "always ", "d use make": "deny use make", "a test is missing": "", "ok": "", "f": "",
	} {
		got := ""
		if command, err := (&person{chatting: true}).read(typed, open); err == nil {
			got = string(command.Choice) + " " + command.Reason
		}
		if got != want {
			t.Errorf("%q gave %q", typed, got)
		}
	}
}

func TestUndoTakesBackEditsAndOnRequestWhatCommandsChanged(t *testing.T) {
	write := calls(scripted.Tool("write", "path", "edited", "content", "kosmo's"), shell("touch made"))
	u := newUser(t, scripted.Replies(write, says("Done.")))
	s := u.start("--allow", "touch *", "Go")
	s.leave(0)

	u.put("edited", "mine")
	output, _ := u.kosmo(1, "undo", s.id())
	has(t, output+u.file("edited"), "Conflict: edited has been changed since", "mine")
	u.put("edited", "kosmo's")
	output, _ = u.kosmo(0, "undo", s.id())
	has(t, output, "Removed edited", "made (created)")
	output, _ = u.kosmo(0, "undo", s.id(), "--commands")
	has(t, output, "Removed made")
	if left, _ := os.ReadDir(u.project); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestAReaderThatLeavesIsAStop(t *testing.T) {
	u := newUser(t, scripted.Replies(scripted.Reply{Text: strings.Repeat("On and on. ", 9000), Pace: time.Millisecond}))
	cmd := u.command("run", "--json", "Go")
	output, err := cmd.StdoutPipe()
	u.must(errors.Join(err, cmd.Start()))
	for lines := bufio.NewScanner(output); lines.Scan() && !strings.Contains(lines.Text(), `"type":"text"`); {
	}
	u.must(output.Close())
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("got %v", err)
	}
}
