package engine

import (
	"context"
	"errors"

	"kosmo/backend/problem"
	"kosmo/backend/remote"
)

// TerminalInCharge means that a kosmo command holds the store, so there is no window yet.
const TerminalInCharge problem.Code = "app.terminalInCharge"

// Launch is what starting the app asks for. With neither field, that is the main window.
type Launch struct {
	Project   string `json:"project"`   // an absolute path, to start a conversation in
	Assistant bool   `json:"assistant"` // show or hide the assistant
}

// Hand has the process in charge carry out the launch, and leaves it.
func (l Launch) Hand(ctx context.Context, client *remote.Client) error {
	defer client.Close()
	err := client.Call(ctx, nil, "launch", l)
	if errors.Is(err, remote.UnknownMethod) {
		return TerminalInCharge
	}
	return err
}
