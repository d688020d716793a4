package provider

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/scripted"
)

func twoReads() scripted.Reply {
	return scripted.Reply{Reasoning: "controllo il file", Text: "Leggo l’attività <b> & 日本語.", Calls: []scripted.Call{
		{ID: "a", Name: "read", Args: `{"path":"first/file.go"}`}, {ID: "b", Name: "read", Args: `{"path":"però.txt"}`},
	}}
}

func TestStreamsTextReasoningAndParallelCalls(t *testing.T) {
	forEachAPI(t, func(t *testing.T, api model.API) {
		want := twoReads()
		want.Cached = 7
		s, llm := start(t, api, reasoner(), want)
		var texts, thoughts []string
		r := asking("Ciao")
		r.OnPiece = func(text, reasoning string) {
			equal(t, "exactly one is empty", (text == "") != (reasoning == ""), true)
			texts, thoughts = append(texts, text), append(thoughts, reasoning)
		}
		reply := mustGenerate(t, llm, r)

		equal(t, "text", reply.Text, want.Text)
		equal(t, "reasoning", reply.Reasoning, want.Reasoning)
		equal(t, "streamed", strings.Join(slices.Concat(thoughts, texts), ""), want.Reasoning+want.Text)
		equal(t, "in pieces", len(texts) > 5, true)
		equal(t, "calls", fmt.Sprint(callsOf(reply)), fmt.Sprint(want.Calls))
		equal(t, "stop", reply.Stop, Finished)

		sent := s.Requests()[0]
		usage := conversation.Usage{Input: sent.Tokens() - 7, Cached: 7, Output: 27, Reasoning: 5}
		if api == model.Ollama {
			usage.Reasoning = 0
		}
		equal(t, "usage", reply.Usage, usage)
		equal(t, "request", fmt.Sprintln(sent.API, sent.Model, sent.System, sent.Tools, sent.Last().Text), fmt.Sprintln(api, "m Be brief. [read] Ciao"))
	})
}

func TestReasoningGoesBackUnchanged(t *testing.T) {
	test := func(t *testing.T, api model.API, dialect model.Dialect) {
		m := reasoner()
		m.Dialect = dialect
		s, llm := start(t, api, m, twoReads(), scripted.Reply{Reasoning: "quasi", Text: "Fatto."}, scripted.Reply{Text: "Prego."})
		r := asking("Ciao")
		reply := mustGenerate(t, llm, r)
		reply.Calls[0].ID, reply.Calls[0].FunctionCall.Arguments = "repaired", "{}"
		r = after(r, reply, "Anche i test", "E il README")
		r = after(r, mustGenerate(t, llm, r), "Grazie")
		mustGenerate(t, New(Endpoint{API: api, BaseURL: s.URL}, m), r) // as after a restart

		var got []string
		for _, m := range s.Requests()[2].Messages {
			got = append(got, fmt.Sprintf("%s|%s|%s|%v|%s", m.Role, m.Reasoning, m.Text, m.Calls, m.CallID))
		}
		equal(t, "history", strings.Join(got, "\n"), `user||Ciao|[]|
assistant|controllo il file|Leggo l’attività <b> & 日本語.|[{repaired read {}} {b read {"path":"però.txt"}}]|
tool||result of repaired|[]|repaired
tool||result of b|[]|b
user||Anche i test

E il README|[]|
assistant|quasi|Fatto.|[]|
user||Grazie|[]|`)
		equal(t, "failed", s.Requests()[1].Results()[1].Failed, api == model.Anthropic || api == model.Gemini)
		equal(t, "connections", s.Connections(), 1)
	}
	forEachAPI(t, func(t *testing.T, api model.API) { test(t, api, "") })
	t.Run("openrouter", func(t *testing.T) { test(t, model.OpenAIChat, model.OpenRouter) })
	t.Run("deepseek", func(t *testing.T) { test(t, model.OpenAIChat, model.DeepSeek) })
}

func TestHistoryFromAnotherModelIsAccepted(t *testing.T) {
	forEachAPI(t, func(t *testing.T, api model.API) {
		for _, dialect := range []model.Dialect{"", model.Budget, model.DeepSeek} {
			_, other := start(t, apis[(slices.Index(apis, api)+1)%len(apis)], reasoner(), twoReads())
			r := asking("Ciao")
			foreign := mustGenerate(t, other, r)
			bare := foreign
			bare.Replay = nil

			m := reasoner()
			m.Dialect, r.Level = dialect, model.High
			s, llm := start(t, api, m, scripted.Reply{Text: "1"}, scripted.Reply{Text: "2"})
			mustGenerate(t, llm, after(r, bare))
			mustGenerate(t, llm, after(r, foreign))
			for _, sent := range s.Requests() {
				equal(t, "reasoning", strings.TrimSpace(sent.Messages[1].Reasoning), "")
				equal(t, "calls", len(sent.Messages[1].Calls), 2)
			}
		}
	})
}

