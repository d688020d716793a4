package agent

import (
	"cmp"
	"context"

	"kosmo/backend/conversation"
	"kosmo/backend/tool"
	"kosmo/backend/undo"
	"kosmo/backend/workspace"
)

const filesKeptNote = "The user went back to this point and left the files as they were, so they may hold changes that you do not remember."

// recording is how a turn's changes reach its change set.
type recording struct {
	recorder *undo.Recorder // nil until the turn changes something, and with no history
	set      int
	previous <-chan struct{} // closes when the turn before has been recorded
}

// startRecording gives the turn's recorder, or nil. It waits for the turn before, whose changes must not count as this one's.
func (t *turn) startRecording() *undo.Recorder {
	if t.recorder == nil && t.host.Vault != nil {
		<-t.previous
		t.recorder = t.host.Vault.Recorder(t.id, t.workspace)
	}
	return t.recorder
}

// recorded carries out a call, and gives the event that keeps what an edit replaced.
func (t *turn) recorded(ctx context.Context, a admitted) (conversation.Result, []conversation.Body) {
	if !a.changes() || t.startRecording() == nil {
		return outcome(ctx, a), nil
	}
	if a.effect != tool.Writes {
		t.recorder.BeforeCommand(ctx)
		defer t.recorder.AfterCommand()
		return outcome(ctx, a), nil
	}
	t.recorder.BeforeWrite(*a.Path)
	result := outcome(ctx, a)
	if result.Change == nil {
		return result, nil
	}
	return result, []conversation.Body{conversation.Recorded{Set: t.set, Snapshot: t.recorder.AfterWrite(*result.Change)}}
}

// finishRecording finds what the turn's commands changed. It runs after the turn has ended, so that Stop does not wait for it.
func (t *turn) finishRecording() {
	<-t.previous
	if t.recorder == nil {
		return
	}
	if snapshot := t.recorder.Finish(context.Background()); !snapshot.Empty() {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.settle(conversation.Recorded{Set: t.set, Snapshot: snapshot})
	}
}

// Changes gives the project and the snapshots within a scope, once the last turn that has ended is recorded.
func (s *Session) Changes(ctx context.Context, scope conversation.Scope) (*workspace.Workspace, []conversation.Snapshot, error) {
	s.changed.Until(ctx, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		return s.turn != nil || s.unrecorded == 0
	})
	s.mu.Lock()
	project, snapshots := s.state.Project, s.state.Snapshots(scope)
	s.mu.Unlock()
	folder, err := s.host.Workspace(project)
	return folder, snapshots, cmp.Or(ctx.Err(), err)
}

// Undo takes back the selected changes within a scope, or nothing if one of them conflicts.
func (s *Session) Undo(ctx context.Context, scope conversation.Scope, selection undo.Selection) (taken conversation.Snapshot, err error) {
	err = s.atRest(ctx, func(folder *workspace.Workspace) error {
		taken, err = s.takeBack(folder, scope, selection)
		s.settle(undone(taken)...)
		return err
	})
	return taken, err
}

// Rewind goes back to one of the user's messages, and sends another in its place. The selection says which files go back too.
func (s *Session) Rewind(ctx context.Context, item int, selection undo.Selection, message conversation.Message, terms Terms) error {
	message, err := clean(message)
	if err != nil {
		return err
	}
	return s.atRest(ctx, func(folder *workspace.Workspace) error {
		if !s.state.CanRewind(item) {
			return CannotRewind
		}
		scope := conversation.Scope{FromItem: &item}
		taken, err := s.takeBack(folder, scope, selection)
		if err != nil {
			s.settle(undone(taken)...)
			return err
		}
		events := append([]conversation.Body{conversation.Rewound{Item: item}}, undone(taken)...)
		if taken.Empty() && len(s.state.Snapshots(scope)) > 0 {
			events = append(events, conversation.Notice{Text: filesKeptNote})
		}
		s.settle(events...)
		return s.start(terms, message)
	})
}

// atRest calls do under the lock, with no turn running and every earlier one recorded.
func (s *Session) atRest(ctx context.Context, do func(*workspace.Workspace) error) error {
	folder, _, err := s.Changes(ctx, conversation.Scope{})
	if err != nil {
		return err
	}
	return s.command(func() error {
		if s.turn != nil || s.unrecorded > 0 {
			return Busy
		}
		defer s.keepWatch()
		return do(folder)
	})
}

func (s *Session) takeBack(folder *workspace.Workspace, scope conversation.Scope, selection undo.Selection) (conversation.Snapshot, error) {
	snapshots := s.state.Snapshots(scope)
	if len(snapshots) == 0 || !selection.Edits && !selection.Commands {
		return conversation.Snapshot{}, nil
	}
	return s.host.Vault.Apply(s.state.ID, folder, snapshots, selection)
}

func undone(taken conversation.Snapshot) []conversation.Body {
	if taken.Empty() {
		return nil
	}
	return []conversation.Body{conversation.Undone{Snapshot: taken}}
}
