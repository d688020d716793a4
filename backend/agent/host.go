// Package agent owns running conversations. A Session takes the user's commands
// and runs one turn at a time; a turn asks the model and makes its calls; and
// every call passes one gate.
package agent

import (
	"context"
	"slices"
	"strings"
	"time"

	"kosmo/backend/attachment"
	"kosmo/backend/conversation"
	"kosmo/backend/mcp"
	"kosmo/backend/model"
	"kosmo/backend/plan"
	"kosmo/backend/roster"
	"kosmo/backend/settings"
	"kosmo/backend/shell"
	"kosmo/backend/store"
	"kosmo/backend/undo"
	"kosmo/backend/workspace"
)

// Host is what all sessions share.
type Host struct {
	Store     *store.Store
	Roster    *roster.Roster
	Shell     *shell.Runner
	Dirs      settings.Dirs
	Vault     *undo.Vault // nil with no history
	Shelf     *attachment.Shelf
	Servers   *mcp.Hub
	Watcher   plan.Watcher
	Workspace func(project string) (*workspace.Workspace, error)

	// Environment is the user's, for turns whose Terms bring none. It may block.
	Environment func(ctx context.Context) []string
	// Patience is how long a command may run before it becomes a job.
	Patience time.Duration
	// OnSummary is told of each change to a session's summary. It must not call the session.
	OnSummary func(conversation.Summary)
	// OnProgress is told of each call and each cost, on the same terms.
	OnProgress func()
}

// Terms are what a terminal brings to the turns that it starts. They are never stored.
type Terms struct {
	Terminal string // empty for a window
	Env      []string
	Allow    []conversation.Rule
	Level    model.Level // empty for the model's own
}

type envKey struct{}

// withEnvironment gives a context in which Getenv reads env, unless that is nil.
func withEnvironment(ctx context.Context, env []string) context.Context {
	if env == nil {
		return ctx
	}
	return context.WithValue(ctx, envKey{}, env)
}

func (h *Host) environment(ctx context.Context) []string {
	if env, ok := ctx.Value(envKey{}).([]string); ok {
		return env
	}
	return h.Environment(ctx)
}

// Getenv reads a variable of whoever ctx works for.
func (h *Host) Getenv(ctx context.Context, name string) string {
	for _, entry := range slices.Backward(h.environment(ctx)) {
		if value, ok := strings.CutPrefix(entry, name+"="); ok {
			return value
		}
	}
	return ""
}

// CommandEnvironment is the user's without any provider's key.
func (h *Host) CommandEnvironment(ctx context.Context) []string {
	keys := h.Roster.KeyVariables()
	return slices.DeleteFunc(slices.Clone(h.environment(ctx)), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(keys, name)
	})
}

// Target readies a model for a turn on these terms. An empty id is the default model.
func (h *Host) Target(ctx context.Context, id string, mode conversation.Mode, terms Terms) (roster.Target, error) {
	target, err := h.Roster.Resolve(withEnvironment(ctx, terms.Env), id)
	if err == nil && terms.Level != "" {
		target.Model, err = target.Model.WithLevel(terms.Level)
	}
	if err == nil && mode != conversation.Chat && !target.Model.Tools {
		err = NeedsTools.With("model", target.Model.ID)
	}
	return target, err
}
