package provider

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"kosmo/backend/conversation"
	"kosmo/backend/model"
)

func events(data ...string) string { return "data: " + strings.Join(data, "\n\ndata: ") + "\n\n" }

// deltas is a chat stream that ends well.
func deltas(deltas ...string) string {
	var chunks []string
	for _, delta := range deltas {
		chunks = append(chunks, `{"choices":[{"delta":`+delta+`}]}`)
	}
	return events(append(chunks, `{"choices":[{"delta":{},"finish_reason":"stop"}]}`)...)
}

// habits are streams that the scripted server never sends, but some real server does.
var habits = []struct {
	name         string
	api          model.API
	stream       string
	reply        string // stop|reasoning|text|calls
	path, echoed string // what the next request holds
}{
	{
		name: "calls without an index", api: model.OpenAIChat,
		stream: deltas(`{"tool_calls":[{"id":"a","function":{"name":"f","arguments":"{\"n\""}}]}`, `{"tool_calls":[{"function":{"arguments":":1}"}},{"id":"b","function":{"name":"f","arguments":"{}"}}]}`),
		reply:  `finished|||[{a f {"n":1}} {b f {}}]`,
	},
	{
		name: "one index and no id for every call", api: model.OpenAIChat,
		stream: deltas(`{"tool_calls":[{"index":0,"function":{"name":"f","arguments":{"n":1}}}]}`, `{"tool_calls":[{"index":0,"function":{"name":"f","arguments":"{\"n\":2}"}}]}`),
		reply:  `finished|||[{ f {"n":1}} { f {"n":2}}]`,
	},
	{
		name: "id and name repeated on every piece", api: model.OpenAIChat,
		stream: deltas(`{"tool_calls":[{"index":0,"id":"a","function":{"name":"f","arguments":"{\"n\":"}}]}`, `{"tool_calls":[{"index":0,"id":"a","function":{"name":"f","arguments":"{}}"}}]}`),
		reply:  `finished|||[{a f {"n":{}}}]`,
	},
	{
		name: "a signed call without arguments", api: model.OpenAIChat,
		stream: deltas(`{"tool_calls":[{"id":"a","function":{"name":"f","arguments":null},"extra_content":{"google":{"thought_signature":"S"}}}]}`),
		reply:  `finished|||[{a f {}}]`, path: "messages.2.tool_calls.0.extra_content", echoed: `{"google":{"thought_signature":"S"}}`,
	},
	{
		name: "the other reasoning field", api: model.OpenAIChat, stream: deltas(`{"reasoning":"boh","content":null}`, `{"content":"Ecco"}`),
		reply: "finished|boh|Ecco|[]", path: "messages.2", echoed: `{"role":"assistant","content":"Ecco","reasoning":"boh"}`,
	},
	{
		name: "content as parts", api: model.OpenAIChat, reply: "finished|boh|Ecco|[]",
		stream: deltas(`{"content":[{"type":"thinking","thinking":[{"text":"boh"}]},{"type":"text","text":"Ecco"}]}`),
	},
	{name: "a refusal", api: model.OpenAIChat, stream: deltas(`{"refusal":"No"}`), reply: "declined||No|[]"},
	{
		name: "no stream", api: model.OpenAIChat, reply: "finished||Ecco|[{a f {}} {b f {}}]",
		stream: `{"choices":[{"message":{"content":"Ecco","tool_calls":[{"id":"a","function":{"name":"f","arguments":""}},{"id":"b","function":{"name":"f","arguments":""}}]},"finish_reason":"tool_calls"}]}`,
	},
	{
		name: "a mark, comments, CRLF and no last blank line", api: model.OpenAIChat, reply: "finished||Ecco|[]",
		stream: "\ufeff: wait\r\n\r\n" + strings.ReplaceAll(strings.TrimSpace(deltas(`{"content":"Ecco"}`)), "\n", "\r\n"),
	},
	{
		name: "blocks in any order", api: model.Anthropic,
		stream: events(
			`{"type":"content_block_start","index":0,"content_block":{"type":"redacted_thinking","data":"R"}}`,
			`{"type":"content_block_start","index":1,"content_block":{"type":"text","text":"uno "}}`,
			`{"type":"content_block_start","index":2,"content_block":{"type":"thinking","thinking":"","signature":"S"}}`,
			`{"type":"content_block_start","index":3,"content_block":{"type":"tool_use","id":"a","name":"f","input":{"n":1}}}`,
			`{"type":"content_block_start","index":4,"content_block":{"type":"text","text":"due"}}`,
			`{"type":"message_delta","delta":{"stop_reason":"tool_use"}}`),
		reply: `finished||uno due|[{a f {"n":1}}]`, path: "messages.1.content",
		echoed: `[{"data":"R","type":"redacted_thinking"},{"type":"text","text":"uno "},{"signature":"S","thinking":"","type":"thinking"},` +
			`{"type":"tool_use","id":"a","name":"f","input":{"n":1}},{"type":"text","text":"due"}]`,
	},
	{
		name: "unsigned thinking at the limit", api: model.Anthropic,
		stream: events(
			`{"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":"boh"}}`, `{"type":"content_block_stop","index":0}`,
			`{"type":"content_block_start","index":1,"content_block":{"type":"text","text":"Ecco"}}`,
			`{"type":"message_delta","delta":{"stop_reason":"max_tokens"}}`),
		reply: "truncated|boh|Ecco|[]", path: "messages.1.content.#.type", echoed: `["text"]`,
	},
	{
		name: "summaries, a phase, and reasoning that nothing follows", api: model.OpenAIResponses,
		stream: events(
			`{"type":"response.reasoning_summary_text.delta","delta":"uno"}`, `{"type":"response.reasoning_summary_part.added"}`,
			`{"type":"response.reasoning_summary_text.delta","delta":"due"}`, `{"type":"response.output_item.done","item":{"type":"reasoning","id":"1","encrypted_content":"E"}}`,
			`{"type":"response.output_item.added","item":{"type":"message","id":"2","phase":"commentary"}}`, `{"type":"response.output_text.delta","delta":"Ecco"}`,
			`{"type":"response.output_item.done","item":{"type":"reasoning","id":"3","encrypted_content":"F"}}`, `{"type":"response.incomplete"}`),
		reply: "truncated|uno\n\ndue|Ecco|[]", path: "[input.#,input.1,input.2.phase]",
		echoed: `[4,{"type":"reasoning","summary":[],"encrypted_content":"E"},"commentary"]`,
	},
	{name: "a blocked prompt", api: model.Gemini, stream: events(`{"promptFeedback":{"blockReason":"SAFETY"}}`), reply: "declined|||[]"},
	{name: "nothing said", api: model.Ollama, stream: `{"done":true}`, reply: "finished|||[]", path: "messages.#.role", echoed: `["system","user"]`},
}

