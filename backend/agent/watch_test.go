package agent_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	. "kosmo/backend/conversation"
)

// becomes waits for the watch alone to give evidence a status.
func (r *rig) becomes(ref string, status Freshness) {
	r.t.Helper()
	eventually(r.t, ref+" became "+string(status), func() bool { return r.plan().Find(ref).Status == status })
}

func TestTheWatchFollowsEditorsGitAndFoldersThatComeBack(t *testing.T) {
	r := newRig(t)
	const name = "db/sql/schema.sql"
	path := filepath.Join(r.project, name)
	r.put(name, "one\n")
	r.put("code/a.go", "x.Amount\n")
	r.commitAll()
	r.proposes(list(read(name), grep("Amount")), step("One", list("new/deep/file"), name, "E2"))

	for _, save := range list("two\n", "one\n", "three\n") {
		r.put(name+"~", save)
		r.must(os.Rename(path+"~", path))
		r.becomes(name, map[bool]Freshness{true: Fresh, false: Changed}[save == "one\n"])
	}
	equal(t, r.Summary().Standing, GroundMoved)
	r.git("checkout", ".")
	r.becomes(name, Fresh)
	r.must(os.RemoveAll(filepath.Join(r.project, "db")))
	r.becomes(name, Missing)
	r.put(name, "one\n")
	r.becomes(name, Fresh)
	r.put("new/deep/file", "")
	r.becomes("new/deep/file", Changed)

	r.must(os.Remove(filepath.Join(r.project, "code/a.go")))
	r.becomes("E2", Changed)
	r.put("code/a.go", "\n\nx.Amount\n")
	r.becomes("E2", Fresh)

	r.allow("sleep")
	r.must(os.RemoveAll(filepath.Join(r.project, "new")))
	r.approves(calls(run("sleep 300")))
	next[ToolStarted](r)
	r.put(name, "while it runs\n")
	r.becomes(name, Changed)
}

func TestOnlyTheFoldersOfEvidenceAreWatched(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("counts inotify's watches")
	}
	watches := func() (count int) {
		infos, _ := filepath.Glob("/proc/self/fdinfo/*")
		for _, info := range infos {
			data, _ := os.ReadFile(info)
			count += strings.Count(string(data), "inotify wd:")
		}
		return count
	}
	r := newRig(t)
	for i := range 500 {
		r.must(os.MkdirAll(filepath.Join(r.project, "node_modules", fmt.Sprint(i), "lib"), 0o755))
	}
	r.put("a/one", "")
	r.put("b/two", "")
	r.proposes(nil, step("One", list("a/one", "b/two", "three")))
	eventually(t, "three folders were watched", func() bool { return watches() == 3 })
	r.must(r.DropPlan(1))
	eventually(t, "the watches ended", func() bool { return watches() == 0 })
}

func TestWithNoWatcherTheGateIsStillRight(t *testing.T) {
	r := centsRig(t)
	r.host.Watcher.Close()
	r.approves(calls(run("true"), migrate))
	permission := r.asks(AskCommand)
	r.put("schema.sql", widened)
	r.choose(permission, Deny)
	equal(t, refs(r.asks(AskEvidence)), list("schema.sql"))
}
