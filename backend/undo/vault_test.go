package undo

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func (r *rig) packs(area string) []string {
	r.vault.chores.Wait()
	found, err := filepath.Glob(filepath.Join(r.vault.dir, area, "*", "*.pack"))
	r.check(err)
	return found
}

func (r *rig) damage(area, text string) {
	for _, path := range r.packs(area) {
		data, err := os.ReadFile(path)
		r.check(err)
		r.check(os.WriteFile(path, []byte(strings.ReplaceAll(string(data), text, strings.ToUpper(text))), 0o600))
	}
}

func TestTheVaultIsPrivateAndKeepsAContentOnce(t *testing.T) {
	r := newRig(t, files{"a": "the same", "b": "the same"})
	r.run("rm a b")
	r.finish()
	r.vault.Close()
	copies := 0
	for name, content := range r.picture(r.vault.dir) {
		copies += strings.Count(content, "the same")
		if !strings.HasPrefix(content[1:], "rwx------") && !strings.HasPrefix(content, "-rw-------") {
			t.Errorf("%s is %.10s", name, content)
		}
	}
	if copies != 2 {
		t.Errorf("%d copies, want the mirror's and the shelf's", copies)
	}
}

func TestForgetLeavesWhatOthersNeed(t *testing.T) {
	r := newRig(t, files{"a": "shared", "b": "shared", "c": "only mine"})
	other := r.other()
	r.run("rm a c")
	r.finish()
	other.run("rm b")
	r.vault.Forget(r.id)
	other.finish()
	if r.vaultHolds("only mine") {
		t.Error("the content stayed")
	}
	r.wantPreview("evicted:a evicted:c")
	other.undo(commands)
	r.wantFiles(files{"b": "shared"})
}

func TestTheOldestGoesWhenTheVaultIsFullOrOld(t *testing.T) {
	for name, limit := range map[string]func(*limits){
		"quota": func(l *limits) { l.quota = 1500 },
		"age":   func(l *limits) { l.age = time.Hour },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, files{"a": strings.Repeat("a", 1000), "b": strings.Repeat("b", 1000)})
			r.edit("a", "1")
			for _, path := range append(r.packs(shelvesDir), filepath.Join(r.vault.dir, tidyMark)) {
				r.check(os.Chtimes(path, time.Time{}, time.Now().Add(-2*time.Hour)))
			}
			limit(&r.vault.limits)
			other := r.other()
			other.edit("b", "1")
			r.vault.Close()
			r.wantPreview("evicted:a")
			other.wantPreview("edit:b")
			r.undo(edits)
			if got := r.vault.Changes(r.w, r.log); r.content("a") != "1" || !got[0].Evicted {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestAVaultThatCannotBeWrittenFailsNoTurn(t *testing.T) {
	r := newRig(t, files{"a": "0", "b": "0", "../data": "in the way"})
	r.edit("a", "1")
	r.edit("new", "1")
	r.apart()
	r.run("printf 1 >b")
	r.finish()
	r.wantPreview("edit:new failed:a limit:b")
	if err := r.apply(edits); !errors.Is(err, Unsaved) {
		t.Error(err)
	}
	r.wantFiles(files{"new": "1"})
}

func TestADamagedCopyIsNeverRestored(t *testing.T) {
	r := newRig(t, files{"a": "0", "b": "original"})
	r.edit("a", "1")
	r.edit("b", "1")
	r.damage(shelvesDir, "original")
	if err := r.apply(edits); !errors.Is(err, Damaged) {
		t.Error(err)
	}
	r.wantFiles(files{"a": "1", "b": "1"})
	r.wantPreview("edit:a evicted:b")
}

func TestADamagedMirrorIsMadeAgain(t *testing.T) {
	r := newRig(t, files{"a": "original a", "b": "original b"})
	r.run("true")
	r.finish()
	r.damage(mirrorsDir, "original")
	r.run("rm a")
	r.finish()
	r.run("rm b")
	r.finish()
	r.wantPreview("command:b failed:a")
}

func TestAWarmMirrorIsNotWrittenAgain(t *testing.T) {
	r := newRig(t, files{"a": "0", "d/b": "0"})
	r.age()
	r.run("true")
	r.finish()
	path := filepath.Join(r.vault.dir, mirrorsDir, key(r.w.Root()), treeFile)
	first, err := os.Stat(path)
	r.check(err)
	r.restart()
	r.run("rm -r d")
	r.finish()
	if second, err := os.Stat(path); err != nil || !os.SameFile(first, second) {
		t.Errorf("the tree was stored again (%v)", err)
	}
	r.wantPreview("command:d/b")
}
