package agent

import (
	"path/filepath"
	"slices"

	"kosmo/backend/conversation"
	"kosmo/backend/tool"
	"kosmo/backend/workspace"
)

// checkPath is the gate's part for a path.
func (t *turn) checkPath(path *workspace.Path, effect tool.Effect, given consents) *conversation.Question {
	if path == nil {
		return nil
	}
	access := conversation.Access{Path: path.Name, Write: effect == tool.Writes}
	switch {
	case path.Secret:
		access.Reason = conversation.SecretFile
	case path.Outside && (access.Write || !t.offered(path)):
		access.Reason = conversation.OutsideProject
	case t.isKosmos(path) && (access.Write || !t.offered(path)):
		access.Reason = conversation.KosmosOwn
	case path.Git && access.Write:
		access.Reason = conversation.GitInternals
	}
	if access.Reason == "" || slices.Contains(given.accesses, access) {
		return nil
	}
	return &conversation.Question{
		Kind: conversation.AskAccess, Access: &access, Choices: []conversation.Choice{conversation.Once, conversation.Deny},
	}
}

// offered reports whether a path is in a folder that the user has put before the model: their own skills, or this conversation's attachments.
func (t *turn) offered(path *workspace.Path) bool {
	folders := []string{t.host.Shelf.Folder(t.id)}
	for _, skill := range t.skills {
		if skill.User {
			folders = append(folders, skill.Folder)
		}
	}
	return slices.ContainsFunc(folders, func(folder string) bool {
		resolved, err := t.workspace.Resolve(folder)
		return err == nil && folder != "" && within(resolved.Abs, path.Abs)
	})
}

// findOwnFiles notes where Kosmo's config and data lie within the project, as they do in a home folder.
// A change there could start a program or send a key elsewhere.
func (t *turn) findOwnFiles() {
	for _, place := range []string{t.host.Dirs.Config, t.host.Dirs.Data, t.host.Dirs.ConfigFile()} {
		if path, err := t.workspace.Resolve(place); err == nil && !path.Outside && path.Abs != t.workspace.Root() {
			t.ownFiles = append(t.ownFiles, path.Abs)
		}
	}
}

func (t *turn) isKosmos(path *workspace.Path) bool {
	return slices.ContainsFunc(t.ownFiles, func(own string) bool { return within(own, path.Abs) })
}

func within(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return err == nil && filepath.IsLocal(relative)
}
