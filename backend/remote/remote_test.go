package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"

	"go.uber.org/goleak"

	"kosmo/backend/problem"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const refused problem.Code = "test.refused"

type point struct{ X, Y int }

// sample has a method of each kind. Its Wait says when it has begun and when it has ended.
type sample struct{ waiting, ended chan struct{} }

func newSample() *sample { return &sample{make(chan struct{}, 1), make(chan struct{}, 1)} }

func (*sample) Move(_ context.Context, p point, by int) (point, error) {
	return point{p.X + by, p.Y + by}, nil
}
func (*sample) Echo(_ context.Context, text string) (string, error) { return text, nil }
func (*sample) Nothing(context.Context) error                       { return nil }
func (*sample) Zero(context.Context) (int, error)                   { return 0, nil }
func (*sample) Fail(context.Context) error                          { return errors.New("disk on fire") }
func (*sample) Panic(context.Context) error                         { panic("oh no") }
func (*sample) Infinity(context.Context) (float64, error)           { return math.Inf(1), nil }
func (*sample) Hidden() error                                       { return nil }

func (*sample) Refuse(context.Context) (int, error) {
	return 1, fmt.Errorf("wrapped: %w", refused.With("why", "no"))
}

func (s *sample) Wait(ctx context.Context) error {
	s.waiting <- struct{}{}
	<-ctx.Done()
	s.ended <- struct{}{}
	return nil
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func serve(t testing.TB, dir string, receiver *sample) *Server {
	t.Helper()
	server, err := Serve(dir, "1", MethodsOf(receiver))
	must(t, err)
	t.Cleanup(server.Close)
	return server
}

func dial(t testing.TB, dir string) *Client {
	t.Helper()
	client, err := Dial(dir, "1")
	must(t, err)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func connect(t testing.TB, receiver *sample) (*Server, *Client) {
	t.Helper()
	dir := t.TempDir()
	return serve(t, dir, receiver), dial(t, dir)
}

func encode(t *testing.T, reply Reply) string {
	t.Helper()
	data, err := json.Marshal(reply)
	must(t, err)
	return string(data)
}

// All the cases share one connection, so none of them may harm it.
func TestAForwardedCallIsLikeALocalOne(t *testing.T) {
	_, client := connect(t, newSample())
	internal := func(cause string) string {
		return `{"problem":{"code":"general.internal","args":{"cause":"` + cause + `"}}}`
	}
	for _, c := range []struct{ method, args, want string }{
		{"move", `[{"X":1,"Y":2},10]`, `{"result":{"X":11,"Y":12}}`},
		{"panic", `[]`, internal("panic in panic: oh no")},
		{"echo", `["però\n😀"]`, `{"result":"però\n😀"}`},
		{"nothing", `[]`, `{}`},
		{"zero", `[]`, `{"result":0}`},
		{"refuse", `[]`, `{"problem":{"code":"test.refused","args":{"why":"no"}}}`},
		{"fail", `[]`, internal("disk on fire")},
		{"echo", `[]`, internal("arguments of echo: got 0, want 1")},
		{"hidden", `[]`, `{"problem":{"code":"remote.unknownMethod","args":{"method":"hidden"}}}`},
	} {
		local := encode(t, MethodsOf(newSample()).Invoke(t.Context(), c.method, []byte(c.args)))
		forwarded := encode(t, client.Invoke(t.Context(), c.method, []byte(c.args)))
		if local != c.want || forwarded != c.want {
			t.Errorf("%s%s gives %s here and %s over the socket, want %s", c.method, c.args, local, forwarded, c.want)
		}
	}
}

func TestCallersGiveResultsAndProblems(t *testing.T) {
	_, client := connect(t, newSample())
	for name, caller := range map[string]Caller{"local": MethodsOf(newSample()), "socket": client} {
		var moved point
		if err := caller.Call(t.Context(), &moved, "move", point{1, 2}, 1); err != nil || moved != (point{2, 3}) {
			t.Errorf("%s: move gives %v, %v", name, moved, err)
		}
		if err := caller.Call(t.Context(), nil, "refuse"); !errors.Is(err, refused) {
			t.Errorf("%s: refuse gives %v", name, err)
		}
	}
}

func TestWhatCannotBeSentFailsOnlyItsCall(t *testing.T) {
	_, client := connect(t, newSample())
	for method, args := range map[string]string{"infinity": `[]`, "echo": `["cut`} {
		if reply := client.Invoke(t.Context(), method, []byte(args)); reply.Problem == nil || reply.Problem.Code != problem.Internal {
			t.Errorf("%s gives %+v", method, reply)
		}
	}
	must(t, client.Call(t.Context(), nil, "nothing"))
}

func TestLargeCallsOverlapWithoutMixing(t *testing.T) {
	_, client := connect(t, newSample())
	var calls sync.WaitGroup
	for letter := 'a'; letter < 'i'; letter++ {
		calls.Go(func() {
			sent, got := strings.Repeat(string(letter), 1<<19), ""
			if err := client.Call(t.Context(), &got, "echo", sent); err != nil || got != sent {
				t.Errorf("the echo of %c has %d bytes: %v", letter, len(got), err)
			}
		})
	}
	calls.Wait()
}

func startWaiting(ctx context.Context, client *Client, receiver *sample) <-chan error {
	result := make(chan error, 1)
	go func() { result <- client.Call(ctx, nil, "wait") }()
	<-receiver.waiting
	return result
}

func TestAClientThatLeavesEndsItsCalls(t *testing.T) {
	receiver := newSample()
	_, client := connect(t, receiver)
	result := startWaiting(t.Context(), client, receiver)
	must(t, client.Call(t.Context(), nil, "nothing")) // a slow call holds up no other
	must(t, client.Close())
	<-receiver.ended
	if err := <-result; !errors.Is(err, Disconnected) {
		t.Errorf("the call gives %v", err)
	}
}

func TestACallerCanGiveUp(t *testing.T) {
	receiver := newSample()
	_, client := connect(t, receiver)
	ctx, cancel := context.WithCancel(t.Context())
	result := startWaiting(ctx, client, receiver)
	cancel()
	if err := <-result; !errors.Is(err, context.Canceled) || len(client.waiting) > 0 {
		t.Errorf("the call gives %v, and %d are still awaited", err, len(client.waiting))
	}
}

func TestClosingWaitsForCallsAndDisconnects(t *testing.T) {
	receiver := newSample()
	server, client := connect(t, receiver)
	result := startWaiting(t.Context(), client, receiver)
	server.Close()
	if len(receiver.ended) == 0 {
		t.Error("Close returned before the call")
	}
	if err := <-result; err != nil && !errors.Is(err, Disconnected) { // its answer may just get through
		t.Errorf("the call gives %v", err)
	}
	if err := client.Call(t.Context(), nil, "nothing"); !errors.Is(err, Disconnected) {
		t.Errorf("a later call gives %v", err)
	}
}

func BenchmarkCall(b *testing.B) {
	_, client := connect(b, newSample())
	for b.Loop() {
		must(b, client.Call(b.Context(), nil, "nothing"))
	}
}
