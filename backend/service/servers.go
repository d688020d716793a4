package service

import (
	"context"

	"kosmo/backend/mcp"
	"kosmo/backend/problem"
)

// Servers is the MCP servers at one version.
type Servers struct {
	Version  int                `json:"version"`
	Servers  []mcp.ServerStatus `json:"servers"`
	Problems []*problem.Problem `json:"problems"`
}

// Servers waits for a change to the user's MCP servers, or to a project's own if one is given.
func (s *Service) Servers(ctx context.Context, project string, since int) (Servers, error) {
	version := s.servers.Poll(ctx, since)
	status := s.host.Servers.Status(project)
	return Servers{version, status.Servers, status.Problems}, nil
}

// AddServers saves and starts those in pasted JSON, a command line or a URL, and gives their names.
func (s *Service) AddServers(ctx context.Context, pasted string) ([]string, error) {
	return s.host.Servers.Add(ctx, pasted)
}

// RemoveServer ends and forgets one of the user's servers.
func (s *Service) RemoveServer(_ context.Context, name string) error {
	return s.host.Servers.Remove(name)
}

// EnableServer switches a server on or off. For a project's own, this is the user's consent.
func (s *Service) EnableServer(_ context.Context, project, name string, on bool) error {
	return s.host.Servers.SetEnabled(project, name, on)
}

// RestartServer starts a server again.
func (s *Service) RestartServer(_ context.Context, project, name string) error {
	s.host.Servers.Restart(project, name)
	return nil
}
