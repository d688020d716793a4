package agent_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	. "kosmo/backend/conversation"
	"kosmo/backend/scripted"
)

func TestFetchAsksForEachHostRedirectsToo(t *testing.T) {
	var visits atomic.Int32
	far := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		visits.Add(1)
		fmt.Fprint(w, "<html><h1>Arrived</h1></html>")
	}))
	defer far.Close()
	near := httptest.NewServer(http.RedirectHandler(far.URL, http.StatusFound))
	defer near.Close()
	r := newRig(t)
	r.must(r.SetMode(Chat))
	fetch := calls(scripted.Tool("fetch", "url", near.URL+"/page"))
	answer := func(server *httptest.Server, choice Choice) {
		question := r.asks(AskAccess)
		equal(t, question.Access.Path, strings.TrimPrefix(server.URL, "http://"))
		r.choose(question, choice)
	}

	r.will(fetch, fetch, fetch)
	r.send("Read it")
	answer(near, Always)
	answer(far, Deny)
	equal(t, visits.Load(), 0)
	answer(far, Once)
	r.asks(AskAccess)
	r.must(r.Stop())
	r.ends(Interrupted)
	equal(t, r.outcomes(), list(Refused, Succeeded, Cut))
	has(t, r.heard(), "Arrived")
}

// serves adds an MCP server with the tools echo and hang, which tells of its cancellation.
func (r *rig) serves(name string) (cancelled chan bool) {
	type text struct {
		Text string `json:"text"`
	}
	cancelled = make(chan bool, 2)
	server := sdk.NewServer(&sdk.Implementation{Name: "stub"}, nil)
	sdk.AddTool(server, &sdk.Tool{Name: "echo"}, func(_ context.Context, _ *sdk.CallToolRequest, in text) (*sdk.CallToolResult, any, error) {
		return &sdk.CallToolResult{Content: list[sdk.Content](&sdk.TextContent{Text: strings.Repeat(in.Text, 20_000)})}, nil, nil
	})
	sdk.AddTool(server, &sdk.Tool{Name: "hang"}, func(ctx context.Context, _ *sdk.CallToolRequest, _ struct{}) (*sdk.CallToolResult, any, error) {
		cancelled <- false
		<-ctx.Done()
		cancelled <- true
		return nil, nil, ctx.Err()
	})
	listener := httptest.NewServer(sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return server }, nil))
	r.t.Cleanup(func() { r.host.Servers.Close(); listener.Close() })
	_, err := r.host.Servers.Add(r.t.Context(), fmt.Sprintf(`{"mcpServers": {%q: {"url": %q}}}`, name, listener.URL))
	r.must(err)
	eventually(r.t, "the server was ready", func() bool { return len(r.host.Servers.Tools(r.t.Context(), r.project)) > 0 })
	return cancelled
}

func TestAnMCPCallAsksAsACommandDoesAndStopCancelsIt(t *testing.T) {
	r := newRig(t, `reasoning = ["low"]`)
	r.will(scripted.Reply{Reasoning: "Hm.", Text: "No tools yet."})
	r.send("Before")
	r.ends(Done)
	cancelled := r.serves("stub")
	echo, hang := scripted.Tool("stub__echo", "text", "però "), scripted.Tool("stub__hang")

	r.must(r.SetMode(Chat))
	r.turn("In Chat", calls(echo))
	equal(t, slices.Contains(r.lastRequest().Tools, "stub__echo"), true)

	r.must(r.SetMode(Agent))
	r.will(calls(echo, echo), calls(hang))
	r.send("In Agent")
	question := r.asks(AskAccess)
	equal(t, question.Choices, list(Once, Always, Family, Deny))
	has(t, question.Access.Detail, "però")
	r.choose(question, Always)
	r.choose(r.asks(AskAccess), Family)
	equal(t, len(r.lastResult()) <= 32_000, true)
	has(t, r.lastResult(), "però però", "left out")
	<-cancelled
	r.must(r.Stop())
	r.ends(Interrupted)
	equal(t, <-cancelled, true)
	equal(t, r.outcomes(), list(Refused, Succeeded, Succeeded, Cut))

	r.must(r.host.Servers.Remove("stub"))
	r.serves("stub")
	r.will(calls(echo))
	r.send("Another server of the same name")
	r.asks(AskAccess)
}
