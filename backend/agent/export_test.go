package agent

import "kosmo/backend/roster"

// Entitle does what a first turn does on a hosted model, which no server on this computer is.
func (s *Session) Entitle(target roster.Target) { (&turn{Session: s, target: target}).entitle() }
