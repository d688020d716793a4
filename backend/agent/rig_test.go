package agent_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.uber.org/goleak"

	"kosmo/backend/agent"
	"kosmo/backend/attachment"
	"kosmo/backend/conversation"
	"kosmo/backend/mcp"
	"kosmo/backend/model"
	"kosmo/backend/roster"
	"kosmo/backend/scripted"
	"kosmo/backend/settings"
	"kosmo/backend/shell"
	"kosmo/backend/store"
	"kosmo/backend/undo"
	"kosmo/backend/workspace"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience only bounds a test that has already gone wrong.
const patience = 30 * time.Second

// rig is a real session, on a real store, project and shell, with a scripted model.
type rig struct {
	*agent.Session
	t       testing.TB
	home    string
	project string
	server  *scripted.Server
	host    *agent.Host
	terms   agent.Terms
	env     []string

	feed   *agent.Feed
	unread []conversation.Event
	events []conversation.Body // all that have been read

	mu      sync.Mutex
	replies []scripted.Reply
	script  scripted.Script // answers once replies has run out
}

// newRig speaks Anthropic's protocol, whose server is the strictest. config goes in the model's table.
func newRig(t testing.TB, config ...string) *rig { return newRigOn(t, model.Anthropic, config...) }

func newRigOn(t testing.TB, api model.API, config ...string) *rig {
	t.Helper()
	project, err := filepath.EvalSymlinks(t.TempDir())
	r := &rig{t: t, home: t.TempDir(), project: project, env: []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir()}}
	r.must(err)
	r.server = scripted.Start(t, r.answer)
	if !strings.Contains(strings.Join(config, ""), "context") {
		config = append([]string{"context = 200000"}, config...)
	}
	r.configure(r.server.Config(api) + strings.Join(config, "\n") + "\n")
	r.boot(func() (*agent.Session, error) { return agent.Create(r.host, agent.NewID(), r.project) })
	t.Cleanup(r.shutDown)
	return r
}

func (r *rig) configure(config string) {
	r.must(os.WriteFile(filepath.Join(r.home, "config.toml"), []byte(config), 0o600))
}

func (r *rig) boot(open func() (*agent.Session, error)) {
	db, err := store.Open(r.home)
	r.must(err)
	folder, err := workspace.Open(r.project)
	r.must(err)
	r.host = &agent.Host{
		Store: db, Shell: shell.NewRunner(), Patience: time.Minute, Dirs: settings.Dirs{Config: r.home, Data: r.home, Isolated: true},
		Vault: undo.NewVault(filepath.Join(r.home, "undo")), Shelf: attachment.NewShelf(filepath.Join(r.home, "attachments")),
		Workspace: func(project string) (*workspace.Workspace, error) {
			if project != r.project {
				return workspace.Open(project)
			}
			return folder, nil
		},
		Environment: func(context.Context) []string { return r.env },
		OnSummary:   func(conversation.Summary) {}, OnProgress: func() {},
	}
	r.host.Roster = roster.New(roster.Options{Dirs: r.host.Dirs, Getenv: r.host.Getenv})
	r.host.Servers = mcp.NewHub(mcp.Options{Dirs: r.host.Dirs, Environment: r.host.CommandEnvironment})
	r.Session, err = open()
	r.must(err)
	r.feed, r.unread = r.Follow(), nil
}

func (r *rig) shutDown() {
	r.Close()
	r.host.Shell.Close()
	r.host.Watcher.Close()
	r.host.Servers.Close()
	r.host.Vault.Close()
	r.host.Roster.Close()
	r.must(r.host.Store.Close())
}

// restart quits in order, and opens the conversation again.
func (r *rig) restart() {
	id := r.Summary().ID
	r.shutDown()
	r.boot(func() (*agent.Session, error) { return agent.Open(r.host, id) })
}

// crash goes on from the log as it is now, as if nothing more had been written.
func (r *rig) crash() { r.rewrite(func([]conversation.Event) {}) }

func (r *rig) rewrite(change func([]conversation.Event)) {
	events := r.stored()
	change(events)
	r.shutDown()
	r.boot(func() (*agent.Session, error) {
		id := agent.NewID()
		r.must(r.host.Store.NewLog(id).Append(events))
		return agent.Open(r.host, id)
	})
}

// beside opens another conversation on the same host and model.
func (r *rig) beside(project string) *rig {
	session, err := agent.Create(r.host, agent.NewID(), project)
	r.must(err)
	r.t.Cleanup(session.Close)
	return &rig{Session: session, t: r.t, project: project, server: r.server, host: r.host, feed: session.Follow()}
}

func (r *rig) stored() []conversation.Event {
	_, events, err := r.host.Store.OpenLog(r.Summary().ID)
	r.must(err)
	return events
}

func (r *rig) answer(request scripted.Request) scripted.Reply {
	r.mu.Lock()
	script := r.script
	if len(r.replies) > 0 {
		reply := r.replies[0]
		r.replies, script = r.replies[1:], func(scripted.Request) scripted.Reply { return reply }
	}
	r.mu.Unlock()
	if script == nil {
		r.t.Errorf("an unexpected request, ending in %q", request.Last().Text)
		return scripted.Reply{Status: 400}
	}
	return script(request)
}

