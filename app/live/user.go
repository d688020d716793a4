//go:build live

package live

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"kosmo/app/e2e/rig"
	"kosmo/backend/agent"
	"kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/problem"
)

// route is one protocol of one server.
type route struct {
	server  string
	api     model.API
	address string
}

// user has a Kosmo folder and a project of their own, and a default model on one route.
type user struct {
	t             *testing.T
	route         route
	home, project string
}

func newUser(t *testing.T, r route) *user {
	t.Helper()
	// The folder's name is in the prompt, and only the same prompt gets the same reply.
	u := &user{t: t, route: r, home: t.TempDir(), project: filepath.Join(os.TempDir(), "kosmo-live-notes")}
	rig.Must(t, errors.Join(os.RemoveAll(u.project), os.Mkdir(u.project, 0o700)))
	t.Cleanup(func() { rig.Must(t, os.RemoveAll(u.project)) })
	u.configure("tools = false") // a short prompt, which a processor reads quickly
	return u
}

// configure writes the config, with more lines for the model's table.
func (u *user) configure(lines string) {
	u.t.Helper()
	config := fmt.Sprintf("model = \"live/%[1]s\"\n[providers.live]\napi = %q\nbase_url = %q\n[providers.live.models.%[1]s]\ncontext = %[4]d\n%s\n",
		modelName, u.route.api, u.route.address, window, lines)
	rig.Must(u.t, os.WriteFile(filepath.Join(u.home, "config.toml"), []byte(config), 0o600))
}

// kosmo starts the command in the project.
func (u *user) kosmo(args ...string) *terminal {
	u.t.Helper()
	cmd := exec.Command(rig.Built(u.t, "kosmo"), args...)
	cmd.Dir, cmd.Env = u.project, []string{"PATH=" + os.Getenv("PATH"), "HOME=" + u.home, "KOSMO_HOME=" + u.home}
	input, err := cmd.StdinPipe()
	rig.Must(u.t, err)
	return &terminal{t: u.t, input: input, process: rig.Start(u.t, cmd)}
}

// chat starts `kosmo run --json` in Chat.
func (u *user) chat(args ...string) *terminal {
	return u.kosmo(append([]string{"run", "--json", "--mode", "chat"}, args...)...)
}

// terminal is a running kosmo command that prints events.
type terminal struct {
	t       *testing.T
	input   io.WriteCloser
	process *rig.Process
	read    int // bytes of its output
}

// command writes a line of input, from its type and then alternating field names and values.
func (c *terminal) command(kind string, fields ...string) {
	c.t.Helper()
	line := map[string]string{"type": kind}
	for i := 0; i < len(fields); i += 2 {
		line[fields[i]] = fields[i+1]
	}
	rig.Must(c.t, json.NewEncoder(c.input).Encode(line))
}

// until gives the events not yet read, up to the next one of these types. A failure on the way ends the test,
// unless it is the model's own.
func (c *terminal) until(kinds ...string) (seen events) {
	c.t.Helper()
	for len(seen) == 0 || !slices.Contains(kinds, seen.last().Type) {
		next := c.next()
		if seen = append(seen, next); next.isFault() {
			c.t.Fatalf("waiting for %s, got %+v after the text %q", kinds, next, seen.text())
		}
		if next.Type == "turn.ended" && !slices.Contains(kinds, next.Type) {
			c.t.Fatalf("the turn ended with no %s, after the text %q", kinds, seen.text())
		}
	}
	return seen
}

func (c *terminal) next() (e event) {
	c.t.Helper()
	var line string
	rig.Within(c.t, 4*time.Minute, func() error { // a slow processor reads the whole prompt first
		var whole bool
		line, _, whole = strings.Cut(c.process.Stdout.String()[c.read:], "\n")
		return rig.Expect(whole, "kosmo has printed nothing more")
	})
	c.read += len(line) + 1
	rig.Must(c.t, json.Unmarshal([]byte(line), &e))
	return e
}

// ask runs a whole turn, which must have an answer.
func (c *terminal) ask(text string) events {
	c.t.Helper()
	c.command("send", "text", text)
	turn := c.until("turn.ended")
	c.t.Logf("%q -> %q", text, turn.text())
	if turn.text() == "" {
		c.t.Error("the turn has no text")
	}
	return turn
}

// exits closes the input, and expects the exit status that the last turn calls for.
func (c *terminal) exits(turn events) {
	c.t.Helper()
	rig.Must(c.t, c.input.Close())
	want := map[string]int{"done": 0, "failed": 1, "interrupted": 130}[turn.last().Status]
	if got := c.process.Wait(c.t); got != want {
		c.t.Errorf("kosmo exited with %d, want %d", got, want)
	}
}

// event has the fields of every event that the tests look at.
type event struct {
	Type, Conversation, Text, Status, Reason, Name string
	Output                                         any // a call's result, or a count of tokens
	OK                                             bool
	Used, Window, Before, After                    int
	Facts                                          conversation.Facts
	Problem                                        *problem.Problem
}

// isFault passes over what a small model does now and then: ramble to its limit, or garble a call.
func (e event) isFault() bool {
	byTheModel := []problem.Code{agent.OutputLimit, agent.EmptyReply, agent.CallAsText}
	return e.Type == "refused" || e.Problem != nil && !slices.Contains(byTheModel, e.Problem.Code)
}

type events []event

func (all events) last() event { return all[len(all)-1] }

// latest is the last event of a type, or the zero event.
func (all events) latest(kind string) (found event) {
	for _, e := range all {
		if e.Type == kind {
			found = e
		}
	}
	return found
}

// text is what the model wrote.
func (all events) text() string {
	var text strings.Builder
	for _, e := range all {
		if e.Type == "text" {
			text.WriteString(e.Text)
		}
	}
	return text.String()
}