func TestEndings(t *testing.T) {
	cutCall := []scripted.Call{{Name: "read", Args: `{"path":"a`}}
	forEachAPI(t, func(t *testing.T, api model.API) {
		_, llm := start(t, api, reasoner(),
			scripted.Reply{Text: "Primo", Calls: cutCall, Truncated: true},
			scripted.Reply{Text: "No", Declined: true, NoUsage: true},
			scripted.Reply{Text: "Primo passo", Cut: true},
			scripted.Reply{Text: "Primo passo", Error: "the engine failed"},
			scripted.Reply{Status: 429, Error: "not so fast", RetryAfter: "7"},
		)
		reply := mustGenerate(t, llm, asking("truncated"))
		equal(t, "stop", reply.Stop, Truncated)
		for _, c := range callsOf(reply) {
			equal(t, "arguments", c.Args, cutCall[0].Args)
		}

		reply = mustGenerate(t, llm, asking("declined"))
		equal(t, "declined", reply.Stop == Declined, api != model.Ollama)
		equal(t, "usage", reply.Usage, conversation.Usage{})

		reply, err := Generate(t.Context(), llm, asking("cut"))
		wantProblem(t, err, Cut)
		equal(t, "text and stop", reply.Text+string(reply.Stop), "Primo passo")

		reply, err = Generate(t.Context(), llm, asking("error"))
		wantProblem(t, err, ServerError)
		equal(t, "text and stop", reply.Text+string(reply.Stop), "Primo passo")
		equal(t, "has the message", strings.HasSuffix(err.Error(), "the engine failed"), true)

		_, err = Generate(t.Context(), llm, asking("limited"))
		wantProblem(t, err, RateLimited)
		transient, _ := errors.AsType[*Transient](err)
		equal(t, "wait", transient.After, 7*time.Second)
	})
}

func TestOverflow(t *testing.T) {
	forEachAPI(t, func(t *testing.T, api model.API) {
		s, llm := start(t, api, reasoner())
		s.SetWindow(1000)
		_, err := Generate(t.Context(), llm, asking(strings.Repeat("word ", 1000)))
		wantProblem(t, err, Overflow)
	})
}

func TestCancelLeavesAReplyThatCanBeSentBack(t *testing.T) {
	forEachAPI(t, func(t *testing.T, api model.API) {
		held := twoReads()
		held.Hold = make(chan struct{})
		for _, pieces := range []int{1, 4, 6, 10} { // within the reasoning, at its end, within the text, at its end
			s, llm := start(t, api, reasoner(), held, scripted.Reply{Text: "Riprendo."})
			ctx, cancel := context.WithCancel(t.Context())
			r, seen := asking("Ciao"), 0
			r.OnPiece = func(_, _ string) {
				if seen++; seen == pieces {
					cancel()
				}
			}
			reply, err := Generate(ctx, llm, r)
			cancel()
			equal(t, "error", err, context.Canceled)
			equal(t, "pieces", seen, pieces)
			equal(t, "stop", reply.Stop, "")
			<-s.Requests()[0].Done

			mustGenerate(t, llm, after(asking("Ciao"), reply, "Continua"))
			if pieces > 4 {
				equal(t, "text sent back", s.Requests()[1].Messages[1].Text, reply.Text)
			}
		}
	})
}

func TestThinkTagsBecomeReasoning(t *testing.T) {
	forEachAPI(t, func(t *testing.T, api model.API) {
		_, llm := start(t, api, reasoner(), scripted.Reply{Text: "<think>\nboh\n</think>\n\nEcco"})
		reply := mustGenerate(t, llm, asking("Ciao"))
		equal(t, "reply", reply.Reasoning+"|"+reply.Text, "boh|Ecco")
	})
}

func TestAnEditedHistoryIsSentAsEdited(t *testing.T) {
	forEachAPI(t, func(t *testing.T, api model.API) {
		s, llm := start(t, api, reasoner(), scripted.Reply{Text: "1"}, scripted.Reply{Text: "2"})
		r := asking("prima")
		mustGenerate(t, llm, r)
		r.Messages[1].Parts[0] = llms.TextPart("dopo")
		mustGenerate(t, llm, r)
		equal(t, "text", s.Requests()[1].Last().Text, "dopo")
	})
}

func TestIsAPlainLangchaingoModel(t *testing.T) {
	forEachAPI(t, func(t *testing.T, api model.API) {
		s, llm := start(t, api, reasoner(), scripted.Reply{Reasoning: "penso", Text: "Un titolo"})
		streamed := ""
		text, err := llms.GenerateFromSinglePrompt(t.Context(), llm, "Ciao", llms.WithMaxTokens(50),
			llms.WithStreamingFunc(func(_ context.Context, chunk []byte) error {
				streamed += string(chunk)
				return nil
			}))
		equal(t, "error", err, nil)
		equal(t, "text", text+"|"+streamed, "Un titolo|Un titolo")
		equal(t, "limit", s.Requests()[0].MaxTokens, 50)
		equal(t, "mentions tools", strings.Contains(string(s.Requests()[0].Body), "tool"), false)
	})
}