func TestHabitsOfRealServers(t *testing.T) {
	for _, c := range habits {
		t.Run(c.name, func(t *testing.T) {
			a := &adapter{endpoint: Endpoint{API: c.api, BaseURL: canned(t, http.StatusOK, c.stream)}, model: reasoner()}
			reply := mustGenerate(t, a, asking("Ciao"))
			equal(t, "reply", fmt.Sprintf("%s|%s|%s|%v", reply.Stop, reply.Reasoning, reply.Text, callsOf(reply)), c.reply)
			equal(t, "echo", gjson.GetBytes(encodeOnly(t, a, after(asking("Ciao"), reply, "Poi?")), c.path).Raw, c.echoed)
		})
	}
}

func TestNoTokenIsCountedTwice(t *testing.T) {
	for usage, want := range map[string]conversation.Usage{
		`{"prompt_tokens":100,"completion_tokens":5,"prompt_cache_hit_tokens":60}`:                                           {Input: 40, Cached: 60, Output: 5},
		`{"prompt_tokens":100,"completion_tokens":5,"prompt_tokens_details":{"cached_tokens":60,"cache_write_tokens":30}}`:   {Input: 10, Cached: 60, CacheWrite: 30, Output: 5},
		`{"prompt_tokens":100,"completion_tokens":5,"total_tokens":125,"completion_tokens_details":{"reasoning_tokens":20}}`: {Input: 100, Output: 25, Reasoning: 20},
	} {
		address := canned(t, http.StatusOK, deltas(`{"content":"a"}`)+events(`{"usage":`+usage+`}`))
		equal(t, usage, mustGenerate(t, New(Endpoint{BaseURL: address}, reasoner()), asking("Ciao")).Usage, want)
	}
}

func TestALongLineArrivesWhole(t *testing.T) {
	text := strings.Repeat("x", 1<<20)
	address := canned(t, http.StatusOK, deltas(`{"content":"`+text+`"}`))
	equal(t, "length", len(mustGenerate(t, New(Endpoint{BaseURL: address}, reasoner()), asking("Ciao")).Text), len(text))
}

// FuzzStream holds that whatever a server sends, the reply is what was streamed and can be sent back.
func FuzzStream(f *testing.F) {
	for _, c := range habits {
		f.Add(c.stream)
	}
	f.Add(deltas(`{"reasoning_details":[{"type":"reasoning.text","text":"a","index":0},{"type":"reasoning.text","signature":"S"}]}`, `{"content":"<think>a"}`))
	f.Add(events(`{"candidates":[{"content":{"parts":[{"text":"a","thought":true},{"text":"b","thoughtSignature":"S"},{"functionCall":{"name":"f","args":{}}}]},"finishReason":"STOP"}]}`))
	f.Add(`{"message":{"thinking":"a","content":"b","tool_calls":[{"function":{"name":"f","arguments":{}}}]}}{"error":{"message":"no"}}`)
	f.Fuzz(func(t *testing.T, stream string) {
		for _, api := range apis {
			var texts, thoughts strings.Builder
			a := &adapter{endpoint: Endpoint{API: api, BaseURL: "localhost"}, model: reasoner()}
			d := &draft{api: api, onPiece: func(text, reasoning string) {
				texts.WriteString(text)
				thoughts.WriteString(reasoning)
			}}
			reply := d.reply(errors.Is(readEvents(strings.NewReader(stream), a.protocol(&server{}).decoder(d)), io.EOF))
			equal(t, "streamed", texts.String()+"|"+thoughts.String(), reply.Text+"|"+reply.Reasoning)
			for _, c := range reply.Calls {
				c.FunctionCall.Arguments = "{}"
			}
			equal(t, "valid", json.Valid(encodeOnly(t, a, after(asking("Ciao"), reply, "Poi?"))), true)
		}
	})
}
