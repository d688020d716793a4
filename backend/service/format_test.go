package service

import (
	"archive/zip"
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"kosmo/backend/conversation"
	"kosmo/backend/scripted"
)

var newFixture = flag.String("fixture", "", "write a data folder of the present format to testdata/NAME.zip, and what it shows to NAME.md")

// Each zip in testdata is a data folder as a release left it. It must never be made again.
func TestEveryReleasedFormatOpensWholeAndGoesOn(t *testing.T) {
	archives := must(filepath.Glob("testdata/*.zip"))
	if len(archives) == 0 {
		t.Fatal("there is no fixture")
	}
	for _, archive := range archives {
		t.Run(filepath.Base(archive), func(t *testing.T) {
			d := newDesk(t, echo)
			files := must(zip.OpenReader(archive))
			defer files.Close()
			check(errors.Join(d.Close(), os.RemoveAll(filepath.Join(d.dirs.Data, "store")), os.CopyFS(d.dirs.Data, files)))
			d.Service = must(Open(Options{Dirs: d.dirs}))

			summary := must(d.Sidebar(d.ctx, 0)).Conversations[0]
			want := string(must(os.ReadFile(strings.TrimSuffix(archive, "zip") + "md")))
			if got := must(d.Markdown(d.ctx, summary.ID)); got != want {
				t.Errorf("it shows:\n%s", got)
			}
			items := must(d.Items(d.ctx, summary.ID, 0, 1))
			if must(d.Draft(d.ctx, summary.ID)) != "bozza" || must(d.Grants(d.ctx))[0].Rule.Text != "echo *" ||
				must(d.ReadAttachment(d.ctx, summary.ID, items[0].Attachments[0].ID)) != "bm90ZQ==" {
				t.Error("its draft, grant or attachment is lost")
			}

			check(d.RelinkProject(d.ctx, summary.Project, d.project))
			if diff := must(d.ChangeDiff(d.ctx, summary.ID, conversation.Scope{}, "a.txt")); !strings.Contains(diff.Hunks, "+però") {
				t.Errorf("its snapshot gives %+v", diff)
			}
			check(d.Send(d.ctx, summary.ID, "And now?", nil))
			if status := d.until(summary.ID, conversation.Idle).Status; status.Plan.Progress[0] != conversation.StepDone || len(d.server.Requests()) != 1 {
				t.Errorf("it went on as %+v", status)
			}
		})
	}
}

func TestWriteAFixture(t *testing.T) {
	if *newFixture == "" {
		t.Skip("only with -fixture")
	}
	steps := []conversation.PlanStep{{Title: "Write", Files: []string{"a.txt"}}, {Title: "Check", Evidence: []string{"a.txt"}}}
	d := newDesk(t, scripted.Replies(
		scripted.Reply{Reasoning: "One file.", Calls: []scripted.Call{scripted.Tool("propose_plan", "title", "Greet", "steps", steps)}},
		scripted.Reply{Text: "Writing.", Calls: []scripted.Call{
			scripted.Tool("write", "path", "a.txt", "content", "però\n"), scripted.Tool("step", "number", 1, "status", "done"), scripted.Tool("shell", "command", "echo hi"),
		}},
		scripted.Reply{Calls: []scripted.Call{scripted.Tool("shell", "command", "true")}}))
	id := must(d.NewConversation(d.ctx, d.project)).ID
	note := must(d.AddAttachment(d.ctx, id, "note.txt", "bm90ZQ=="))
	check(errors.Join(d.SetMode(d.ctx, id, conversation.Planning), d.Send(d.ctx, id, "Plan a greeting", []conversation.Attachment{note})))
	d.until(id, conversation.Idle)
	check(d.Approve(d.ctx, id, 1))
	check(d.Answer(d.ctx, id, d.until(id, conversation.Asking).Status.Question.ID, conversation.Family, ""))
	d.until(id, conversation.Asking)
	check(errors.Join(d.Send(d.ctx, id, "Queued", nil), d.SaveDraft(d.ctx, id, "bozza")))
	d.reopen()
	check(os.WriteFile("testdata/"+*newFixture+".md", []byte(must(d.Markdown(d.ctx, id))), 0o644))

	check(errors.Join(d.Close(), os.Remove(d.dirs.ConfigFile())))
	out := must(os.Create("testdata/" + *newFixture + ".zip"))
	archive := zip.NewWriter(out)
	check(errors.Join(archive.AddFS(os.DirFS(d.dirs.Data)), archive.Close(), out.Close()))
	d.Service = must(Open(Options{Dirs: d.dirs}))
}
