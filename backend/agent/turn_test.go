package agent_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"kosmo/backend/agent"
	. "kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/provider"
	"kosmo/backend/scripted"
	"kosmo/backend/settings"
)

func TestTheAgentReadsEditsAsksRunsAndReportsOnEveryProtocol(t *testing.T) {
	for _, api := range settings.APIs() {
		t.Run(string(api), func(t *testing.T) {
			r := newRigOn(t, api, `reasoning = ["low", "high"]`)
			r.put("answer.txt", "41\n")
			r.will(
				scripted.Reply{Reasoning: "Look first.", Text: "Reading.", Calls: list(read("answer.txt"), grep("4"))},
				scripted.Reply{Reasoning: "Off by one.", Calls: list(edit("answer.txt", "41", "42"), run("grep -q 42 answer.txt"))},
				says("Fixed."))
			r.send("Fix the answer")

			question := r.asks(AskCommand)
			equal(t, list(question.Command, question.Folder), list("grep -q 42 answer.txt", r.project))
			r.choose(question, Once)
			facts := r.ends(Done).Facts

			equal(t, r.file("answer.txt"), "42\n")
			equal(t, facts.Files, list("answer.txt"))
			equal(t, *facts.LastRun.Exit, 0)
			has(t, r.heard(), "[E1]", "[E2]", "[E3]", "Exit status 0")
			equal(t, r.server.Connections() <= 2, true)

			before := r.view()
			r.restart()
			equal(t, fmt.Sprint(describe(r.view().Items)), fmt.Sprint(describe(before.Items)))
			r.turn("Thanks")
			equal(t, r.lastRequest().Messages[1].Reasoning, "Look first.")
		})
	}
}

func describe(items []Item) (rows []string) {
	for _, item := range items {
		row := string(item.Kind) + " " + item.Text
		switch {
		case item.Tool != nil:
			row += item.Tool.Name + " " + string(item.Tool.Outcome)
		case item.Ending != nil:
			row += string(item.Ending.Status)
		case item.Plan != nil:
			row += string(item.Plan.What)
		}
		rows = append(rows, row)
	}
	return rows
}

func TestRequestsOnlyGrowAtTheirEnd(t *testing.T) {
	r := newRigOn(t, model.OpenAIChat)
	r.put("AGENTS.md", "\uFEFFPrices are in cents.\r\n")
	r.put("a.html", "<b>&</b>\n")
	r.turn("One", calls(scripted.Call{Name: "grep", Args: `{ "pattern" : "<b>" }`}))
	r.must(r.SetMode(Chat))
	r.put("AGENTS.md", "Prices are in euros.")
	r.turn("Two")
	r.restart()
	r.must(r.SetMode(Agent))
	r.turn("Three")

	requests := r.server.Requests()
	for i, request := range requests[1:] {
		earlier := requests[i]
		equal(t, request.System, earlier.System)
		equal(t, request.Tools, earlier.Tools)
		equal(t, fmt.Sprint(request.Messages[:len(earlier.Messages)]), fmt.Sprint(earlier.Messages))
	}
	has(t, requests[0].System, "Prices are in cents.")
	equal(t, requests[0].Last().Text, "One")
	has(t, requests[2].Last().Text, "Two", "now Chat", "Prices are in euros.")
	has(t, requests[3].Last().Text, "now Agent")
}

func TestThePromptAndToolsStayWithinTheirBudget(t *testing.T) {
	r := newRigOn(t, model.OpenAIChat)
	r.turn("Hi")
	if size := len(r.lastRequest().Body); size > 7500 {
		t.Errorf("a first request is %d bytes", size)
	}
}

func TestPassingFailuresAreRetriedVisibly(t *testing.T) {
	r := newRig(t)
	r.turn("Hi", scripted.Reply{Status: 429, RetryAfter: "0.01"}, scripted.Reply{Text: "Half a", Cut: true})

	retries := seen[Retrying](r)
	equal(t, list(retries[0].Attempt, retries[1].Attempt), list(2, 3))
	equal(t, describe(r.view().Items), list("user Hi", "void ", "text Done.", "ending done"))
	lacks(t, r.heard(), "Half a")
}

func TestAFailureEndsTheTurnWithItsCauseAndRetryGoesOn(t *testing.T) {
	busy := scripted.Reply{Status: 503, RetryAfter: "0.001"}
	for name, c := range map[string]struct {
		replies []scripted.Reply
		want    error
	}{
		"a bad key":        {list(scripted.Reply{Status: 401}), provider.BadKey},
		"a lasting 503":    {list(busy, busy, busy, busy, busy, busy), nil},
		"an hour's wait":   {list(scripted.Reply{Status: 429, RetryAfter: "3600"}), nil},
		"the output limit": {list(scripted.Reply{Text: "So far", Truncated: true}), agent.OutputLimit},
		"a refusal":        {list(scripted.Reply{Text: "No.", Declined: true}), agent.Declined},
		"nothing":          {list(says(" \n")), agent.EmptyReply},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.will(c.replies...)
			r.send("Keep me")
			if ending := r.ends(Failed); c.want != nil {
				r.refuses(ending.Problem, c.want)
			}
			r.will(says("Here."))
			r.must(r.Retry(r.terms))
			r.ends(Done)
			equal(t, strings.Count(r.heard(), "Keep me"), 1)
			r.refuses(r.Retry(r.terms), agent.NothingToRetry)
		})
	}
}

