package agent

import (
	"context"
	"strings"
	"time"

	"kosmo/backend/conversation"
	"kosmo/backend/prompt"
	"kosmo/backend/provider"
	"kosmo/backend/workspace"
)

const (
	shortEnough   = 40 // bytes: such a first message is its own title
	titlePatience = 30 * time.Second
)

// entitle has the model shorten a new conversation's title, beside the turn.
// A terminal's run spends no request on it. If it fails, the start of the first message stays.
func (t *turn) entitle() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.terms.Terminal != "" || t.state.Prefix.System != "" || len(t.state.History) == 0 {
		return
	}
	first := t.state.History[0].Text
	if len(first) <= shortEnough || t.state.Title != conversation.Title(first) {
		return
	}
	t.workers.Go(func() {
		ctx, cancel := context.WithTimeout(t.life, titlePatience)
		defer cancel()
		request := provider.Request{Messages: prompt.Title(workspace.Clip(first, 2000)), Level: t.target.Model.Quickest()}
		reply, err := provider.Generate(ctx, t.target.LLM, request)
		title := conversation.Title(strings.Trim(strings.TrimSpace(reply.Text), "\"'“”«»*#`. "))
		if t.pay(prompt.Tokens(len(first)), reply) != nil || err != nil || reply.Stop != provider.Finished || title == "" {
			return
		}
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.state.Title == conversation.Title(first) { // or the user has renamed it
			t.settle(conversation.Renamed{Title: title})
		}
	})
}
