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

// attempts is what a turn has tried in order to get usable replies.
type attempts struct {
	replyAttempts
	replied         bool
	nudged          bool // after a call written as text
	cannotSummarise bool
}

// replyAttempts is what it has tried for the reply that is due.
type replyAttempts struct {
	failed        int
	droppedReplay bool
	overflowed    bool
	shrank        bool // since it overflowed
}

// request gets one reply and stores it. With again set, there is no usable
// reply yet and another request is due.
func (t *turn) request(ctx context.Context) (calls []call, again bool, err error) {
	request := provider.Request{Tools: t.tools.schemas, Level: t.target.Model.Level, OnPiece: t.onPiece}
	t.Read(func(s *conversation.State) {
		history := s.History
		if !t.target.Model.Tools {
			history = prompt.WithoutCalls(history)
		}
		request.Messages, request.CacheKey = prompt.Messages(s.Prefix.System, history, t.image), s.ID
	})
	reply, failure := provider.Generate(ctx, t.target.LLM, request)
	if failure != nil {
		again, err = t.afterFailure(ctx, reply, failure)
		return nil, again, err
	}
	t.attempts.replyAttempts = replyAttempts{}
	t.Read(func(s *conversation.State) { calls = repairCalls(reply, s.HasCall) })
	t.keep(reply, calls)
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

// keep closes a reply, whole or not, with its cost and the context's new size.
func (t *turn) keep(reply provider.Reply, calls []call) {
	replied := conversation.Replied{Replay: reply.Replay}
	said := conversation.Exchange{Text: reply.Text, Replay: reply.Replay}
	for _, c := range calls {
		replied.Calls, said.Calls = append(replied.Calls, c.Call), append(said.Calls, conversation.Step{Call: c.Call})
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	m, gauge := t.target.Model, t.gauge(t.target.Model)
	usage, worked := prompt.Usage(gauge.Used, reply)
	if !worked {
		t.stage(replied)
		return
	}
	size := conversation.Context{Used: usage.Prompt() + usage.Output, Window: m.Context, Estimated: usage.Estimated, Parts: gauge.Parts}
	if reply.Replay == nil { // reasoning that is not sent back takes no room
		size.Used -= usage.Reasoning
	}
	added := prompt.Measure("", nil, []conversation.Exchange{said})
	size.Parts.Messages += added.Messages
	size.Parts.Results += added.Results
	t.stage(replied, conversation.Used{Model: m.ID, Spend: m.Spend(usage)}, size)
}

// judge decides whether the turn can go on from a whole reply.
func (t *turn) judge(reply provider.Reply) (again bool, err error) {
	first := !t.attempts.replied
	t.attempts.replied = true
	switch {
	case reply.Stop == provider.Declined:
		return false, Declined
	case len(reply.Calls) > 0:
		return false, nil
	case reply.Stop == provider.Truncated:
		return false, OutputLimit
	case first && strings.TrimSpace(reply.Text) == "":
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
func (t *turn) afterFailure(ctx context.Context, reply provider.Reply, failure error) (again bool, err error) {
	tried := &t.attempts.replyAttempts
	tried.failed++
	wait, again := backoff(failure, tried.failed)
	switch {
	case ctx.Err() != nil:
		again = false
	case errors.Is(failure, provider.Overflow) && !tried.overflowed:
		again, tried.overflowed = true, true
	case errors.Is(failure, provider.BadReplay) && !tried.droppedReplay:
		again, tried.droppedReplay, err = true, true, t.fixPrefix(ctx, true)
	}
	if !again {
		t.keep(reply, nil)
		return false, failure
	}
	var sent int
	t.Read(func(*conversation.State) { sent = t.gauge(t.target.Model).Used })
	return true, errors.Join(err, t.pay(sent, reply), t.retry(ctx, failure, tried.failed, wait))
}

// pay records the cost of a reply that is not kept in the history.
func (t *turn) pay(sent int, reply provider.Reply) error {
	usage, worked := prompt.Usage(sent, reply)
	if !worked {
		return nil
	}
	return t.record(conversation.Used{Model: t.target.Model.ID, Spend: t.target.Model.Spend(usage)})
}

// retry announces the next attempt, and waits until it is due.
func (t *turn) retry(ctx context.Context, failure error, failed int, wait time.Duration) error {
	err := t.record(conversation.Retrying{Attempt: failed + 1, Of: maxAttempts, At: time.Now().Add(wait), Problem: problem.From(failure)})
	if err == nil && !sleep(ctx, wait) {
		return context.Cause(ctx)
	}
	return err
}

// backoff says whether a failure may pass, and how long to wait: what the server
// asked for, or else a time that doubles, with jitter to spread parallel conversations.
func backoff(failure error, failed int) (wait time.Duration, again bool) {
	transient, passing := errors.AsType[*provider.Transient](failure)
	switch {
	case !passing || failed >= maxAttempts || transient.After > longestWait:
		return 0, false
	case transient.After > 0:
		return transient.After, true
	}
	wait = firstBackoff << (failed - 1)
	return wait + rand.N(wait/4), true
}
