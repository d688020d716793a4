package mcp

import "kosmo/backend/problem"

// What can be wrong with a definition, or with a change to one.
const (
	TooLarge       problem.Code = "mcp.tooLarge"
	NoServers      problem.Code = "mcp.noServers"
	BadJSON        problem.Code = "mcp.badJson"
	BadCommand     problem.Code = "mcp.badCommand"
	BadServer      problem.Code = "mcp.badServer"
	BadURL         problem.Code = "mcp.badUrl"
	OldTransport   problem.Code = "mcp.oldTransport"
	NameTaken      problem.Code = "mcp.nameTaken"
	Unknown        problem.Code = "mcp.unknown"
	BadProjectFile problem.Code = "mcp.badProjectFile"
	BadProjectJSON problem.Code = "mcp.badProjectJson"
	Changed        problem.Code = "mcp.changed"
	CannotRecord   problem.Code = "mcp.cannotRecord"
	KeyStays       problem.Code = "mcp.keyStays"
)

// What can be wrong with a running server.
const (
	NoVariable    problem.Code = "mcp.noVariable"
	KeyringLocked problem.Code = "mcp.keyringLocked"
	NoProgram     problem.Code = "mcp.noProgram"
	Exited        problem.Code = "mcp.exited"
	TooSlow       problem.Code = "mcp.tooSlow"
	Unreachable   problem.Code = "mcp.unreachable"
	Unauthorized  problem.Code = "mcp.unauthorized"
	Redirected    problem.Code = "mcp.redirected"
	Forgotten     problem.Code = "mcp.forgotten"
	Broken        problem.Code = "mcp.broken"
	TooManyTools  problem.Code = "mcp.tooManyTools"
)
