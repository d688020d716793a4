package guide

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"kosmo/backend/settings"
	"kosmo/backend/workspace"
)

func skillFile(description string) string {
	return "---\ndescription: " + description + "\n---\n\nDo " + description + ".\n"
}

func listed(w *workspace.Workspace, dirs settings.Dirs) string {
	var got []string
	for _, s := range Skills(w, dirs) {
		got = append(got, s.Name+"="+s.Description)
	}
	return strings.Join(got, " ")
}

func setHome(t testing.TB, dir string) {
	t.Setenv("HOME", dir)
	t.Setenv("USERPROFILE", dir)
}

var frontMatters = map[string]string{
	"---\nname: pdf\ndescription: Fill forms.\nmetadata:\n  name: inner\n  version: 1\n---\nBody": "pdf=Fill forms.",
	"\uFEFF\r\n--- \r\nname: PDF Tools\r\ndescription: \"Say \\\"sì\\\"\"\r\n---":                 `pdf-tools=Say "sì"`,
	"---\ndescription: >-\n  Use when: asked,\n\n  or not.\nname: 'a' # short\n---\n":             "a=Use when: asked, or not.",
	"---\ndescription: |\n  One\n  ---\n  name: two\n---\n":                                       "folder=One --- name: two",
	"---\ndescription: Use when: asked\n  or told\nargument-hint: [a] [b]\n---\n":                 "folder=Use when: asked or told",
	"---\ndescription: [Beta] `pdf` tools\nname: 2048\n---\n":                                     "2048=[Beta] `pdf` tools",
	"---\nname: ../<b>\ndescription:Attivit\xe0\n---\n":                                           "folder=Attività",
	"---\ndescription: " + strings.Repeat("è", 2000) + "\n---\n":                                  "folder=" + strings.Repeat("è", 1023) + "…",
	"---\nname: a\n---\nBody":    "",
	"---\ndescription: unclosed": "",
	"# No front matter":          "",
	"\x00\x00\x01":               "",
}

func TestFrontMatterAsPeopleWriteIt(t *testing.T) {
	for content, want := range frontMatters {
		if got := listed(tree(t, map[string]string{".agents/skills/folder/SKILL.md": content}), settings.Dirs{Isolated: true}); got != want {
			t.Errorf("%.80q: got %q, want %q", content, got, want)
		}
	}
}

func TestWhereSkillsComeFrom(t *testing.T) {
	home := tree(t, map[string]string{
		"config/skills/a/SKILL.md": skillFile("config"), "config/skills/c/SKILL.md": skillFile("config"),
		".agents/skills/c/SKILL.md": skillFile("home"), ".agents/skills/d/SKILL.md": skillFile("home"),
		".claude/skills/e": "-> ../../dotfiles/e", "dotfiles/e/SKILL.md": skillFile("linked"),
		".claude/skills/secret/SKILL.md": "-> ../../../.env", ".env": skillFile("secret"),
	}).Root()
	setHome(t, home)
	w := tree(t, map[string]string{
		".agents/skills/a/SKILL.md": skillFile("agents"), ".claude/skills/a/SKILL.md": skillFile("claude"),
		".claude/skills/b": "-> ../../docs/b", "docs/b/SKILL.md": "---\ndescription: near\ndisable-model-invocation: True\n---",
		".agents/skills/c/SKILL.md": "broken", ".agents/skills/README.md": "", ".agents/skills/loop": "-> loop",
		".agents/skills/huge/SKILL.md":   skillFile("huge") + strings.Repeat("a", maxSkillBytes),
		".agents/skills/far":             "-> " + home + "/dotfiles/e",
		".agents/skills/file/SKILL.md":   "-> " + home + "/dotfiles/e/SKILL.md",
		".agents/skills/secret/SKILL.md": "-> ../../../.env", ".env": skillFile("secret"),
		".agents/skills/git": "-> ../../.git", ".git/SKILL.md": skillFile("git"),
	})
	dirs := settings.Dirs{Config: filepath.Join(home, "config")}
	if got := listed(w, dirs); got != "a=agents b=near c=config d=home e=linked" {
		t.Fatalf("got %s", got)
	}
	skills := Skills(w, dirs)
	b, e := skills[1], skills[4]
	if b.User || !b.Manual || b.Path != "docs/b/SKILL.md" || b.Folder != filepath.Join(w.Root(), "docs", "b") {
		t.Errorf("got %+v", b)
	}
	if !e.User || e.Manual || e.Folder != filepath.Join(home, "dotfiles", "e") || e.Path != filepath.ToSlash(e.Folder)+"/SKILL.md" {
		t.Errorf("got %+v", e)
	}
	dirs.Isolated = true
	if got := listed(w, dirs); got != "a=agents b=near c=config" {
		t.Errorf("isolated, got %s", got)
	}
}

func TestSkillsAreBoundedAndTheProjectsComeFirst(t *testing.T) {
	files := map[string]string{"config/skills/a/SKILL.md": skillFile("user")}
	for i := range maxSkills + 1 {
		files[fmt.Sprintf(".agents/skills/s%d/SKILL.md", i)] = skillFile("project")
	}
	w := tree(t, files)
	skills := Skills(w, settings.Dirs{Config: filepath.Join(w.Root(), "config"), Isolated: true})
	if len(skills) != maxSkills || slices.ContainsFunc(skills, func(s Skill) bool { return s.User }) {
		t.Errorf("got %d, from %+v", len(skills), skills[0])
	}
}

func TestLoadReadsTheListedFileAsItIsNow(t *testing.T) {
	w := tree(t, map[string]string{".agents/skills/a/SKILL.md": skillFile("this"), ".env": skillFile("secret")})
	skill := Skills(w, settings.Dirs{Isolated: true})[0]
	file := filepath.Join(skill.Folder, "SKILL.md")
	must(t, os.WriteFile(file, []byte(skillFile("that")+"---\nMore"), 0o644))
	if body, err := skill.Load(); body != "Do that.\n---\nMore" || err != nil {
		t.Errorf("got %q, %v", body, err)
	}
	if body, err := (Skill{Path: file, Folder: skill.Folder}).Load(); !errors.Is(err, UnreadableSkill) {
		t.Errorf("a made-up skill gave %q, %v", body, err)
	}
	must(t, errors.Join(os.Remove(file), os.Symlink("../../../.env", file)))
	if body, err := skill.Load(); !errors.Is(err, UnreadableSkill) {
		t.Errorf("a new link gave %q, %v", body, err)
	}
}

func FuzzParse(f *testing.F) {
	for content := range frontMatters {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		head, body, ok := parse(content)
		if ok && (!strings.Contains(content, body) || strings.Contains(head.Description, "\n") ||
			utf8.RuneCountInString(head.Description) > maxDescription || strings.ContainsAny(skillName(head.Name), " /\n")) {
			t.Errorf("got %+v, %q", head, body)
		}
	})
}

func BenchmarkNoSkills(b *testing.B) {
	w, dirs := tree(b, nil), settings.Dirs{Config: b.TempDir()}
	setHome(b, b.TempDir())
	for b.Loop() {
		Skills(w, dirs)
	}
}
