package agent

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/guide"
	"kosmo/backend/prompt"
	"kosmo/backend/workspace"
)

// loadGuidance reads what the user and the project have written for the model.
func (t *turn) loadGuidance() error {
	user, err := guide.User(t.host.Dirs.Config)
	if err != nil {
		return err
	}
	name, project, err := t.workspace.Instructions()
	if err != nil {
		return err
	}
	t.skills = guide.Skills(t.workspace, t.host.Dirs)
	var skills []string
	for _, skill := range t.skills {
		if t.target.Model.Tools && !skill.Manual {
			skills = append(skills, fmt.Sprintf("- %s (%s): %s", skill.Name, skill.Path, skill.Description))
		}
	}
	t.instructions = prompt.NewInstructions(
		prompt.Section{Heading: "Follow the user's own instructions, for every project:", Text: user},
		prompt.Section{Heading: "Follow the project's instructions, from " + name + ":", Text: project},
		prompt.Section{Heading: "When a task fits one of these skills, read its file first and follow it:", Text: strings.Join(skills, "\n")})
	return nil
}

// guidance gives the instructions of the folders that a path lies in.
func (t *turn) guidance(path *workspace.Path) (found []conversation.Guided) {
	if path == nil || path.Outside {
		return nil
	}
	for _, nested := range guide.Nested(t.workspace, path.Name) {
		instructions := prompt.NewInstructions(prompt.Section{Heading: "In its folder, follow " + nested.Name + ":", Text: nested.Text})
		if instructions.Text != "" {
			found = append(found, conversation.Guided{Name: nested.Name, Note: instructions.Text})
		}
	}
	return found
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
