package service

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/scripted"
	"kosmo/backend/settings"
	"kosmo/backend/store"
	"kosmo/backend/workspace"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

type desk struct {
	*Service
	t       testing.TB
	ctx     context.Context
	dirs    settings.Dirs
	project string
	server  *scripted.Server
}

func newDesk(t testing.TB, script scripted.Script) *desk {
	home := t.TempDir()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	d := &desk{t: t, ctx: ctx, dirs: settings.Dirs{Config: home, Data: home, Isolated: true}, server: scripted.Start(t, script)}
	d.project = must(filepath.EvalSymlinks(t.TempDir()))
	check(os.WriteFile(d.dirs.ConfigFile(), []byte(d.server.Config(model.OpenAIChat)+"context = 100000\n"), 0o600))
	d.Service = must(Open(Options{Dirs: d.dirs}))
	t.Cleanup(func() { check(d.Close()) })
	return d
}

func (d *desk) reopen() {
	check(d.Close())
	d.Service = must(Open(Options{Dirs: d.dirs}))
}

func echo(request scripted.Request) scripted.Reply {
	if command, ok := strings.CutPrefix(request.Last().Text, "run "); ok {
		return scripted.Reply{Calls: []scripted.Call{scripted.Tool("shell", "command", command)}}
	}
	return scripted.Reply{Text: "You said: " + request.Last().Text}
}

func (d *desk) until(id string, activity conversation.Activity) (view conversation.View) {
	for version := 0; d.ctx.Err() == nil; version = view.Version {
		if view = must(d.View(d.ctx, id, version)); view.Status.Activity == activity {
			return must(d.View(d.ctx, id, 0))
		}
	}
	panic(fmt.Sprintf("%s never became %s", id, activity))
}

func (d *desk) start(text string, activity conversation.Activity) string {
	id := must(d.NewConversation(d.ctx, d.project)).ID
	check(d.Send(d.ctx, id, text, nil))
	d.until(id, activity)
	return id
}

func (d *desk) titles(want ...string) {
	d.t.Helper()
	var got []string
	for _, summary := range must(d.Sidebar(d.ctx, 0)).Conversations {
		got = append(got, summary.Title)
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		d.t.Errorf("the sidebar has %q, want %q", got, want)
	}
}

func TestConversationsDraftsAndNamesAreThereAfterARestart(t *testing.T) {
	d := newDesk(t, echo)
	first, second := d.start("one", conversation.Idle), d.start("two", conversation.Idle)
	if empty := must(d.NewConversation(d.ctx, d.project)); empty.ID != must(d.NewConversation(d.ctx, d.project)).ID {
		t.Error("an empty conversation was not reused")
	}
	check(errors.Join(d.Rename(d.ctx, first, " first\n"), d.SaveDraft(d.ctx, first, "bozza lunga")))
	d.reopen()

	d.titles("", "first", "two")
	if a, b := must(d.Draft(d.ctx, first)), must(d.Draft(d.ctx, second)); a != "bozza lunga" || b != "" {
		t.Errorf("the drafts are %q and %q", a, b)
	}
	if got := must(d.Items(d.ctx, second, 1, 2))[0].Text; got != "You said: two" {
		t.Errorf("got %q", got)
	}
}

func TestDeletingAConversationStopsItsTurn(t *testing.T) {
	d := newDesk(t, echo)
	id := d.start("run true", conversation.Asking)
	check(d.Delete(d.ctx, id))
	if _, err := d.View(d.ctx, id, 0); !errors.Is(err, store.NotFound) || d.Busy() {
		t.Errorf("got %v, and busy is %t", err, d.Busy())
	}
	d.reopen()
	d.titles()
}

func TestAWindowSpendsNothingBeforeAModelIsChosen(t *testing.T) {
	d := newDesk(t, echo)
	check(d.SetDefaultModel(d.ctx, ""))
	id := must(d.NewConversation(d.ctx, d.project)).ID
	if err := d.Send(d.ctx, id, "hi", nil); !errors.Is(err, ModelNotChosen) || len(d.server.Requests()) > 0 {
		t.Errorf("got %v", err)
	}
}

func TestManyConversationsStreamAtOnceAndFewStayInMemory(t *testing.T) {
	const many = 20
	var arrived sync.WaitGroup
	arrived.Add(many)
	d := newDesk(t, func(request scripted.Request) scripted.Reply {
		arrived.Done()
		arrived.Wait()
		return echo(request)
	})
	var ids []string
	for i := range many {
		ids = append(ids, must(d.NewConversation(d.ctx, d.project)).ID)
		check(d.Send(d.ctx, ids[i], fmt.Sprint(i), nil))
	}
	for i, id := range ids {
		if got := d.until(id, conversation.Idle).Items[1].Text; got != fmt.Sprint("You said: ", i) {
			t.Errorf("conversation %d has %q", i, got)
		}
	}
	for len(d.sessions.loaded) > restingSessions { // any call lets go of those that have come to rest
		check(d.ctx.Err())
		must(d.Items(d.ctx, ids[0], 0, 0))
	}
}

