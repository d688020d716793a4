package engine

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"testing"

	"kosmo/backend/remote"
	"kosmo/backend/service"
	"kosmo/backend/settings"
	"kosmo/backend/store"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newOptions(t *testing.T) service.Options {
	home := t.TempDir()
	return service.Options{Dirs: settings.Dirs{Config: home, Data: home, Isolated: true}}
}

func start(t *testing.T, options service.Options, extra ...any) {
	t.Helper()
	held, err := Start(options, extra...)
	must(t, err)
	t.Cleanup(func() { must(t, held.Close()) })
}

// use is what a command does: it reaches the engine and, if that is its own, stays for the others.
func use(ctx context.Context, options service.Options, call func(remote.Caller) error) error {
	held, client, err := Reach(options)
	if err != nil {
		return err
	}
	if client != nil {
		return errors.Join(call(client), client.Close())
	}
	err = call(held)
	held.Drain(ctx)
	return errors.Join(err, held.Close())
}

func preference(t *testing.T, options service.Options, key string) (value string) {
	t.Helper()
	must(t, use(t.Context(), options, func(c remote.Caller) error { return c.Call(t.Context(), &value, "preference", key) }))
	return value
}

func TestOnlyOneIsInCharge(t *testing.T) {
	options := newOptions(t)
	start(t, options)
	if _, err := Start(options); !errors.Is(err, store.Locked) {
		t.Errorf("a second Start gives %v", err)
	}
	held, client, err := Reach(options)
	if held != nil || err != nil {
		t.Fatalf("Reach gives %v, %v, want a client", held, err)
	}
	must(t, client.Close())
}

func TestNothingIsLostAsChargeChangesHands(t *testing.T) {
	options := newOptions(t)
	const commands, rounds = 6, 5
	var running sync.WaitGroup
	for command := range commands {
		running.Go(func() {
			for round := range rounds {
				key := strconv.Itoa(command*rounds + round)
				if err := use(t.Context(), options, func(c remote.Caller) error { return c.Call(t.Context(), nil, "setPreference", key, "set") }); err != nil {
					t.Errorf("command %s: %v", key, err)
				}
			}
		})
	}
	running.Wait()
	start(t, options)
	for key := range commands * rounds {
		if preference(t, options, strconv.Itoa(key)) != "set" {
			t.Errorf("what command %d stored is lost", key)
		}
	}
}

func TestNoHistoryRunsBesideTheEngine(t *testing.T) {
	options := newOptions(t)
	start(t, options)
	aside := options
	aside.NoHistory = true
	must(t, use(t.Context(), aside, func(c remote.Caller) error { return c.Call(t.Context(), nil, "setPreference", "key", "set") }))
	if value := preference(t, options, "key"); value != "" {
		t.Errorf("the store has %q", value)
	}
}

func TestAnotherVersionInChargeIsLeftAlone(t *testing.T) {
	options := newOptions(t)
	server, err := remote.Serve(options.Dirs.Data, "0.0.1", nil)
	must(t, err)
	defer server.Close()
	if held, client, err := Reach(options); held != nil || client != nil || !errors.Is(err, remote.OtherVersion) {
		t.Errorf("Reach gives %v, %v, %v", held, client, err)
	}
}

type app struct{ launches chan Launch }

func (a app) Launch(_ context.Context, wish Launch) error {
	a.launches <- wish
	return nil
}

func TestALaunchGoesToAnAppButNotToATerminal(t *testing.T) {
	wish, running := Launch{Project: "/shop", Assistant: true}, app{make(chan Launch, 1)}
	hand := func(extra ...any) error {
		options := newOptions(t)
		start(t, options, extra...)
		_, client, err := Reach(options)
		must(t, err)
		return wish.Hand(t.Context(), client)
	}
	if err := hand(); !errors.Is(err, TerminalInCharge) {
		t.Errorf("a terminal answers %v", err)
	}
	must(t, hand(running))
	if got := <-running.launches; got != wish {
		t.Errorf("the app got %+v", got)
	}
}