func TestAFlawedCallNeverRunsAndTheConversationGoesOn(t *testing.T) {
	for name, reply := range map[string]scripted.Reply{
		"truncated":     {Calls: list(write("a", "whole")), Truncated: true},
		"broken JSON":   calls(scripted.Call{Name: "write", Args: `{"path":"a","content":"ha`}),
		"half an emoji": calls(scripted.Call{Name: "write", Args: `{"path":"a","content":"\ud83d\ude00 \\ud83d \uD83D"}`}),
		"not an object": calls(scripted.Call{Name: "write", Args: `["a"]`}),
		"unknown tool":  calls(scripted.Call{Name: "fs.write file", Args: `{"path":"a"}`}),
	} {
		t.Run(name, func(t *testing.T) {
			r := newRigOn(t, model.OpenAIChat)
			r.turn("Write", reply)
			equal(t, r.file("a"), absent)
			equal(t, r.outcomes(), list(Errored))
		})
	}
}

func TestMissingRepeatedAndOddCallIDsAreRepaired(t *testing.T) {
	r := newRigOn(t, model.OpenAIChat)
	with := func(id string) scripted.Call { return scripted.Call{ID: id, Name: "glob", Args: `{"pattern":"*"}`} }
	r.turn("Look", calls(with("same"), with("same"), with(scripted.NoID), with("functions.glob:0")), calls(with("same")))
	ids := map[string]bool{}
	for _, started := range seen[ToolStarted](r) {
		ids[started.ID] = true
	}
	equal(t, len(ids), 5)
	equal(t, ids["same"], true)
}

func TestTheSameFailingCallIsStoppedUnlessSomethingChangesInBetween(t *testing.T) {
	r := newRig(t)
	var mending []scripted.Reply
	for i := range 6 {
		mending = append(mending, calls(read("nowhere"), write(fmt.Sprint(i), "x")))
	}
	r.turn("Mend", mending...)

	r.allow("true")
	r.otherwise(func(scripted.Request) scripted.Reply { return calls(read("0"), read("nowhere"), run("true")) })
	r.send("Loop")
	r.fails(agent.Repeating)
}

func TestACallWrittenAsTextNeverRunsAndGetsOneRequestToMakeItProperly(t *testing.T) {
	const asJSON = `{"name": "write", "arguments": {"path": "a", "content": "x"}}`
	for _, text := range list(asJSON, "Sure.\n<tool_call>\n"+asJSON+"\n</tool_call>", "```json\n"+asJSON+"\n```", "<function=write>\n</function>") {
		r := newRigOn(t, model.OpenAIChat)
		r.will(says(text), says(text))
		r.send("Write")
		r.fails(agent.CallAsText)
		has(t, r.lastRequest().Last().Text, "real tool call")
		equal(t, r.file("a"), absent)
	}
	r := newRig(t)
	r.will(says("A call looks like " + asJSON + ", as you can see."))
	r.send("Explain")
	r.ends(Done)
}

func TestReasoningGoesBackOnlyToTheModelThatMadeIt(t *testing.T) {
	r := newRig(t, `reasoning = ["low"]`)
	r.put("a", "x")
	r.turn("One", scripted.Reply{Reasoning: "controllo il file", Calls: list(read("a"))})
	for _, api := range settings.APIs() {
		r.configure(r.server.Config(model.Anthropic) + fmt.Sprintf(
			"[providers.b]\napi = %q\nbase_url = %q\n[providers.b.models.%s]\ntools = true\ncontext = 99000\n", api, r.server.URL, api))
		r.must(r.SetModel("b/" + string(api)))
		r.turn("Again")
		equal(t, r.lastRequest().API, api)
		equal(t, r.lastRequest().Messages[1].Calls[0].Name, "read")
		equal(t, bytes.Contains(r.lastRequest().Body, []byte("controllo")), false)
	}
	equal(t, r.view().Items[1].Text, "controllo il file")
}

func TestRejectedReasoningIsDroppedForOneRetry(t *testing.T) {
	r := newRig(t, `reasoning = ["low"]`)
	r.will(scripted.Reply{Reasoning: "Hm.", Text: "One."})
	r.send("One")
	r.ends(Done)
	r.turn("Two", scripted.Reply{Status: 400, Error: "messages.1.content.0: Invalid `signature` in `thinking` block"})
	equal(t, r.lastRequest().Messages[1].Reasoning, "")
}

func TestALevelHoldsFromTheNextTurnAndARunCanOverrideIt(t *testing.T) {
	r := newRig(t, `reasoning = ["low", "high"]`, `level = "max"`)
	r.will(calls(run("true")), says("Done."))
	r.send("One")
	question := r.asks(AskCommand)
	r.must(r.host.Roster.SetLevel("test/m", model.Low))
	r.choose(question, Deny)
	r.ends(Done)
	equal(t, r.lastRequest().Level, model.High)

	r.must(r.SetMode(Planning))
	r.restart()
	r.turn("Two")
	equal(t, r.lastRequest().Level, model.Low)

	r.terms.Level = model.Auto
	r.turn("Three")
	equal(t, r.lastRequest().Level, model.Auto)
}