func TestAMovedProjectIsReportedAndCanBeRelinked(t *testing.T) {
	d := newDesk(t, echo)
	id, moved := d.start("one", conversation.Idle), d.project+"-moved"
	check(os.Rename(d.project, moved))
	check(d.Send(d.ctx, id, "two", nil))
	items := d.until(id, conversation.Idle).Items
	if !errors.Is(items[len(items)-1].Ending.Problem, workspace.Missing) || !must(d.Sidebar(d.ctx, 0)).Projects[0].Missing {
		t.Fatal("the missing folder was not reported")
	}

	check(d.RelinkProject(d.ctx, d.project, moved))
	check(d.Retry(d.ctx, id))
	d.until(id, conversation.Idle)
	if projects := must(d.Sidebar(d.ctx, 0)).Projects; len(projects) != 1 || !strings.Contains(d.server.Requests()[1].System, moved) {
		t.Errorf("the projects are %v", projects)
	}
}

func TestTheDashboardShowsWhatWaitsAndWhatWasSpent(t *testing.T) {
	d := newDesk(t, echo)
	done, asking := d.start("one", conversation.Idle), d.start("run make", conversation.Asking)
	check(d.Delete(d.ctx, done))
	board := must(d.Dashboard(d.ctx, 0))
	today := board.Days[dashboardDays-1].Models
	sent := d.server.Requests()[0].Tokens() + d.server.Requests()[1].Tokens()
	if len(board.Waiting) != 1 || board.Waiting[0].Question.Command != "make" || len(today) != 1 || today[0].Input != sent || !today[0].Unpriced {
		t.Fatalf("got %+v", board)
	}

	if !board.Waiting[0].Unread {
		t.Error("a question is not unread")
	}
	check(d.MarkRead(d.ctx, asking))
	if must(d.Dashboard(d.ctx, board.Version)).Waiting[0].Unread {
		t.Error("it is still unread")
	}
}

func TestASurfaceKeepsAConversationOfItsOwn(t *testing.T) {
	d := newDesk(t, echo)
	quick := must(d.SurfaceConversation(d.ctx, AssistantSurface))
	if mode := must(d.View(d.ctx, quick.ID, 0)).Status.Mode; mode != conversation.Chat {
		t.Errorf("with no project the mode is %s", mode)
	}
	placed := must(d.NewSurfaceConversation(d.ctx, AssistantSurface, d.project))
	d.titles()
	if placed.ID != quick.ID || placed.Project != d.project || must(d.NewConversation(d.ctx, d.project)).ID == quick.ID {
		t.Fatalf("got %+v, then %+v", quick, placed)
	}

	check(d.Send(d.ctx, quick.ID, "one", nil))
	d.reopen()
	d.titles("", "one")
	if must(d.SurfaceConversation(d.ctx, AssistantSurface)).ID != quick.ID || must(d.NewSurfaceConversation(d.ctx, AssistantSurface, "")).ID == quick.ID {
		t.Error("the surface did not keep its conversation until New")
	}
}

func TestATerminalsTermsAreItsOwnAndItsLeavingIsAStop(t *testing.T) {
	d := newDesk(t, echo)
	ctx, leave := context.WithCancel(d.ctx)
	attached := must(d.Attach(ctx, Attachment{Project: d.project, Allow: []string{"sleep *"}}))
	id := attached.Conversation
	check(d.Send(d.ctx, id, "run sleep 0", nil))
	d.until(id, conversation.Asking)
	check(d.Stop(d.ctx, id))
	d.until(id, conversation.Idle)

	check(d.Command(ctx, attached.Terminal, Command{Type: "send", Text: "hello"}))
	d.until(id, conversation.Idle)
	check(d.Command(ctx, attached.Terminal, Command{Type: "send", Text: "run sleep 300"}))
	for view := (conversation.View{}); !slices.ContainsFunc(view.Items, func(i conversation.Item) bool { return i.Tool != nil && i.Open }); {
		view = must(d.View(d.ctx, id, view.Version))
	}
	leave()
	if items := d.until(id, conversation.Idle).Items; items[len(items)-2].Tool.Outcome != conversation.Cut {
		t.Errorf("got %+v", items[len(items)-2].Tool)
	}
}

