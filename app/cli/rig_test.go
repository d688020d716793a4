//go:build unix

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"kosmo/backend/model"
	"kosmo/backend/scripted"
)

// binary is the real program, built once.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "kosmo-cli")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "kosmo")
	build := exec.Command("go", "build", "-trimpath", "-o", binary, ".")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		panic(string(output))
	}
	m.Run()
}

type user struct {
	t             *testing.T
	home, project string
	server        *scripted.Server
}

func newUser(t *testing.T, script scripted.Script) *user {
	u := &user{t: t, home: t.TempDir(), project: t.TempDir(), server: scripted.Start(t, script)}
	u.configure(u.server.Config(model.Anthropic) + "context = 100000\nreasoning = [\"low\", \"high\"]\n")
	return u
}

func (u *user) must(err error) {
	u.t.Helper()
	if err != nil {
		u.t.Fatal(err)
	}
}

func (u *user) configure(config string) {
	u.must(os.WriteFile(filepath.Join(u.home, "config.toml"), []byte(config), 0o600))
}

func (u *user) put(name, content string) {
	u.must(os.WriteFile(filepath.Join(u.project, name), []byte(content), 0o755))
}

func (u *user) file(name string) string {
	data, _ := os.ReadFile(filepath.Join(u.project, name))
	return string(data)
}

func (u *user) command(args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(u.t.Context(), 2*time.Minute)
	u.t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, binary, args...)
	cmd.Dir, cmd.Env = u.project, []string{"KOSMO_HOME=" + u.home, "PATH=" + os.Getenv("PATH"), "HOME=" + os.Getenv("HOME")}
	return cmd
}

// kosmo runs the command with no input, and checks its exit status.
func (u *user) kosmo(status int, args ...string) (stdout, stderr string) {
	u.t.Helper()
	return u.piping("", status, args...)
}

func (u *user) piping(input string, status int, args ...string) (stdout, stderr string) {
	u.t.Helper()
	var out, progress bytes.Buffer
	cmd := u.command(args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = strings.NewReader(input), &out, &progress
	if err := cmd.Run(); cmd.ProcessState.ExitCode() != status {
		u.t.Fatalf("kosmo %q: %v, want status %d\n%s%s", args, err, status, &out, &progress)
	}
	return out.String(), progress.String()
}

func (u *user) lastHeard() string {
	requests := u.server.Requests()
	return fmt.Sprint(requests[len(requests)-1].Messages)
}

type line map[string]any

// session is a running `kosmo run --json`.
type session struct {
	*user
	cmd   *exec.Cmd
	input io.WriteCloser
	lines *bufio.Scanner
	read  []line
}

func (u *user) start(args ...string) *session {
	s := &session{user: u, cmd: u.command(append([]string{"run", "--json"}, args...)...)}
	s.cmd.Stderr = os.Stderr
	output, err := s.cmd.StdoutPipe()
	u.must(err)
	s.input, err = s.cmd.StdinPipe()
	u.must(err)
	s.lines = bufio.NewScanner(output)
	s.lines.Buffer(nil, 1<<24)
	u.must(s.cmd.Start())
	return s
}

func (s *session) say(command line) { s.must(json.NewEncoder(s.input).Encode(command)) }

func (s *session) scan() bool {
	var next line
	if !s.lines.Scan() || json.Unmarshal(s.lines.Bytes(), &next) != nil { // a kill can cut the last line
		return false
	}
	if next["type"] == nil || next["conversation"] == nil {
		s.t.Errorf("a line lacks its type or conversation: %s", s.lines.Text())
	}
	s.read = append(s.read, next)
	return true
}

// await reads up to the next line of a type, and checks alternating field names and values.
func (s *session) await(kind string, fields ...any) line {
	s.t.Helper()
	for s.scan() {
		if found := s.read[len(s.read)-1]; found["type"] == kind {
			for i := 0; i < len(fields); i += 2 {
				if fmt.Sprint(found[fields[i].(string)]) != fmt.Sprint(fields[i+1]) {
					s.t.Fatalf("%v: want %s to be %v", found, fields[i], fields[i+1])
				}
			}
			return found
		}
	}
	s.t.Fatalf("no %s came after %v", kind, s.read)
	return nil
}

func (s *session) exits(status int) {
	s.t.Helper()
	for s.scan() {
	}
	if err := s.cmd.Wait(); s.cmd.ProcessState.ExitCode() != status {
		s.t.Fatalf("%v, want status %d, after %v", err, status, s.read)
	}
}

func (s *session) leave(status int) {
	s.t.Helper()
	s.must(s.input.Close())
	s.exits(status)
}

func (s *session) id() string { return s.read[0]["conversation"].(string) }

func says(text string) scripted.Reply             { return scripted.Reply{Text: text} }
func stalls(text string) scripted.Reply           { return scripted.Reply{Text: text, Hold: make(chan struct{})} }
func calls(calls ...scripted.Call) scripted.Reply { return scripted.Reply{Calls: calls} }
func shell(command string) scripted.Call          { return scripted.Tool("shell", "command", command) }

func has(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}
