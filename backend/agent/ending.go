package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"kosmo/backend/conversation"
	"kosmo/backend/problem"
)

// What the model is told of work that did not finish.
const (
	stoppedNote = "The user stopped your last turn. What you had said by then is above, and each call's result says whether it finished, was cut or never ran."
	crashedNote = "Your last turn was interrupted when Kosmo closed unexpectedly. What you had said by then is above, and each call's result says whether it finished, never ran or has an unknown outcome."
	failedNote  = "Your last reply, above, ended early: %s"
	lostJobNote = "Job %d (%s) was ended when Kosmo closed. Its outcome is unknown."

	neverRan       = "This call never ran: the turn was interrupted first."
	outcomeUnknown = "This call was interrupted while it ran, and its outcome is unknown. Check before you repeat it."
)

// end closes the turn and starts the next. It returns false, and closes
// nothing, if a message was sent to the turn in time for it to go on.
func (t *turn) end(ctx context.Context, err error) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	ending, note := conversation.TurnEnded{Status: conversation.Done}, ""
	switch err = cmp.Or(context.Cause(ctx), err); {
	case errors.Is(err, errStopped):
		ending.Status, note = conversation.Interrupted, stoppedNote
	case err != nil:
		ending.Status, ending.Problem = conversation.Failed, problem.From(err)
		ending.Error = ending.Problem.Error()
		if t.state.ModelSpokeLast() {
			note = fmt.Sprintf(failedNote, ending.Error)
		}
	case t.state.Steering():
		t.settle(t.steering()...)
		return false
	}
	if t.proposed {
		t.settle(conversation.QueuePaused{})
	}
	if ending.Status != conversation.Interrupted {
		t.settle(t.attention()...)
	}
	t.closeTurn(ending, note)
	t.rest()
	return true
}

// attention marks the conversation as unread, unless a terminal is showing the turn. It needs the lock.
func (t *turn) attention() []conversation.Body {
	if t.terms.Terminal != "" || t.state.Unread {
		return nil
	}
	return []conversation.Body{conversation.Marked{Unread: true}}
}

// rest frees the session for what is next. It needs the lock.
func (s *Session) rest() {
	s.turn = nil
	s.doneActing() // in case a panic cut a call short
	if !s.closed {
		_ = s.advance() // which pauses the queue if the store fails; the next command reports that
	}
}

// closeTurn gives every open call a result, and then ends the turn.
func (s *Session) closeTurn(ending conversation.TurnEnded, note string) {
	s.withdraw()
	var events []conversation.Body
	for _, id := range s.state.Running() {
		events = append(events, finished(id, conversation.Unknown, outcomeUnknown))
	}
	for _, step := range s.state.LastCalls() {
		if !step.Started {
			events = append(events, conversation.ToolStarted{Call: step.Call}, finished(step.ID, conversation.Skipped, neverRan))
		}
	}
	if note != "" {
		events = append(events, conversation.Notice{Text: note})
	}
	ending.Facts = s.state.Turn.Facts
	s.settle(append(events, ending)...)
}

func finished(call string, outcome conversation.Outcome, output string) conversation.ToolFinished {
	return conversation.ToolFinished{Call: call, Result: conversation.Result{Outcome: outcome, Output: output}}
}

// recoverFromCrash ends what the log shows as running, and pauses the queue.
func (s *Session) recoverFromCrash() {
	if turn := s.state.Turn; turn != nil {
		if turn.Facts.LastRun != nil || len(s.state.Running()) > 0 {
			unrecorded := conversation.Snapshot{Uncovered: []conversation.Uncovered{{Path: "./", Reason: conversation.GapFailed}}}
			s.settle(conversation.Recorded{Set: s.state.LatestTurn(), Snapshot: unrecorded})
		}
		s.closeTurn(conversation.TurnEnded{Status: conversation.Interrupted}, crashedNote)
	}
	var events []conversation.Body
	if s.state.Compacting {
		events = append(events, conversation.CompactFailed{})
	}
	for _, job := range s.state.Jobs {
		events = append(events, conversation.JobEnded{Job: job.Number},
			conversation.Notice{Text: fmt.Sprintf(lostJobNote, job.Number, conversation.Title(job.Command))})
	}
	if len(s.state.Queue) > 0 && !s.state.Paused {
		events = append(events, conversation.QueuePaused{})
	}
	s.settle(events...)
}
