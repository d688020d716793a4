package undo

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func TestOnlyKosmosEditIsTakenBack(t *testing.T) {
	r := newRig(t, files{"a.go": "uno"})
	r.edit("a.go", "due")
	r.finish()
	r.save("dati.csv", "1,2")
	r.wantPreview("edit:a.go")
	r.undo(both)
	r.wantFiles(files{"a.go": "uno", "dati.csv": "1,2"})
	r.wantPreview("")
	r.redo()
	r.wantFiles(files{"a.go": "due", "dati.csv": "1,2"})
	r.wantPreview("edit:a.go")
}

func TestAConflictChangesNothingUntilItIsOverridden(t *testing.T) {
	for name, c := range map[string]struct {
		then    func(r *rig)
		preview string
	}{
		"saved since":   {func(r *rig) { r.save("a", "mine") }, "edit:b since:a"},
		"deleted since": {func(r *rig) { r.sh("rm a") }, "edit:b since:a"},
		"mode since":    {func(r *rig) { r.sh("chmod +x a") }, "edit:b since:a"},
		"now a link":    {func(r *rig) { r.sh("rm a; ln -s b a") }, "edit:b since:a"},
		"saved between": {func(r *rig) { r.save("a", "mine"); r.edit("a", "mine, 2") }, "edit:b between:a"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, files{"a": "0", "b": "0"})
			start := r.project()
			r.edit("b", "1")
			r.edit("a", "1")
			c.then(r)
			end := r.project()
			r.wantPreview(c.preview)
			clash := r.vault.Preview(r.w, r.log).Conflicts[0]
			for _, sel := range []Selection{edits, both, {Edits: true, Overwrite: files{"a": "not what is there"}}} {
				if err := r.apply(sel); !errors.Is(err, Conflict) || !clash.Stops(sel) {
					t.Fatalf("%+v gave %v", sel, err)
				}
				r.wantProject(end)
			}
			r.undo(Selection{Edits: true, Overwrite: files{"a": clash.Hash}})
			r.wantProject(start)
			r.wantPreview("")
			r.redo()
			r.wantProject(end)
			r.wantPreview(c.preview)

			r.undo(Selection{Edits: true, Only: []string{"b"}})
			r.wantFiles(files{"b": "0"})
		})
	}
}

func TestAFileThatIsAlreadyBackNeedsNothing(t *testing.T) {
	r := newRig(t, files{"a": "0"})
	r.edit("a", "1")
	r.edit("new", "1")
	r.sh("printf 0 >a; rm new")
	r.wantPreview("")
	r.edit("a", "2")
	r.wantPreview("edit:a")
}

func TestEditsAndCommandsChain(t *testing.T) {
	t.Run("command, then edit", func(t *testing.T) {
		eitherWay(t, files{"a": "0"}, func(t *testing.T, r *rig) {
			r.run("printf 1 >a")
			r.edit("a", "2")
			r.finish()
			r.wantPreview("edit:a command:a byEdit:a")
			if err := r.apply(commands); !errors.Is(err, Conflict) {
				t.Fatal(err)
			}
			r.undo(edits)
			r.wantFiles(files{"a": "1"})
			r.wantPreview("command:a")
			r.undo(commands)
			r.wantFiles(files{"a": "0"})
		})
	})
	t.Run("edit, then command", func(t *testing.T) {
		eitherWay(t, files{"a": "0"}, func(t *testing.T, r *rig) {
			r.run("true")
			r.edit("a", "1")
			r.run("printf 2 >a")
			r.finish()
			r.wantPreview("edit:a command:a byCommand:a")
			if clash := r.vault.Preview(r.w, r.log).Conflicts[0]; clash.Stops(both) || clash.Stops(commands) || !clash.Stops(edits) {
				t.Errorf("got %+v", clash)
			}
			r.undo(both)
			r.wantFiles(files{"a": "0"})
		})
	})
}

func TestEverythingComesBackExactly(t *testing.T) {
	const setUp = `mkdir -p src/deep empty private locked; printf 'a\r\n\0\377' >src/deep/bin; printf x >src/run; : >blank
		chmod 4751 src/run; printf s >private/s; chmod 700 private; printf r >locked/r; chmod 444 locked/r
		ln -s src/run link; ln -s nowhere broken; printf é >'l’attività 2.md'`
	for _, script := range []string{
		"rm -rf src empty private locked blank link broken l*",
		"chmod 600 src/run; chmod 755 private; chmod 644 locked/r; printf w >locked/r",
		"mv src lib; mv link link2",
		"mkdir -p a/b/c d; printf n >a/b/c/n; ln -s a e",
		"rm blank; mkdir -p blank/x; printf n >blank/x/n",
		"rm -r src; printf n >src",
		"rm -r src; ln -s private src",
		"rm link; printf n >link; ln -sf elsewhere broken; rm blank; ln -s link blank",
		"cp -p src/run ../was; printf y >src/run; touch -r ../was src/run",
	} {
		t.Run(script, func(t *testing.T) {
			eitherWay(t, nil, func(_ *testing.T, r *rig) {
				r.sh(setUp)
				start := r.project()
				r.run(script)
				r.finish()
				end := r.project()
				r.restart()
				r.undo(edits)
				r.wantProject(end)
				r.undo(commands)
				r.wantProject(start)
				r.redo()
				r.wantProject(end)
				r.redo()
				r.wantProject(start)
				r.wantPreview("")
			})
		})
	}
}

