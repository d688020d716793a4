package agent

import (
	"context"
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
	switch {
	case ctx.Err() != nil:
		ending.Status, note = conversation.Interrupted, stoppedNote
	case err != nil:
		ending.Status, ending.Problem = conversation.Failed, problem.From(err)
		ending.Error = ending.Problem.Error()
		if t.state.ModelSpokeLast() {
			note = fmt.Sprintf(failedNote, ending.Error)
		}
	case t.state.Steering():
		return false
	}
	t.closeTurn(ending, note)
	t.Session.turn = nil
	_ = t.advance() // which pauses the queue if the store fails; the next command reports that
	return true
}

// closeTurn gives every open call a result, and then ends the turn.
func (s *Session) closeTurn(ending conversation.TurnEnded, note string) {
	s.withdraw()
	var events []conversation.Body
	for _, step := range s.state.LastCalls() {
		switch {
		case step.Result != nil:
		case step.Started:
			events = append(events, finished(step.Call, conversation.Unknown, outcomeUnknown))
		default:
			events = append(events, conversation.ToolStarted{Call: step.Call}, finished(step.Call, conversation.Skipped, neverRan))
		}
	}
	if note != "" {
		events = append(events, conversation.Notice{Text: note})
	}
	ending.Facts = s.state.Turn.Facts
	s.settle(append(events, ending)...)
}

func finished(call conversation.Call, outcome conversation.Outcome, output string) conversation.ToolFinished {
	return conversation.ToolFinished{Call: call.ID, Result: conversation.Result{Outcome: outcome, Output: output}}
}

// recoverFromCrash ends what the log shows as running, and pauses the queue.
func (s *Session) recoverFromCrash() {
	if s.state.Turn != nil {
		s.closeTurn(conversation.TurnEnded{Status: conversation.Interrupted}, crashedNote)
	}
	var events []conversation.Body
	for _, job := range s.state.Jobs {
		events = append(events, conversation.JobEnded{Job: job.Number},
			conversation.Notice{Text: fmt.Sprintf(lostJobNote, job.Number, conversation.Title(job.Command))})
	}
	if len(s.state.Queue) > 0 && !s.state.Paused {
		events = append(events, conversation.QueuePaused{})
	}
	s.settle(events...)
}
