// Package engine decides which process is in charge. Whoever holds the store
// runs the service and serves it on the socket; everyone else is a client.
package engine

import (
	"context"
	"errors"
	"time"

	"kosmo/backend/remote"
	"kosmo/backend/service"
	"kosmo/backend/store"
)

// Engine is the service in this process.
type Engine struct {
	remote.Methods
	Service *service.Service
	server  *remote.Server // nil with no history
}

// Start takes charge, or fails with store.Locked. The methods of extra are served beside the service's.
func Start(options service.Options, extra ...any) (*Engine, error) {
	opened, err := service.Open(options)
	if err != nil {
		return nil, err
	}
	e := &Engine{Methods: remote.MethodsOf(append(extra, opened)...), Service: opened}
	if options.NoHistory {
		return e, nil
	}
	if e.server, err = remote.Serve(options.Dirs.Data, service.Version, e.Methods); err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return e, nil
}

// Drain waits until the engine's clients are done, or ctx ends.
func (e *Engine) Drain(ctx context.Context) {
	if e.server != nil {
		e.server.Drain(ctx)
	}
}

// Close stops all work, and lets another process take charge.
func (e *Engine) Close() error {
	if e.server != nil {
		e.server.Close()
	}
	return e.Service.Close()
}

const (
	// handover is the longest that a holder of the store goes without serving, as it starts or quits.
	handover = 10 * time.Second
	retry    = 10 * time.Millisecond
)

// Reach gives a client of the process in charge or, if there is none, takes charge.
// Without an error, exactly one of the two is set.
func Reach(options service.Options, extra ...any) (*Engine, *remote.Client, error) {
	for deadline := time.Now().Add(handover); ; time.Sleep(retry) {
		if !options.NoHistory {
			if client, err := remote.Dial(options.Dirs.Data, service.Version); !errors.Is(err, remote.ErrNoServer) {
				return nil, client, err
			}
		}
		if e, err := Start(options, extra...); !errors.Is(err, store.Locked) || time.Now().After(deadline) {
			return e, nil, err
		}
	}
}
