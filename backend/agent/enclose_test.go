package agent_test

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	. "kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/scripted"
	"kosmo/backend/settings"
)

func picture() []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewGray(image.Rect(0, 0, 8, 8)))
	return data.Bytes()
}

func (r *rig) attaches(name string, data []byte) Attachment {
	attached, err := r.host.Shelf.Add(r.Summary().ID, name, data)
	r.must(err)
	return attached
}

func (r *rig) putAtHome(name, content string) {
	r.must(os.MkdirAll(filepath.Dir(filepath.Join(r.home, name)), 0o700))
	r.must(os.WriteFile(filepath.Join(r.home, name), []byte(content), 0o600))
}

func TestAMentionedFileComesWithTheMessageAndCountsAsRead(t *testing.T) {
	r := newRig(t)
	r.put("src/a.go", "alpha\n")
	r.put("my notes.md", "beta\n")
	r.put("lib/listed.go", "gamma\n")
	r.put("example.com", "delta\n")
	r.put(".env", "TOKEN=finto-4821\n")
	r.turn(`Fix @src/a.go:1, (@"my notes.md") and @lib/. Not @.env, @nothing, @/etc/passwd or me@example.com`, calls(edit("src/a.go", "alpha", "omega")))
	has(t, r.heard(), "alpha", "beta", "listed.go", "mentioned .env, which is not attached")
	lacks(t, r.heard(), "gamma", "delta", "finto-4821", "root:")
	equal(t, r.file("src/a.go"), "omega\n")
	equal(t, strings.Count(r.heard(), "beta"), 1)
}

func TestTheUncommittedChangesCanBeReviewedInChat(t *testing.T) {
	r := newRig(t)
	r.must(r.SetMode(Chat))
	r.turn("Review @diff")
	has(t, r.heard(), "cannot be read")

	r.put("a.go", "before\n")
	r.commitAll()
	r.put("a.go", "after\n")
	r.put(".env", "TOKEN=finto-4821\n")
	r.turn("@a.go: review my @diff.")
	has(t, r.heard(), "-before", "+after")
	lacks(t, r.heard(), "finto-4821")
}

func TestKosmosNotesComeBeforeTheUsersWords(t *testing.T) {
	r := newRig(t)
	r.must(r.SetMode(Chat))
	r.turn("What is this?")
	equal(t, strings.HasSuffix(r.lastRequest().Last().Text, "</kosmo>\n\nWhat is this?"), true)
}

func TestALongAttachmentCanBeReadToItsEndUnasked(t *testing.T) {
	r := newRig(t, "context = 8000")
	r.will(stalls("Busy"))
	r.send("First")
	r.shown("Busy")
	r.must(r.Send("", false, r.terms, r.attaches("log.txt", []byte("START\n"+strings.Repeat("a line\n", 5000)+"FINE\n"))))
	r.restart()

	r.otherwise(summarises("ok", func(request scripted.Request) scripted.Reply {
		if path := regexp.MustCompile(`read whole at (\S+)\. `).FindStringSubmatch(request.Last().Text); path != nil {
			has(t, request.Last().Text, "START")
			return calls(scripted.Tool("read", "path", path[1], "offset", 5000))
		}
		return says("Done.")
	}))
	r.must(r.Resume(r.terms))
	r.ends(Done)
	has(t, r.heard(), "FINE")
}

func TestImagesReachAModelThatCanSeeAndAreNamedToOneThatCannot(t *testing.T) {
	for _, api := range settings.APIs() {
		t.Run(string(api), func(t *testing.T) {
			r := newRigOn(t, api, "images = true")
			images := func() (count int) {
				for _, message := range r.lastRequest().Messages {
					count += len(message.Images)
				}
				return count
			}
			r.put("logo.png", string(picture()))
			r.will(calls(read("logo.png")), says("Two squares."))
			r.must(r.Send("", false, r.terms, r.attaches("shot.png", picture())))
			r.ends(Done)
			equal(t, list(images(), len(r.Summary().Title)), list(2, len("shot.png")))

			r.configure(r.server.Config(model.OpenAIChat) + "context = 9000\nimages = false\n")
			r.turn("And now?")
			equal(t, images(), 0)
			has(t, r.heard(), "cannot see these images: shot.png")
		})
	}
}

func TestUserWideAndNestedInstructionsArriveOnceWhereTheyApply(t *testing.T) {
	r := newRig(t)
	r.putAtHome("AGENTS.md", "Be brief.")
	r.put("CLAUDE.md", "Use tabs.")
	r.put("api/AGENTS.md", "Version every route.")
	r.put("web/AGENTS.md", "No classes.")
	r.put("api/v1/a.go", "")
	r.turn("Look", calls(read("api/v1/a.go"), read("api/v1/a.go")), calls(write("api/b.go", "x")))
	has(t, r.lastRequest().System, "Be brief.", "Use tabs.")
	equal(t, strings.Count(r.heard(), "Version every route."), 1)
	lacks(t, r.heard(), "No classes.")
}

func TestASkillIsListedAndLoadedOnDemand(t *testing.T) {
	r := newRig(t)
	r.put(".agents/skills/release/SKILL.md", "---\nname: release\ndescription: Cut a release\n---\nTag it first.\n")
	r.putAtHome("skills/review/SKILL.md", "---\nname: review\ndescription: Review code\n---\nRead the tests.\n")
	r.turn("Hi")
	has(t, r.heard(), "Cut a release", "Review code")
	lacks(t, r.heard(), "Tag it first.", "Read the tests.")

	r.turn("/release 1.0", calls(read(filepath.Join(r.home, "skills/review/SKILL.md"))))
	has(t, r.heard(), "Tag it first.", "Read the tests.")

	r.will(calls(read(filepath.Join(r.home, "config.toml")), write(filepath.Join(r.home, "skills/review/x"), "x")), says("Done."))
	r.send("More")
	r.choose(r.asks(AskAccess), Deny)
	r.choose(r.asks(AskAccess), Deny)
	r.ends(Done)
}
