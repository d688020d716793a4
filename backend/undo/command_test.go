package undo

import (
	"context"
	"strings"
	"sync"
	"testing"

	"kosmo/backend/conversation"
)

func TestASaveWhileNoCommandRanIsNotACommands(t *testing.T) {
	eitherWay(t, files{"a": "0", "before": "0", "between": "0", "after": "0"}, func(_ *testing.T, r *rig) {
		r.run("true")
		r.finish()
		r.save("before", "mine")
		r.run("printf 1 >a")
		r.save("between", "mine")
		r.save("new/between", "mine")
		r.run("printf 1 >b")
		r.save("after", "mine")
		r.finish()
		r.wantPreview("command:a command:b")
		r.undo(both)
		r.wantFiles(files{"a": "0", "b": "", "before": "mine", "between": "mine", "new/between": "mine", "after": "mine"})
	})
}

func TestASaveBetweenCommandsSurvivesTheNextOnesUndo(t *testing.T) {
	r := newRig(t, files{"a": "0", "deleted": "0", "later": "0"})
	r.run("printf 1 >later")
	r.save("a", "mine")
	r.save("new/b", "mine")
	r.save("later", "mine")
	r.sh("rm deleted")
	r.run("printf , >>a; rm new/b")
	r.finish()
	r.wantPreview("command:a command:new/b since:later")
	r.undo(Selection{Commands: true, Only: []string{"a", "new/b"}})
	r.wantFiles(files{"a": "mine", "new/b": "mine", "later": "mine", "deleted": ""})
}

func TestAnotherConversationsEditIsNotACommands(t *testing.T) {
	eitherWay(t, files{"a": "0"}, func(_ *testing.T, r *rig) {
		r.during(func() {
			r.other().edit("a", "theirs")
			r.put("b", "1")
		})
		r.finish()
		r.wantPreview("command:b")
	})
}

func TestConversationsShareAProject(t *testing.T) {
	r := newRig(t, files{"c1": "0", "c2": "0"})
	var turns sync.WaitGroup
	rigs := []*rig{r, r.other()}
	for _, r := range rigs {
		turns.Go(func() {
			for _, content := range []string{"1", "2", "3"} {
				r.during(func() {})
				r.edit(r.id, content)
				r.finish()
			}
		})
	}
	turns.Wait()
	for _, r := range rigs {
		r.undo(Selection{Edits: true, Commands: true, Only: []string{r.id}})
	}
	r.wantFiles(files{"c1": "0", "c2": "0"})
}

func TestWhatIsNotCoveredIsNamed(t *testing.T) {
	start := files{
		".gitignore": "*.log\nbuild/\n", "x.log": "0", "build/deep/out": "0", "build/other": "0",
		".env": "TOKEN=finto-4821", "big": strings.Repeat("x", 101), "a": "0",
	}
	for script, preview := range map[string]string{
		"cat x.log big .env":                     "",
		"printf 1 >x.log; printf 1 >y.log":       "ignored:x.log ignored:y.log",
		"printf 1 >build/deep/out":               "ignored:build/deep/out",
		"rm build/deep/out":                      "ignored:build/deep/",
		"rm -r build":                            "ignored:build/",
		"cd build; touch 1 2 3 4 5 6 7 8 9":      "ignored:build/",
		"rm .gitignore":                          "command:.gitignore",
		"echo a >>.gitignore; printf 1 >a":       "command:.gitignore command:a",
		"printf 1 >>.env; cp .env .env.local":    "secret:.env secret:.env.local",
		"rm big":                                 "large:big",
		"cp big a":                               "large:a",
		"rm a; mkfifo a":                         "failed:a",
		"mkdir empty":                            "folder:empty/",
		"echo '-----BEGIN PRIVATE KEY-----' >id": "secret:id",
	} {
		t.Run(script, func(t *testing.T) {
			eitherWay(t, start, func(t *testing.T, r *rig) {
				r.vault.fileBytes = 100
				r.apart()
				r.run(script)
				r.finish()
				r.wantPreview(preview)
				if r.vaultHolds("finto-4821") || r.vaultHolds("PRIVATE KEY") {
					t.Error("a secret was copied")
				}
			})
		})
	}
}

