package service

import (
	"context"
	"encoding/base64"
	"errors"
	"os"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/editor"
	"kosmo/backend/finder"
	"kosmo/backend/guide"
	"kosmo/backend/problem"
	"kosmo/backend/workspace"
)

// NoSuchFile is a path in an answer that names no file in the project.
const NoSuchFile problem.Code = "service.noSuchFile"

// offeredFiles is how many matches the composer is given.
const offeredFiles = 30

// FindFiles finds a project's files and folders by fuzzy match.
func (s *Service) FindFiles(ctx context.Context, project, query string) ([]finder.Match, error) {
	opened, err := s.openFolder(project)
	if err != nil {
		return nil, err
	}
	matches, err := opened.finder.Find(ctx, query, offeredFiles)
	return append([]finder.Match{}, matches...), err
}

// Skills lists those that a project's conversations can use.
func (s *Service) Skills(_ context.Context, project string) ([]guide.Skill, error) {
	folder, err := s.workspace(project)
	if err != nil {
		return nil, err
	}
	return append([]guide.Skill{}, guide.Skills(folder, s.host.Dirs)...), nil
}

// AddAttachment keeps a text or an image, given in base64, to be sent with a message.
func (s *Service) AddAttachment(_ context.Context, id, name, content string) (conversation.Attachment, error) {
	data, err := base64.StdEncoding.DecodeString(content)
	if err != nil {
		return conversation.Attachment{}, err
	}
	return s.host.Shelf.Add(id, name, data)
}

// ReadAttachment gives an attachment's content in base64.
func (s *Service) ReadAttachment(_ context.Context, id, attachmentID string) (string, error) {
	data, err := s.host.Shelf.Read(id, attachmentID)
	return base64.StdEncoding.EncodeToString(data), err
}

// locate finds a file that an answer names. It must be in the project, as a model wrote the name.
func (s *Service) locate(project, name string) (*workspace.Workspace, workspace.Path, error) {
	folder, err := s.workspace(project)
	if err != nil {
		return nil, workspace.Path{}, err
	}
	path, err := folder.Resolve(name)
	if info, missing := os.Stat(path.Abs); err != nil || missing != nil || path.Outside || !info.Mode().IsRegular() {
		return nil, path, NoSuchFile.With("path", name)
	}
	return folder, path, nil
}

// Excerpt is some lines of a file.
type Excerpt struct {
	Path  string   `json:"path"`
	From  int      `json:"from"` // the number of the first line
	Lines []string `json:"lines"`
}

// ReadExcerpt gives the part of a project's file around a line, for the user to look at.
func (s *Service) ReadExcerpt(_ context.Context, project, name string, line int) (Excerpt, error) {
	const around, longestLine = 200, 2000
	folder, path, err := s.locate(project, name)
	if err != nil {
		return Excerpt{}, err
	}
	file, err := folder.Read(path)
	if err != nil {
		return Excerpt{}, workspace.Unreadable.With("path", path.Name, "cause", errors.Unwrap(err))
	}
	lines := strings.Split(strings.TrimSuffix(file.Text, "\n"), "\n")
	from := max(min(line, len(lines))-around, 1)
	excerpt := Excerpt{Path: path.Name, From: from}
	for _, text := range lines[from-1 : min(from+2*around, len(lines))] {
		excerpt.Lines = append(excerpt.Lines, workspace.Clip(strings.TrimSuffix(text, "\r"), longestLine))
	}
	return excerpt, nil
}

// OpenInEditor opens a project's file at a line, in the user's graphical editor.
func (s *Service) OpenInEditor(ctx context.Context, project, name string, line int) error {
	_, path, err := s.locate(project, name)
	if err != nil {
		return err
	}
	cmd, err := editor.Command(func(name string) string { return s.host.Getenv(ctx, name) }, path.Abs, line)
	if err != nil {
		return err
	}
	cmd.Env = s.host.CommandEnvironment(ctx)
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }() // the editor is the user's, and outlives Kosmo
	return nil
}
