// Package tool holds what a model can call, one file a tool. A tool declares
// what a call would read, write or run, and holds no policy: the gate decides.
package tool

import (
	"context"
	"encoding/json"
	"time"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// Tool is something that a model can call.
type Tool struct {
	Name        string
	Description string
	Effect      Effect
	Schema      json.RawMessage

	// Prepare checks a call's arguments and says what it would touch. It reads
	// no content and changes nothing. Its errors tell the model what to fix.
	Prepare func(env Env, args json.RawMessage) (Action, error)
}

// Effect is the most that a tool's calls do.
type Effect int

// The effects.
const (
	Reads Effect = iota
	Writes
	Runs
	Fetches  // from the web
	Proposes // a plan
	Reports  // progress on a plan
)

// Action is a call that is ready for the gate.
type Action struct {
	Path     *workspace.Path // what it reads, searches or writes, if anything
	Command  string          // what it runs, if anything
	Host     string          // whom it contacts, if anyone
	Finishes int             // the plan's step that it marks as done, if any
	Served   *Served         // the MCP server that it calls, if any

	// Do carries the call out. Its errors tell the model what went wrong and
	// what to do next. A result with no Outcome has succeeded.
	Do func(ctx context.Context) (conversation.Result, error)
}

// Served names an MCP server. Identity also covers what the server runs.
type Served struct{ Server, Identity string }

// Env is what a call may use.
type Env struct {
	Workspace *workspace.Workspace
	Limit     int                                 // the most bytes that a result's Output may hold
	Seen      func(path string) conversation.Seen // by workspace.Path.Name
	Processes Processes
	// KeepImage stores an image for the model to see. It is nil if the model cannot.
	KeepImage func(name string, data []byte) (conversation.Attachment, error)
	// AllowHost takes a host that a running call has been sent on to through the gate.
	AllowHost func(ctx context.Context, host string) error

	Planner  Planner
	Patience time.Duration // how long a command may run before it becomes a job
}