// will adds to what the model is going to reply.
func (r *rig) will(replies ...scripted.Reply) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.replies = append(r.replies, replies...)
}

func (r *rig) otherwise(script scripted.Script) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.script = script
}

func says(text string) scripted.Reply             { return scripted.Reply{Text: text} }
func calls(calls ...scripted.Call) scripted.Reply { return scripted.Reply{Calls: calls} }
func stalls(text string) scripted.Reply           { return scripted.Reply{Text: text, Hold: make(chan struct{})} }
func read(path string) scripted.Call              { return scripted.Tool("read", "path", path) }
func grep(pattern string) scripted.Call           { return scripted.Tool("grep", "pattern", pattern) }
func run(command string) scripted.Call            { return scripted.Tool("shell", "command", command) }
func write(path, content string) scripted.Call {
	return scripted.Tool("write", "path", path, "content", content)
}
func edit(path, old, replaced string) scripted.Call {
	return scripted.Tool("edit", "path", path, "old", old, "new", replaced)
}

func (r *rig) send(text string) { r.t.Helper(); r.must(r.Send(text, false, r.terms)) }

// allow lets commands run unasked in the turns that follow.
func (r *rig) allow(families ...string) {
	for _, family := range families {
		r.terms.Allow = append(r.terms.Allow, conversation.Rule{Text: family + " *", Family: true})
	}
}

// turn runs a whole turn in which nothing is asked: these replies, and then a last word.
func (r *rig) turn(text string, replies ...scripted.Reply) conversation.TurnEnded {
	r.t.Helper()
	r.will(append(replies, says("Done."))...)
	r.send(text)
	return r.ends(conversation.Done)
}

func (r *rig) nextEvent() conversation.Body {
	r.t.Helper()
	if len(r.unread) == 0 {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		if r.unread = r.feed.Next(ctx); len(r.unread) == 0 {
			r.t.Fatalf("nothing more happened after %+v", r.events[max(0, len(r.events)-8):])
		}
	}
	body := r.unread[0].Body
	r.unread, r.events = r.unread[1:], append(r.events, body)
	return body
}

// next waits for the next event of a type. A question or an ending on the way there is a failure.
func next[T conversation.Body](r *rig) T {
	r.t.Helper()
	for {
		body := r.nextEvent()
		if wanted, ok := body.(T); ok {
			return wanted
		}
		switch body.(type) {
		case conversation.Question, conversation.TurnEnded:
			r.t.Fatalf("waiting for %T, got %T %+v after %+v", *new(T), body, body, seen[conversation.ToolFinished](r))
		}
	}
}

// seen lists the events of a type that have been read.
func seen[T conversation.Body](r *rig) (bodies []T) {
	for _, body := range r.events {
		if body, ok := body.(T); ok {
			bodies = append(bodies, body)
		}
	}
	return bodies
}

func (r *rig) ends(status conversation.TurnStatus) conversation.TurnEnded {
	r.t.Helper()
	ending := next[conversation.TurnEnded](r)
	if ending.Status != status {
		r.t.Fatalf("the turn ended %s (%s), want %s", ending.Status, ending.Error, status)
	}
	return ending
}

func (r *rig) fails(want error) {
	r.t.Helper()
	r.refuses(r.ends(conversation.Failed).Problem, want)
}

func (r *rig) asks(kind conversation.QuestionKind) conversation.Question {
	r.t.Helper()
	question := next[conversation.Question](r)
	equal(r.t, question.Kind, kind)
	return question
}

func (r *rig) choose(question conversation.Question, choice conversation.Choice) {
	r.t.Helper()
	r.must(r.Answer(question.ID, choice, ""))
}

// shown waits until the streamed text ends in want.
func (r *rig) shown(want string) {
	r.t.Helper()
	for text := ""; !strings.HasSuffix(text, want); {
		text += next[conversation.Text](r).Text
	}
}

func (r *rig) view() conversation.View { return r.View(context.Background(), 0) }

func (r *rig) outcomes() (outcomes []conversation.Outcome) {
	for _, result := range seen[conversation.ToolFinished](r) {
		outcomes = append(outcomes, result.Outcome)
	}
	return outcomes
}

func (r *rig) lastResult() string {
	results := seen[conversation.ToolFinished](r)
	return results[len(results)-1].Output
}

func (r *rig) lastRequest() scripted.Request {
	requests := r.server.Requests()
	return requests[len(requests)-1]
}

// heard is all the text of the last request.
func (r *rig) heard() string {
	text := r.lastRequest().System
	for _, message := range r.lastRequest().Messages {
		text += "\n" + message.Text
	}
	return text
}

func (r *rig) put(name, content string) {
	path := filepath.Join(r.project, name)
	r.must(os.MkdirAll(filepath.Dir(path), 0o755))
	r.must(os.WriteFile(path, []byte(content), 0o755))
}

const absent = "(no such file)"

func (r *rig) file(name string) string {
	data, err := os.ReadFile(filepath.Join(r.project, name))
	if err != nil {
		return absent
	}
	return string(data)
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) refuses(err, want error) {
	r.t.Helper()
	if !errors.Is(err, want) {
		r.t.Fatalf("got %v, want %v", err, want)
	}
}
