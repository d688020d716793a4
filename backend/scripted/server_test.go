package scripted

import (
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

// witness stands in for a test that the server is expected to fail.
type witness struct {
	testing.TB
	cleanup func()
	said    string
}

func (w *witness) Cleanup(f func())                  { w.cleanup = f }
func (w *witness) Errorf(format string, args ...any) { w.said += fmt.Sprintf(format, args...) }

func post(t *testing.T, s *Server, route, body string) (int, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, s.URL+route, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("Anthropic-Version", "2023-06-01")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(answer)
}

// verdict is what a server says of a request when its test ends.
func verdict(t *testing.T, route, body string) string {
	t.Helper()
	w := &witness{TB: t}
	status, _ := post(t, Start(w, Replies(Reply{Text: "ok"})), route, body)
	w.cleanup()
	if (status == http.StatusOK) != (w.said == "") {
		t.Errorf("status %d, yet the test heard %q", status, w.said)
	}
	return w.said
}

// fault is an edit to a good request, and a word of the refusal that it earns.
type fault struct{ old, replacement, want string }

func wantRefusals(t *testing.T, route, good string, faults []fault) {
	t.Helper()
	if said := verdict(t, route, good); said != "" {
		t.Fatal(said)
	}
	for _, f := range faults {
		if said := verdict(t, route, strings.ReplaceAll(good, f.old, f.replacement)); !strings.Contains(said, f.want) {
			t.Errorf("%s: %+v earned %q", route, f, said)
		}
	}
}

func TestChatRefusals(t *testing.T) {
	const result = `{"role":"tool","tool_call_id":"a1","content":"x"}`
	const call = `{"id":"a1","function":{"name":"f","arguments":"{}"}}`
	wantRefusals(t, "/v1/chat/completions", `{"model":"m","stream":true,"messages":[{"role":"user","content":"hi"},{"role":"assistant","tool_calls":[`+call+`]},`+result+`]}`, []fault{
		{result, `{"role":"user","content":"x"}`, "no result"},
		{result, result + "," + result, "no waiting call"},
		{"," + result, "", "last message"},
		{call, call + "," + call, "repeated"},
		{"a1", "a.1", "invalid"},
		{`"{}"`, `"[]"`, "not a JSON object"},
		{`"{}"`, `"{"`, "not a JSON object"},
		{`"hi"`, `" "`, "empty"},
		{`"hi"}`, `"hi"},{"role":"user","content":"again"}`, "alternate"},
		{`"hi"}`, `"hi"},{"role":"system","content":"late"}`, "unexpected role"},
		{`"stream"`, `"temperature":0,"stream"`, "temperature"},
		{`"stream"`, `"tools":[],"stream"`, "tools"},
		{`"stream"`, `"reasoning_effort":"auto","stream"`, "level"},
		{"hi", "\xff", "not valid JSON"},
	})
}

// issued finds the value at path in the events of a reply that reasons.
func issued(t *testing.T, route, body, path string) string {
	t.Helper()
	_, answer := post(t, Start(t, Replies(Reply{Reasoning: "boh", Calls: []Call{Tool("f")}})), route, body)
	for _, line := range slices.Backward(strings.Split(answer, "\n")) {
		if value := gjson.Get(strings.TrimPrefix(line, "data: "), path).Str; value != "" {
			return value
		}
	}
	t.Fatalf("no %s in %s", path, answer)
	return ""
}

func TestAnthropicRefusals(t *testing.T) {
	const first = `{"model":"m","stream":true,"max_tokens":2000,"thinking":{"type":"enabled","budget_tokens":1024},"system":"rules",
		"messages":[{"role":"user","content":[{"type":"text","text":"hi"}]}`
	signature := issued(t, "/v1/messages", first+"]}", "delta.signature")
	thinking := `{"type":"thinking","thinking":"boh","signature":"` + signature + `"},`
	wantRefusals(t, "/v1/messages", first+`,{"role":"assistant","content":[`+thinking+`{"type":"tool_use","id":"a1","name":"f","input":{}}]},
		{"role":"user","content":[{"type":"tool_result","tool_use_id":"a1","content":"x"}]}]}`, []fault{
		{`"boh"`, `"mah"`, "invalid signature"},
		{`"rules"`, `"other rules"`, "invalid signature"},
		{`"hi"`, `"hello"`, "invalid signature"},
		{`"m"`, `"n"`, "invalid signature"},
		{signature, "", "invalid `signature`"},
		{thinking, "", "must start with a thinking block"},
		{"2000", "1000", "budget_tokens"},
		{`{"type":"tool_result"`, `{"type":"text","text":"first"},{"type":"tool_result"`, "must come first"},
	})
}

func TestResponsesRefusals(t *testing.T) {
	const first = `{"model":"m","stream":true,"store":false,"input":[{"type":"message","role":"user","content":[{"type":"input_text","text":"hi"}]}`
	const call = `{"type":"function_call","call_id":"a1","name":"f","arguments":"{}"},{"type":"function_call_output","call_id":"a1","output":"x"}`
	sealed := issued(t, "/v1/responses", first+"]}", "item.encrypted_content")
	wantRefusals(t, "/v1/responses", first+`,{"type":"reasoning","summary":[],"encrypted_content":"`+sealed+`"},`+call+`]}`, []fault{
		{sealed, "unfinished", "could not be verified"},
		{`"m"`, `"n"`, "invalid signature"},
		{call, `{"type":"message","role":"user","content":[{"type":"input_text","text":"go on"}]}`, "empty"},
		{`"store":false,`, "", "stored"},
	})
}

func TestGeminiRefusals(t *testing.T) {
	const route, first = "/v1beta/models/m:streamGenerateContent?alt=sse", `{"contents":[{"role":"user","parts":[{"text":"hi"}]}`
	signature := issued(t, route, first+"]}", "candidates.0.content.parts.0.thoughtSignature")
	wantRefusals(t, route, first+`,{"role":"model","parts":[{"functionCall":{"id":"a1","name":"f","args":{}},"thoughtSignature":"`+signature+`"}]},
		{"role":"user","parts":[{"functionResponse":{"name":"f","id":"a1","response":{"output":"x"}}}]}]}`, []fault{
		{signature, "", "missing a thought_signature"},
		{signature, "QUFB", "invalid signature"},
		{`{"name":"f"`, `{"name":"g"`, "name of a call"},
	})
}

func TestOllamaRefusals(t *testing.T) {
	wantRefusals(t, "/api/chat", `{"model":"m","truncate":false,"shift":false,"options":{"num_ctx":4096},"messages":[{"role":"user","content":"hi"}]}`, []fault{
		{`"num_ctx":4096`, "", "silently"},
		{`"num_ctx"`, `"think":true,"num_ctx"`, "unsupported"},
	})
}

func TestRunningOutFailsTheTestAndOverflowDoesNot(t *testing.T) {
	const body = `{"model":"m","stream":true,"messages":[{"role":"user","content":"hi"}]}`
	w := &witness{TB: t}
	s := Start(w, Replies())
	s.SetWindow(5)
	_, answer := post(t, s, "/v1/chat/completions", body)
	s.SetWindow(0)
	post(t, s, "/v1/chat/completions", body)
	w.cleanup()
	if !strings.Contains(answer, "maximum context length") || strings.Count(w.said, "refused") != 1 || !strings.Contains(w.said, "no reply left") {
		t.Errorf("the client read %q and the test heard %q", answer, w.said)
	}
}