func TestAChangeMadeWhileKosmoWasClosedShowsInTheSidebar(t *testing.T) {
	steps := []conversation.PlanStep{{Title: "One", Files: []string{"a"}}}
	d := newDesk(t, scripted.Replies(scripted.Reply{Calls: []scripted.Call{scripted.Tool("propose_plan", "title", "T", "steps", steps)}}))
	id := must(d.NewConversation(d.ctx, d.project)).ID
	check(errors.Join(d.SetMode(d.ctx, id, conversation.Planning), d.Send(d.ctx, id, "plan", nil)))
	d.until(id, conversation.Idle)
	d.reopen()
	check(os.WriteFile(filepath.Join(d.project, "a"), nil, 0o600))

	d.watchOpenPlans()
	for sidebar := must(d.Sidebar(d.ctx, 0)); sidebar.Conversations[0].Standing != conversation.GroundMoved; {
		check(d.ctx.Err())
		sidebar = must(d.Sidebar(d.ctx, sidebar.Version))
	}
}

func TestSearchFindsAConversationUntilItIsDeletedWithAllThatItKept(t *testing.T) {
	d := newDesk(t, func(request scripted.Request) scripted.Reply {
		if len(request.Results()) == 0 {
			return scripted.Reply{Calls: []scripted.Call{scripted.Tool("write", "path", "a", "content", "zebra")}}
		}
		return scripted.Reply{Text: "Perché è così."}
	})
	id := must(d.NewConversation(d.ctx, d.project)).ID
	attached := must(d.AddAttachment(d.ctx, id, "note.txt", "emVicmE="))
	check(d.Send(d.ctx, id, "Why?", []conversation.Attachment{attached}))
	d.until(id, conversation.Idle)
	if hits := must(d.Search(d.ctx, "PERCHE cosi")); len(hits) != 1 || hits[0].Match != "Perché" || hits[0].Item != 2 {
		t.Fatalf("got %+v", hits)
	}
	changes, page := must(d.Changes(d.ctx, id, conversation.Scope{})), must(d.Markdown(d.ctx, id))
	if len(changes.Files) != 1 || changes.Sets[0].Title != "Why?" || !strings.Contains(page, "Attached: note.txt") {
		t.Fatalf("got %+v and\n%s", changes, page)
	}

	check(d.Delete(d.ctx, id))
	d.reopen()
	if hits := must(d.Search(d.ctx, "perche")); len(hits) > 0 {
		t.Errorf("got %+v", hits)
	}
	check(filepath.WalkDir(d.dirs.Data, func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); strings.Contains(string(data), "zebra") || strings.Contains(string(data), "Perch") {
			t.Errorf("%s still holds the conversation", path)
		}
		return err
	}))
}

func TestAPathInAnAnswerOpensOnlyWithinTheProject(t *testing.T) {
	d := newDesk(t, echo)
	check(os.WriteFile(filepath.Join(d.project, "a.go"), []byte(strings.Repeat("line\r\n", 999)+"last\r\n"), 0o600))
	if excerpt := must(d.ReadExcerpt(d.ctx, d.project, "./a.go", 5000)); excerpt.From != 800 || excerpt.Lines[200] != "last" {
		t.Errorf("got %+v", excerpt)
	}
	for _, name := range []string{d.dirs.ConfigFile(), "b.go", "."} {
		if _, err := d.ReadExcerpt(d.ctx, d.project, name, 1); !errors.Is(err, NoSuchFile) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func TestAConfigEditedByHandAndASwitchOfBranchReachTheWindow(t *testing.T) {
	d := newDesk(t, echo)
	d.start("one", conversation.Idle)
	sidebar := must(d.Sidebar(d.ctx, 0))
	d.background.Go(d.noticeOutsideChanges())
	models := must(d.Models(d.ctx, 0))

	check(os.Mkdir(filepath.Join(d.project, ".git"), 0o700))
	check(os.WriteFile(filepath.Join(d.project, ".git", "HEAD"), []byte("ref: refs/heads/topic\n"), 0o600))
	check(os.WriteFile(d.dirs.ConfigFile(), []byte("language = it\n"), 0o600))
	if now := must(d.Models(d.ctx, models.Version)); now.Version == models.Version || now.Problem == nil {
		t.Errorf("the config's mistake was not announced: %+v", now.Problem)
	}
	for sidebar.Projects[0].Branch != "topic" {
		before := sidebar.Version
		if sidebar = must(d.Sidebar(d.ctx, before)); sidebar.Version == before {
			t.Fatal("the branch was not announced")
		}
	}
}
