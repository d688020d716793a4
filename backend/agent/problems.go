package agent

import "kosmo/backend/problem"

// Why a command to a session is refused.
const (
	Closed          problem.Code = "agent.closed"
	EmptyMessage    problem.Code = "agent.emptyMessage"
	LongMessage     problem.Code = "agent.longMessage"
	ManyAttachments problem.Code = "agent.manyAttachments"
	CannotRewind    problem.Code = "agent.cannotRewind"
	NotQueued       problem.Code = "agent.notQueued"
	NoTurn          problem.Code = "agent.noTurn"
	Busy            problem.Code = "agent.busy"
	NothingToRetry  problem.Code = "agent.nothingToRetry"
	NoQuestion      problem.Code = "agent.noQuestion"
	BadChoice       problem.Code = "agent.badChoice"
	BadMode         problem.Code = "agent.badMode"
	NoJob           problem.Code = "agent.noJob"

	NoRevision       problem.Code = "agent.noRevision"
	Superseded       problem.Code = "agent.superseded"
	AlreadyApproved  problem.Code = "agent.alreadyApproved"
	PlanOver         problem.Code = "agent.planOver"
	NotACommand      problem.Code = "agent.notACommand"
	TooEmpty         problem.Code = "agent.tooEmpty"
	NothingToCompact problem.Code = "agent.nothingToCompact"
)

// Why a turn fails, when the provider itself has not.
const (
	NeedsTools     problem.Code = "agent.needsTools"
	TooLarge       problem.Code = "agent.tooLarge"
	HeldUnattended problem.Code = "agent.heldUnattended"
	Repeating      problem.Code = "agent.repeating"
	OutputLimit    problem.Code = "agent.outputLimit"
	Declined       problem.Code = "agent.declined"
	EmptyReply     problem.Code = "agent.emptyReply"
	CallAsText     problem.Code = "agent.callAsText"
)
