package service

import (
	"context"

	"kosmo/backend/agent"
	"kosmo/backend/conversation"
	"kosmo/backend/git"
	"kosmo/backend/undo"
	"kosmo/backend/workspace"
)

// Changes is what a conversation has done to the project's files.
type Changes struct {
	Sets  []conversation.ChangeSet `json:"sets"`  // every turn and undo that changed anything, in order
	Files []undo.Changed           `json:"files"` // the net change within the scope asked for
}

func onChanges[T any](ctx context.Context, s *Service, id string, scope conversation.Scope, look func(*workspace.Workspace, []conversation.Snapshot) T) (value T, err error) {
	err = s.on(id, func(session *agent.Session) error {
		folder, snapshots, err := session.Changes(ctx, scope)
		if err == nil {
			value = look(folder, snapshots)
		}
		return err
	})
	return value, err
}

// Changes lists the files that a conversation changed within a scope.
func (s *Service) Changes(ctx context.Context, id string, scope conversation.Scope) (Changes, error) {
	files, err := onChanges(ctx, s, id, scope, s.host.Vault.Changes)
	if err != nil {
		return Changes{}, err
	}
	sets, err := read(s, id, func(state *conversation.State) []conversation.ChangeSet {
		return state.ChangeSets(conversation.Scope{})
	})
	return Changes{sets, append([]undo.Changed{}, files...)}, err
}

// ChangeDiff gives one file's net change within a scope.
func (s *Service) ChangeDiff(ctx context.Context, id string, scope conversation.Scope, path string) (conversation.Diff, error) {
	return onChanges(ctx, s, id, scope, func(folder *workspace.Workspace, snapshots []conversation.Snapshot) conversation.Diff {
		return s.host.Vault.Diff(folder, snapshots, path)
	})
}

// PreviewUndo says what an undo within a scope would take back, what conflicts, and what it cannot cover.
func (s *Service) PreviewUndo(ctx context.Context, id string, scope conversation.Scope) (undo.Preview, error) {
	return onChanges(ctx, s, id, scope, s.host.Vault.Preview)
}

// LatestTurn is the scope of a conversation's last turn.
func (s *Service) LatestTurn(_ context.Context, id string) (conversation.Scope, error) {
	return read(s, id, func(state *conversation.State) conversation.Scope { return conversation.Scope{Set: state.LatestTurn()} })
}

// Undo takes back the selected changes within a scope, or nothing if one of them conflicts.
func (s *Service) Undo(ctx context.Context, id string, scope conversation.Scope, selection undo.Selection) (taken conversation.Snapshot, err error) {
	err = s.on(id, func(session *agent.Session) error {
		taken, err = session.Undo(ctx, scope, selection)
		return err
	})
	return taken, err
}

// Rewind goes back to the user's message in a row, and sends another in its place. The
// selection says which of the changes from that row on are taken back; an empty one leaves the files.
func (s *Service) Rewind(ctx context.Context, id string, item int, selection undo.Selection, text string, attachments []conversation.Attachment) error {
	return s.on(id, func(session *agent.Session) error {
		return session.Rewind(ctx, item, selection, conversation.Message{Text: text, Attachments: attachments}, agent.Terms{})
	})
}

// Uncommitted lists what git has not committed in a project.
func (s *Service) Uncommitted(ctx context.Context, project string) ([]git.File, error) {
	folder, err := s.workspace(project)
	if err != nil {
		return nil, err
	}
	files, err := git.Uncommitted(ctx, folder)
	return append([]git.File{}, files...), err
}

// UncommittedDiff gives one file's uncommitted change.
func (s *Service) UncommittedDiff(ctx context.Context, project, path string) (conversation.Diff, error) {
	folder, err := s.workspace(project)
	if err != nil {
		return conversation.Diff{}, err
	}
	return git.Diff(ctx, folder, path)
}