func TestCostIsCountedAndMarkedWhereItIsNotKnown(t *testing.T) {
	r := newRigOn(t, model.OpenAIChat)
	r.will(scripted.Reply{Text: "One.", Cached: 100})
	r.send("One")
	first := r.ends(Done).Facts.Spent
	equal(t, list(first.Cached, first.Prompt()), list(100, r.lastRequest().Tokens()))
	equal(t, list(first.Estimated, first.Unpriced), list(false, true))

	r.will(stalls("Two, and"))
	r.send("Two")
	r.shown("and")
	r.must(r.Stop())
	second := r.ends(Interrupted).Facts.Spent
	equal(t, second.Estimated && second.Input > 0 && second.Output > 0, true)
	equal(t, r.view().Status.Spent.Output, first.Output+second.Output)
}

func TestAModelWithoutToolsOnlyChatsAndIsHandedTheFiles(t *testing.T) {
	r := newRig(t)
	r.put("src/pay.go", "const fee = 3")
	r.put("src/prepay.go", "const other = 4")
	r.put(".env", "TOKEN=finto-4821")
	r.turn("Look", calls(grep("nothing")))
	r.configure(strings.Replace(r.server.Config(model.OpenAIChat), "tools = true", "tools = false\ncontext = 9000", 1))

	r.send("Work")
	r.fails(agent.NeedsTools)
	equal(t, len(r.server.Requests()), 2)

	r.must(r.SetMode(Chat))
	r.turn("What is in pay.go, and in .env?")
	has(t, r.heard(), "src/prepay.go", "const fee = 3", "called grep")
	lacks(t, r.heard(), "const other", "finto-4821")
	equal(t, len(r.lastRequest().Tools), 0)
}

func TestAMessageThatCannotBeSentIsRefusedAndNothingIsStored(t *testing.T) {
	r := newRig(t)
	r.refuses(r.Send(" \n", false, r.terms), agent.EmptyMessage)
	r.refuses(r.Send(strings.Repeat("x", agent.MaxMessage+1), false, r.terms), agent.LongMessage)
	equal(t, r.view().Total, 0)
}

func TestAPanicEndsItsOwnTurnAlone(t *testing.T) {
	r := newRig(t)
	r.allow("true")
	r.host.Shell.Close()
	runner := r.host.Shell
	r.host.Shell = nil
	r.will(calls(run("true"), read("a")))
	r.send("Break")
	has(t, r.ends(Failed).Error, "panic")
	r.host.Shell = runner
	equal(t, r.outcomes(), list(Unknown, Skipped))
	r.turn("Again")
}

func TestOnlyAHostedModelIsAskedForATitle(t *testing.T) {
	const long = "TestRetry fails about one run in ten. Find out why, and fix it for good."
	local := newRig(t)
	local.turn(long)
	equal(t, list(local.Summary().Title, fmt.Sprint(len(local.server.Requests()))), list(Title(long), "1"))

	r := newRig(t)
	target, err := r.host.Roster.Resolve(t.Context(), "")
	r.must(err)
	r.must(r.SetModel("missing/m"))
	r.send(long)
	r.ends(Failed)
	r.will(says("“Fix the flaky retry test.”\n"))
	r.Entitle(target)
	equal(t, next[Renamed](r).Title, "Fix the flaky retry test")
	equal(t, list(len(r.lastRequest().Tools), len(seen[Used](r))), list(0, 1))
}

func TestAProviderThatSendsGarbageOrNothingLeavesAUsableConversation(t *testing.T) {
	for name, body := range map[string]string{
		"a web page": "<html>Sign in to the hotel's network</html>", "noise": "data: \x00\xff{{{\n\n", "a stall": "",
		"half an event": "data: {\"choices\":[{\"delta\":{\"tool_calls\":[{\"index\":99999999,\"function\":{\"argum",
	} {
		t.Run(name, func(t *testing.T) {
			reached := make(chan bool, 9)
			broken := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
				_, _ = io.Copy(io.Discard, request.Body)
				fmt.Fprint(w, body)
				if reached <- true; body == "" {
					<-request.Context().Done()
				}
			}))
			defer broken.Close()
			r := newRigOn(t, model.OpenAIChat)
			config := r.server.Config(model.OpenAIChat) + "context = 9000\n"
			r.configure(strings.Replace(config, r.server.URL, broken.URL, 1))
			r.send("Keep me")
			<-reached
			for body != "" && len(seen[Retrying](r))+len(seen[TurnEnded](r)) == 0 {
				r.nextEvent()
			}
			r.must(r.Stop())
			for len(seen[TurnEnded](r)) == 0 {
				r.nextEvent()
			}
			equal(t, seen[TurnEnded](r)[0].Status != Done, true)

			r.configure(config + "# mended\n")
			r.turn("Again")
			has(t, r.heard(), "Keep me")
		})
	}
}
