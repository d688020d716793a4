package guide

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"kosmo/backend/problem"
	"kosmo/backend/settings"
	"kosmo/backend/workspace"
	"kosmo/backend/workspace/disk"
	"kosmo/backend/workspace/text"
)

// UnreadableSkill is for a skill whose file has gone or broken since it was listed.
const UnreadableSkill problem.Code = "guide.unreadableSkill"

const (
	maxSkills     = 100
	maxEntries    = 1000 // looked at in one folder of skills
	maxSkillBytes = 256 << 10
)

// Skill is a folder with a SKILL.md, in the Agent Skills format.
type Skill struct {
	Name        string `json:"name"`        // lower case, without spaces
	Description string `json:"description"` // one line
	Path        string `json:"path"`        // of its SKILL.md: relative to the project, or absolute
	Folder      string `json:"folder"`      // absolute, with links resolved
	User        bool   `json:"user"`        // the user's own, not the project's
	Manual      bool   `json:"manual"`      // only the user may start it, so a model is not told of it

	file string
}

// Skills lists the project's skills and the user's, by name. The project's win a
// name, and a place among the first hundred. A skill that is broken is left out.
func Skills(w *workspace.Workspace, dirs settings.Dirs) []Skill {
	found := catalog{}
	found.addShared(w, w.Root(), false)
	if dirs.Config != "" {
		found.add(w, filepath.Join(dirs.Config, "skills"), true)
	}
	if home, err := os.UserHomeDir(); err == nil && !dirs.Isolated {
		found.addShared(w, home, true)
	}
	return slices.SortedFunc(maps.Values(found), func(a, b Skill) int { return cmp.Compare(a.Name, b.Name) })
}

// catalog is skills by name.
type catalog map[string]Skill

// addShared looks in the folders that other agents read too.
func (c catalog) addShared(w *workspace.Workspace, base string, user bool) {
	c.add(w, filepath.Join(base, ".agents", "skills"), user)
	c.add(w, filepath.Join(base, ".claude", "skills"), user)
}

func (c catalog) add(w *workspace.Workspace, dir string, user bool) {
	entries, _ := os.ReadDir(dir) // what cannot be listed holds no skill
	for _, entry := range entries[:min(len(entries), maxEntries)] {
		if len(c) == maxSkills {
			return
		}
		skill, ok := open(w, filepath.Join(dir, entry.Name()), user)
		if _, taken := c[skill.Name]; ok && !taken {
			c[skill.Name] = skill
		}
	}
}

// open describes the skill in dir. The user's links may lead anywhere but to a secret.
func open(w *workspace.Workspace, dir string, user bool) (Skill, bool) {
	allowed := func(name string) (workspace.Path, bool) {
		p, err := w.Resolve(name)
		return p, err == nil && !p.Secret && (user || !p.Outside && !p.Git)
	}
	folder, folderOK := allowed(dir)
	file, fileOK := allowed(filepath.Join(dir, "SKILL.md"))
	if !folderOK || !fileOK {
		return Skill{}, false
	}
	head, _, ok := read(file.Abs)
	name := cmp.Or(skillName(head.Name), skillName(filepath.Base(dir)))
	return Skill{
		Name: name, Description: head.Description, Manual: head.Manual,
		Path: file.Name, Folder: folder.Abs, User: user, file: file.Abs,
	}, ok && name != ""
}

// Load gives a skill's instructions as they are now, without the front matter.
// It works only on a Skill that Skills returned, and follows no link made since.
func (s Skill) Load() (string, error) {
	_, body, ok := read(s.file)
	if !ok {
		return "", UnreadableSkill.With("name", s.Name, "path", s.Path, "kilobytes", maxSkillBytes>>10)
	}
	return body, nil
}

func read(file string) (head frontMatter, body string, ok bool) {
	data, err := disk.Head(file, maxSkillBytes+1)
	if err != nil || len(data) > maxSkillBytes {
		return head, "", false
	}
	decoded, _, _ := text.Decode(data) // a binary file has no text, and so no front matter
	return parse(text.Plain(string(decoded)))
}