func TestNoKeyIsCopied(t *testing.T) {
	r := newRig(t, files{".env": "A=finto-1", "config.yml": "key: finto-key-2", "a": "0"})
	r.vault.Keys = func() []string { return []string{"", "0", "finto-key-2"} }
	r.edit(".env", "A=finto-3")
	r.edit("a", "1")
	r.run("cp config.yml copy.yml")
	r.edit("config.yml", "key:")
	r.finish()
	r.wantPreview("edit:a secret:.env secret:config.yml secret:copy.yml")
	if r.vaultHolds("finto") {
		t.Error("a key was copied")
	}
}

func TestAHomeFolderKeepsItsProfilesAndKosmosData(t *testing.T) {
	r := newRig(t, files{".config/browser/cookies": "finto", ".history": "finto", "kosmo/store/log": "finto", "notes/.plan": "0"})
	t.Setenv("HOME", r.w.Root())
	r.vault = NewVault(r.path("kosmo/undo"))
	r.apart()
	r.run("printf 1 >notes/.plan; printf 1 >>.config/browser/cookies; printf 1 >>kosmo/store/log")
	r.finish()
	r.wantPreview("command:notes/.plan secret:.config/browser/cookies")
	if r.vaultHolds("finto") {
		t.Error("a profile was copied")
	}
}

func TestAHugeProjectIsCoveredInPart(t *testing.T) {
	start := files{"small": "0", "long": strings.Repeat("x", 50), "d/a": "0", "d/b": "0", ".gitignore": "i/", "i/1": "0", "i/2": "0", "i/3": "0"}
	for name, c := range map[string]struct {
		limit   func(*limits)
		preview string
	}{
		"bytes":   {func(l *limits) { l.copyBytes = 20 }, "command:d/a command:small limit:long"},
		"entries": {func(l *limits) { l.entries = 3 }, "command:long command:small limit:d/a"},
		"time":    {func(l *limits) { l.starting = 0 }, "failed:./"},
		"disk":    {func(l *limits) { l.reserve = 1 << 62 }, "limit:d/a limit:long limit:small"},
		"probes":  {func(l *limits) { l.probed = 2 }, "command:d/a command:long command:small unchecked:i/"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, start)
			c.limit(&r.vault.limits)
			r.apart()
			r.run("printf 1 | tee small long d/a")
			r.finish()
			r.wantPreview(c.preview)
		})
	}
}

func TestAStoppedTurnDoesNotWaitForTheMirror(t *testing.T) {
	r := newRig(t, files{"a": "0"})
	m := r.vault.borrow(r.w)
	m.updating <- struct{}{}
	ctx, stop := context.WithCancel(t.Context())
	stop()
	r.turn().BeforeCommand(ctx)
	r.finish()
	if got := r.log[0].Uncovered; len(got) != 1 || got[0].Reason != conversation.GapFailed {
		t.Errorf("got %+v", got)
	}
}

func TestADeletedProjectComesBack(t *testing.T) {
	eitherWay(t, files{"d/a": "0"}, func(_ *testing.T, r *rig) {
		r.run("rm -r ../project")
		r.finish()
		r.undo(commands)
		r.wantFiles(files{"d/a": "0"})
	})
}

func TestAMovedFolderGoesByWhoMovedIt(t *testing.T) {
	r := newRig(t, files{"mine/deep/a": "0", "d/b": "0"})
	r.run("true")
	r.apart()
	r.sh("mv mine moved")
	r.edit("d/b", "1")
	r.run("mv d e")
	r.finish()
	r.wantPreview("edit:d/b command:d/b command:e/b byCommand:d/b")
	r.undo(both)
	r.wantFiles(files{"moved/deep/a": "0", "mine/deep/a": "", "d/b": "0", "e/b": ""})
}
