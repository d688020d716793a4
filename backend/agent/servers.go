package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"kosmo/backend/conversation"
	"kosmo/backend/mcp"
	"kosmo/backend/prompt"
	"kosmo/backend/tool"
	"kosmo/backend/workspace"
)

// refreshTools takes the MCP servers' tools as they are now. A server that comes or goes changes the prefix.
func (t *turn) refreshTools(ctx context.Context) {
	box := toolsFor(t.target.Model)
	var served []mcp.Tool
	if t.target.Model.Tools {
		served = t.host.Servers.Tools(ctx, t.workspace.Root())
	}
	for _, s := range served {
		box = box.with(t.servedTool(s))
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.fingerprint == "" || len(served) > 0 || len(box.tools) != len(t.tools.tools) {
		t.tools, t.fingerprint = box, prompt.Fingerprint(t.target.Model.ID, t.workspace.Root(), box.schemas)
	}
}

func (t *turn) servedTool(served mcp.Tool) tool.Tool {
	prepare := func(env tool.Env, args json.RawMessage) (tool.Action, error) {
		return tool.Action{Served: &tool.Served{Server: served.Server, Identity: served.Grant}, Do: func(ctx context.Context) (conversation.Result, error) {
			answer, err := t.host.Servers.Call(ctx, env.Workspace.Root(), served.Name, args)
			return servedResult(env, served.Name, answer), err
		}}, nil
	}
	return tool.Tool{Name: served.Name, Description: served.Description, Schema: served.Schema, Effect: tool.Runs, Prepare: prepare}
}

func servedResult(env tool.Env, name string, answer mcp.Result) conversation.Result {
	const noteRoom, mostImages = 200, 4
	result := conversation.Result{Output: workspace.Clip(answer.Text, env.Limit-noteRoom)}
	if answer.Failed {
		result.Outcome = conversation.Errored
	}
	if left := len(answer.Text) - len(result.Output); left > 0 {
		result.Output += fmt.Sprintf("\n[%d more bytes were left out. Ask the tool for less.]", left)
	}
	for _, image := range answer.Images {
		if env.KeepImage != nil && len(result.Images) < mostImages {
			if kept, err := env.KeepImage(name, image.Data); err == nil && kept.IsImage() {
				result.Images = append(result.Images, kept)
			}
		}
	}
	if left := len(answer.Images) - len(result.Images); left > 0 {
		result.Output += fmt.Sprintf("\n[%d images cannot be shown to you.]", left)
	}
	return result
}

// checkContact is the gate's part for a host or an MCP tool.
func (t *turn) checkContact(a admitted, mode conversation.Mode, given consents) (*conversation.Question, error) {
	question := &conversation.Question{Kind: conversation.AskAccess, Folder: t.workspace.Root()}
	switch {
	case a.Host != "":
		question.Access = &conversation.Access{Path: a.Host, Reason: conversation.WebHost, Detail: a.Subject()}
		question.Exact = []conversation.Rule{{Kind: conversation.HostRule, Text: a.Host}}
	case a.Served != nil:
		question.Access = &conversation.Access{Path: a.Name, Reason: conversation.ServerTool, Detail: string(a.Args)}
		question.Exact = []conversation.Rule{{Kind: conversation.ServerRule, Text: a.Name, Server: a.Served.Identity}}
		question.Family = []conversation.Rule{{Kind: conversation.ServerRule, Text: a.Served.Server + " *", Family: true, Server: a.Served.Identity}}
	default:
		return nil, nil
	}
	rules, err := t.granted(question.Exact[0].Kind, mode)
	covered := slices.ContainsFunc(slices.Concat(question.Exact, question.Family), func(rule conversation.Rule) bool { return slices.Contains(rules, rule) })
	if err != nil || covered || slices.Contains(given.accesses, *question.Access) {
		return nil, err
	}
	return offerGrants(question), nil
}
