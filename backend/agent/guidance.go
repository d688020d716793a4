package agent

import (
	"fmt"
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
