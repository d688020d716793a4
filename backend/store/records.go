package store

import (
	"crypto/sha256"
	"fmt"

	"kosmo/backend/conversation"
)

// Grant lets commands that match a rule run unasked in one project.
type Grant struct {
	Project string            `json:"project"`
	Mode    conversation.Mode `json:"mode"` // in which it was made
	Rule    conversation.Rule `json:"rule"`
}

func draftKey(id string) string         { return "draft/" + id + "/" }
func preferenceKey(name string) string  { return "preference/" + name }
func projectKey(path string) string     { return "project/" + path }
func grantPrefix(project string) string { return "grant/" + project + "\x00" }

// The rule is hashed because a command can be longer than a key.
func (g Grant) key() string {
	return fmt.Sprintf("%s%s/%s/%t/%x", grantPrefix(g.Project), g.Mode, g.Rule.Kind, g.Rule.Family, sha256.Sum256([]byte(g.Rule.Server+g.Rule.Text)))
}

// Draft gives what was typed in a conversation and not sent.
func (s *Store) Draft(id string) (string, error) { return get[string](s, draftKey(id)) }

// SaveDraft keeps what was typed in a conversation, unless that has been deleted.
func (s *Store) SaveDraft(id, text string) error {
	if summary, err := s.Summary(id); err != nil || summary.ID == "" {
		return err
	}
	return s.put(draftKey(id), text)
}

// Preference gives something that a window remembers.
func (s *Store) Preference(name string) (string, error) { return get[string](s, preferenceKey(name)) }

// SavePreference keeps something for a window.
func (s *Store) SavePreference(name, value string) error { return s.put(preferenceKey(name), value) }

// Projects lists the folders that have been opened.
func (s *Store) Projects() ([]string, error) { return list[string](s, projectKey("")) }

// AddProject remembers a folder.
func (s *Store) AddProject(path string) error { return s.put(projectKey(path), path) }

// RemoveProject forgets a folder, but not its conversations or grants.
func (s *Store) RemoveProject(path string) error { return s.remove(projectKey(path)) }

// Grants lists a project's grants.
func (s *Store) Grants(project string) ([]Grant, error) { return list[Grant](s, grantPrefix(project)) }

// AllGrants lists the grants of every project.
func (s *Store) AllGrants() ([]Grant, error) { return list[Grant](s, "grant/") }

// AddGrant saves a grant.
func (s *Store) AddGrant(g Grant) error { return s.put(g.key(), g) }

// RemoveGrant revokes a grant.
func (s *Store) RemoveGrant(g Grant) error { return s.remove(g.key()) }