func TestFoldersMadeForAFileGoIfEmpty(t *testing.T) {
	r := newRig(t, nil)
	r.sh("mkdir was")
	r.edit("was/a/b/new", "1")
	r.edit("kept/new", "1")
	r.save("kept/mine", "m")
	r.undo(edits)
	if got := r.project(); len(got) != 4 || got["/was"] == "" || got["/kept/mine"] == "" {
		t.Errorf("got %q", got)
	}
}

func TestNothingIsRestoredThroughOrOverWhatTheUserPutThere(t *testing.T) {
	for _, script := range []string{"mkdir ../out; rmdir d; ln -s ../out d", "rmdir d; printf m >d", "mkdir d/a; printf m >d/a/mine"} {
		r := newRig(t, files{"d/a": "0"})
		r.run("rm d/a")
		r.finish()
		r.sh(script)
		end := r.project()
		r.wantPreview("blocked:d/a")
		if err := r.apply(Selection{Commands: true, Overwrite: files{"d/a": ""}}); !errors.Is(err, Conflict) {
			t.Errorf("%s: %v", script, err)
		}
		r.wantProject(end)
	}
}

func TestAnEditOutsideTheProjectIsTakenBack(t *testing.T) {
	r := newRig(t, files{"../notes": "0"})
	r.run("true")
	r.edit("../notes", "1")
	r.edit("../made/new", "1")
	r.run("true")
	r.finish()
	r.undo(edits)
	r.wantFiles(files{"../notes": "0"})
	if _, err := os.Stat(r.path("../made")); err == nil {
		t.Error("the folder stayed")
	}
}

func TestEveryGitIsUntouchedAcrossACrash(t *testing.T) {
	r := newRig(t, files{"a": "0", "nested/b": "0"})
	r.sh("git init -q . && git add a && git -C nested init -q && git -C nested add b")
	gits := func() []files { return []files{r.picture(r.path(".git")), r.picture(r.path("nested/.git"))} }
	start := gits()
	r.run("printf 1 >nested/b")
	r.edit("a", "1")
	r.turn().BeforeCommand(t.Context())
	data, err := json.Marshal(r.log)
	r.check(err)
	r.restart()
	r.log = nil
	r.check(json.Unmarshal(data, &r.log))
	r.undo(both)
	r.wantFiles(files{"a": "0", "nested/b": "0"})
	if !reflect.DeepEqual(gits(), start) || r.vaultHolds("repositoryformatversion") {
		t.Error("a .git was changed or copied")
	}

	r.run("rm -rf nested; git -c user.name=T -c user.email=t@example.com commit -qm first")
	r.finish()
	r.wantPreview("command:nested/b git:.git/ git:nested/.git/")
}

func TestAnUndoThatStopsMidwaySaysWhatItDid(t *testing.T) {
	r := newRig(t, files{"a": "0"})
	r.edit("a", "1")
	r.edit("z", "1")
	// No system takes a name this long.
	long := r.log[0].Changes[0]
	long.Path, long.After, long.AfterMode = "missing/"+strings.Repeat("n", 300), "", 0
	r.log[0].Changes = append(r.log[0].Changes, long)
	if err := r.apply(edits); !errors.Is(err, Unfinished) {
		t.Fatal(err)
	}
	r.wantFiles(files{"a": "0", "z": ""})
	r.redo()
	r.wantFiles(files{"a": "1", "z": "1"})
}

func TestChangesAreNet(t *testing.T) {
	r := newRig(t, files{"a": "1\n2\n", "gone": "x\ny\n", "same": "s"})
	r.edit("a", "1\n3\n")
	r.edit("same", "t")
	r.finish()
	r.edit("a", "1\n3\n4\n")
	r.edit("same", "s")
	r.run(`rm gone; printf '\0\1' >bin; touch a`)
	r.finish()
	want := []Changed{
		{Path: "a", Kind: Modified, Added: 2, Removed: 1},
		{Path: "bin", Kind: Created, ByCommand: true, Binary: true},
		{Path: "gone", Kind: Deleted, ByCommand: true, Removed: 2},
	}
	for range 2 {
		if got := r.vault.Changes(r.w, r.log); !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v", got)
		}
	}
	if got := r.vault.Diff(r.w, r.log, "a").Hunks; got != "@@ -1,2 +1,3 @@\n 1\n-2\n+3\n+4\n" {
		t.Errorf("got %q", got)
	}
	r.undo(both)
	if got := r.vault.Changes(r.w, r.log); len(got) > 0 {
		t.Errorf("after the undo: %+v", got)
	}
}

func TestASnapshotStaysSmall(t *testing.T) {
	r := newRig(t, nil)
	start := r.project()
	r.run("mkdir d; for i in $(seq 400); do echo $i >d/$i; done")
	r.finish()
	if data, _ := json.Marshal(r.log); len(data) > 20_000 || len(r.vault.Changes(r.w, r.log)) != 400 {
		t.Errorf("%d bytes", len(data))
	}
	r.restart()
	r.undo(commands)
	r.wantProject(start)
}

func TestATurnWithoutChangesCostsNothing(t *testing.T) {
	r := newRig(t, files{"a": "0"})
	around := r.picture(filepath.Dir(r.w.Root()))
	r.finish()
	if !r.log[0].Empty() || !maps.Equal(around, r.picture(filepath.Dir(r.w.Root()))) {
		t.Error("something was written")
	}
	r.run("cat a")
	r.finish()
	if !r.log[1].Empty() {
		t.Errorf("got %+v", r.log[1])
	}
}
