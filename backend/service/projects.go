package service

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"kosmo/backend/agent"
	"kosmo/backend/conversation"
	"kosmo/backend/finder"
	"kosmo/backend/problem"
	"kosmo/backend/store"
	"kosmo/backend/workspace"
)

// Sidebar lists the projects and their conversations.
type Sidebar struct {
	Version       int                    `json:"version"`
	Projects      []Project              `json:"projects"`      // by name
	Conversations []conversation.Summary `json:"conversations"` // the latest first
	Notice        *problem.Problem       `json:"notice,omitempty"`
}

// Project is a folder that Kosmo works on.
type Project struct {
	Path    string `json:"path"`
	Name    string `json:"name"`
	Branch  string `json:"branch"`
	Missing bool   `json:"missing"`         // the folder has moved or gone
	Quick   bool   `json:"quick,omitempty"` // Kosmo's own empty folder, for conversations with no project
}

// Sidebar waits for the lists to change, and gives them whole.
func (s *Service) Sidebar(ctx context.Context, since int) (Sidebar, error) {
	sidebar := Sidebar{Version: s.sidebar.Poll(ctx, since), Projects: []Project{}}
	paths, err := s.host.Store.Projects()
	if err != nil {
		return sidebar, err
	}
	if sidebar.Conversations, err = s.summaries(); err != nil {
		return sidebar, err
	}
	sidebar.Conversations = slices.DeleteFunc(sidebar.Conversations, s.unusedOnSurface)
	for _, summary := range sidebar.Conversations {
		paths = append(paths, summary.Project)
	}
	slices.SortFunc(paths, func(a, b string) int {
		return cmp.Or(cmp.Compare(filepath.Base(a), filepath.Base(b)), cmp.Compare(a, b))
	})
	for _, path := range slices.Compact(paths) {
		sidebar.Projects = append(sidebar.Projects, s.project(path))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	sidebar.Notice = s.notice
	return sidebar, nil
}

func (s *Service) summaries() ([]conversation.Summary, error) {
	summaries, err := s.host.Store.Summaries()
	slices.SortFunc(summaries, func(a, b conversation.Summary) int { return b.Updated.Compare(a.Updated) })
	s.mu.Lock()
	defer s.mu.Unlock()
	for i := range summaries {
		summaries[i].Activity = cmp.Or(s.activity[summaries[i].ID], conversation.Idle)
	}
	return summaries, err
}

func (s *Service) summariesIn(project string) ([]conversation.Summary, error) {
	summaries, err := s.summaries()
	return slices.DeleteFunc(summaries, func(summary conversation.Summary) bool { return summary.Project != project }), err
}

func (s *Service) project(path string) Project {
	project := Project{Path: path, Name: filepath.Base(path), Missing: true, Quick: path == s.quickFolder}
	if folder, err := s.workspace(path); err == nil {
		project.Branch, project.Missing = folder.Branch(), false
	}
	return project
}

// OpenProject adds a folder to the projects.
func (s *Service) OpenProject(_ context.Context, path string) (Project, error) {
	folder, err := s.workspace(path)
	if err != nil {
		return Project{}, err
	}
	defer s.listsChanged()
	return s.project(folder.Root()), s.host.Store.AddProject(folder.Root())
}

// RemoveProject forgets a project, with its conversations and grants. Its folder is not touched.
func (s *Service) RemoveProject(ctx context.Context, path string) error {
	defer s.listsChanged()
	summaries, err := s.summariesIn(path)
	for _, summary := range summaries {
		err = errors.Join(err, s.Delete(ctx, summary.ID))
	}
	return errors.Join(err, s.forget(path))
}

// RelinkProject moves a project's conversations to the folder where it now is.
// Grants stay behind and are dropped: they were given for other files.
func (s *Service) RelinkProject(ctx context.Context, path, newPath string) error {
	moved, err := s.OpenProject(ctx, newPath)
	if err != nil || moved.Path == path {
		return err
	}
	defer s.listsChanged()
	summaries, err := s.summariesIn(path)
	for _, summary := range summaries {
		err = errors.Join(err, s.on(summary.ID, func(session *agent.Session) error { return session.Place(moved.Path) }))
	}
	return errors.Join(err, s.forget(path))
}

func (s *Service) forget(project string) error {
	grants, err := s.host.Store.Grants(project)
	for _, grant := range grants {
		err = errors.Join(err, s.host.Store.RemoveGrant(grant))
	}
	return errors.Join(err, s.host.Store.RemoveProject(project))
}

// Grants lists the commands that run unasked, in every project.
func (s *Service) Grants(context.Context) ([]store.Grant, error) { return s.host.Store.AllGrants() }

// Revoke makes a grant's commands ask again.
func (s *Service) Revoke(_ context.Context, grant store.Grant) error {
	return s.host.Store.RemoveGrant(grant)
}

// Preference gives something that a window remembers.
func (s *Service) Preference(_ context.Context, key string) (string, error) {
	return s.host.Store.Preference(key)
}

// SetPreference keeps something for a window.
func (s *Service) SetPreference(_ context.Context, key, value string) error {
	return s.host.Store.SavePreference(key, value)
}

// folder is what a project's conversations share.
type folder struct {
	*workspace.Workspace
	finder *finder.Finder
}

// openFolder checks that a project's folder is still there.
func (s *Service) openFolder(dir string) (*folder, error) {
	opened, err := workspace.Open(dir)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.folders[opened.Root()] == nil {
		s.folders[opened.Root()] = &folder{opened, finder.New(opened)}
	}
	return s.folders[opened.Root()], nil
}

func (s *Service) workspace(dir string) (*workspace.Workspace, error) {
	opened, err := s.openFolder(dir)
	if err != nil {
		return nil, err
	}
	return opened.Workspace, nil
}
