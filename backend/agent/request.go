package agent

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"kosmo/backend/conversation"
	"kosmo/backend/problem"
	"kosmo/backend/prompt"
	"kosmo/backend/provider"
)

const (
	maxAttempts  = 6
	firstBackoff = 500 * time.Millisecond
	longestWait  = 5 * time.Minute // a server that asks for more has failed
)

// attempts is what a turn has tried in order to get a usable reply.
type attempts struct {
	failed        int  // in a row
	droppedReplay bool // for this reply
	nudged        bool // in this turn, after a call written as text
	replied       bool // in this turn
}

// request gets one reply and stores it. With again set, there is no usable
// reply yet and another request is due.
func (t *turn) request(ctx context.Context) (calls []call, again bool, err error) {
	request := provider.Request{Tools: t.tools.schemas, Level: t.target.Model.Level, OnPiece: t.onPiece}
	t.Read(func(s *conversation.State) {
		request.Messages, request.CacheKey = prompt.Messages(s.Prefix.System, s.History), s.ID
	})
	reply, err := provider.Generate(ctx, t.target.LLM, request)
	events := t.account(request, reply)
	if err != nil {
		again, err = t.afterFailure(ctx, reply, err, events)
		return nil, again, err
	}
	t.attempts.failed, t.attempts.droppedReplay = 0, false

	replied := conversation.Replied{Replay: reply.Replay}
	t.Read(func(s *conversation.State) { calls = repairCalls(reply, s.HasCall) })
	for _, c := range calls {
		replied.Calls = append(replied.Calls, c.Call)
	}
	if err := t.record(append([]conversation.Body{replied}, events...)...); err != nil {
		return nil, false, err
	}
	again, err = t.judge(reply)
	return calls, again, err
}

func (t *turn) onPiece(text, reasoning string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if reasoning != "" {
		t.stream(conversation.Reasoning{Text: reasoning})
	}
	if text != "" {
		t.stream(conversation.Text{Text: text})
	}
}

// account gives the cost of a request and the context's new size, if the provider did any work.
func (t *turn) account(request provider.Request, reply provider.Reply) []conversation.Body {
	usage, worked := prompt.Usage(request, reply)
	if !worked {
		return nil
	}
	m := t.target.Model
	return []conversation.Body{
		conversation.Used{Model: m.ID, Spend: m.Spend(usage)},
		conversation.Context{Used: usage.Prompt() + usage.Output, Window: m.Context, Estimated: usage.Estimated},
	}
}

// judge decides whether the turn can go on from a whole reply.
func (t *turn) judge(reply provider.Reply) (again bool, err error) {
	silent := strings.TrimSpace(reply.Text) == "" && len(reply.Calls) == 0
	first := !t.attempts.replied
	t.attempts.replied = true
	switch {
	case reply.Stop == provider.Declined:
		return false, Declined
	case len(reply.Calls) > 0:
		return false, nil
	case reply.Stop == provider.Truncated:
		return false, OutputLimit
	case silent && first:
		return false, EmptyReply
	case !t.tools.writtenAsText(reply.Text):
		return false, nil
	case t.attempts.nudged:
		return false, CallAsText
	}
	t.attempts.nudged = true
	return true, t.record(conversation.Notice{Text: callAsTextNote})
}

// afterFailure either gets ready for another attempt, or keeps the part of the reply that arrived.
func (t *turn) afterFailure(ctx context.Context, reply provider.Reply, failure error, events []conversation.Body) (again bool, err error) {
	t.attempts.failed++
	transient, passing := errors.AsType[*provider.Transient](failure)
	switch {
	case ctx.Err() != nil:
	case errors.Is(failure, provider.BadReplay) && !t.attempts.droppedReplay:
		t.attempts.droppedReplay = true
		return true, t.retry(ctx, failure, 0, append(events, t.prefix()))
	case passing && t.attempts.failed < maxAttempts && transient.After <= longestWait:
		return true, t.retry(ctx, failure, backoff(t.attempts.failed, transient.After), events)
	}
	kept := append([]conversation.Body{conversation.Replied{Replay: reply.Replay}}, events...)
	return false, errors.Join(failure, t.record(kept...))
}

// retry announces the next attempt, and waits until it is due.
func (t *turn) retry(ctx context.Context, failure error, wait time.Duration, events []conversation.Body) error {
	announcement := conversation.Retrying{
		Attempt: t.attempts.failed + 1, Of: maxAttempts, At: time.Now().Add(wait), Problem: problem.From(failure),
	}
	if err := t.record(append(events, announcement)...); err != nil {
		return err
	}
	select {
	case <-time.After(wait):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

// backoff is what the server asked for, or else doubles, with jitter to spread parallel conversations.
func backoff(failed int, asked time.Duration) time.Duration {
	if asked > 0 {
		return asked
	}
	wait := firstBackoff << (failed - 1)
	return wait + rand.N(wait/4)
}
