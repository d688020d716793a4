package agent

import "kosmo/backend/problem"

// Why a command to a session is refused.
const (
	Closed         problem.Code = "agent.closed"
	EmptyMessage   problem.Code = "agent.emptyMessage"
	LongMessage    problem.Code = "agent.longMessage"
	NotQueued      problem.Code = "agent.notQueued"
	NoTurn         problem.Code = "agent.noTurn"
	Busy           problem.Code = "agent.busy"
	NothingToRetry problem.Code = "agent.nothingToRetry"
	NoQuestion     problem.Code = "agent.noQuestion"
	BadChoice      problem.Code = "agent.badChoice"
	BadMode        problem.Code = "agent.badMode"
	NoJob          problem.Code = "agent.noJob"
)

// Why a turn fails, when the provider itself has not.
const (
	NeedsTools      problem.Code = "agent.needsTools"
	BadInstructions problem.Code = "agent.badInstructions"
	Repeating       problem.Code = "agent.repeating"
	OutputLimit     problem.Code = "agent.outputLimit"
	Declined        problem.Code = "agent.declined"
	EmptyReply      problem.Code = "agent.emptyReply"
	CallAsText      problem.Code = "agent.callAsText"
)
