package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/term"

	"kosmo/backend/agent"
	"kosmo/backend/conversation"
	"kosmo/backend/model"
	"kosmo/backend/remote"
	"kosmo/backend/service"
	"kosmo/backend/workspace/text"
)

type runCommand struct {
	Prompt    []string           `arg:"" optional:"" help:"What to ask. Without it, messages are read from stdin."`
	Project   string             `default:"." type:"existingdir" placeholder:"DIR" help:"The project's folder."`
	Model     string             `placeholder:"PROVIDER/MODEL" help:"The model; see kosmo models."`
	Mode      *conversation.Mode `enum:"chat,agent,plan" placeholder:"MODE" help:"chat, agent or plan. A new conversation starts in agent."`
	Reasoning model.Level        `placeholder:"LEVEL" help:"The reasoning level, for this run only."`
	Continue  bool               `xor:"conversation" help:"Go on with the project's latest conversation."`
	Resume    string             `xor:"conversation" placeholder:"ID" help:"Go on with this conversation."`
	Allow     []string           `sep:"none" placeholder:"'go test *'" help:"Let a command run unasked, for this run only. With * it takes any more words."`
	Approve   int                `placeholder:"REVISION" help:"Approve this revision of the resumed conversation's plan, and carry it out."`
	NoHistory bool               `xor:"conversation" help:"Store nothing."`
	JSON      bool               `name:"json" help:"Read commands and write events, as JSON Lines."`
}

func (c *runCommand) Run() error {
	attended := term.IsTerminal(int(os.Stdin.Fd()))
	opening, err := c.opening(attended)
	if err != nil {
		return fail(exitUsage, err)
	}
	return withEngine(c.NoHistory, func(ctx context.Context, engine remote.Caller) error {
		attached, err := c.attach(ctx, engine)
		if err != nil {
			return fail(exitUsage, err)
		}
		r := &run{engine: engine, terminal: attached.Terminal, signals: make(chan os.Signal, 1)}
		if c.JSON {
			r.face = script{attached.Conversation, r}
		} else {
			r.oneTurn, r.staysOn = len(opening) > 0, len(opening) == 0
			r.face = greet(r, attached, r.staysOn, attended, c.NoHistory)
		}
		if c.JSON || attended {
			r.input = lines(os.Stdin)
		}
		return r.drive(ctx, opening)
	})
}

// opening gives the commands that the command line stands for.
func (c *runCommand) opening(attended bool) (commands []service.Command, err error) {
	if c.Approve != 0 {
		commands = append(commands, service.Command{Type: "approve", Revision: c.Approve})
	}
	if len(c.Prompt) == 0 && (c.JSON || attended || c.Approve != 0) {
		return commands, nil
	}
	prompt, err := c.prompt()
	return append(commands, service.Command{Type: "send", Text: prompt}), err
}

// prompt is the arguments, followed by what is piped in.
func (c *runCommand) prompt() (string, error) {
	prompt, input := strings.Join(c.Prompt, " "), bufio.NewReader(os.Stdin)
	if len(c.Prompt) == 0 || !c.JSON && isFed(input) {
		piped, err := io.ReadAll(io.LimitReader(input, 2*agent.MaxMessage+4))
		if err != nil {
			return "", err
		}
		decoded, _, ok := text.Decode(piped)
		if !ok {
			return "", errors.New("what was piped in is not text")
		}
		prompt = strings.Trim(prompt+"\n\n"+string(decoded), "\n")
	}
	return agent.CleanMessage(prompt)
}

// isFed reports whether stdin is a file, or a pipe that somebody writes to rather than one that was merely inherited.
func isFed(input *bufio.Reader) bool {
	const patience = 3 * time.Second
	if info, err := os.Stdin.Stat(); err != nil || !info.Mode().IsRegular() && info.Mode()&os.ModeNamedPipe == 0 {
		return false
	}
	spoke := make(chan struct{})
	go func() {
		_, _ = input.Peek(1) // reading it meets any error again
		close(spoke)
	}()
	select {
	case <-spoke:
		return true
	case <-time.After(patience):
		fmt.Fprintf(os.Stderr, "kosmo: nothing came on stdin in %s, so it is passed over. Add </dev/null to skip this wait.\n", patience)
		return false
	}
}

func (c *runCommand) attach(ctx context.Context, engine remote.Caller) (attached service.Attached, err error) {
	a := service.Attachment{Resume: c.Resume, Continue: c.Continue, Model: c.Model, Level: c.Reasoning, Allow: c.Allow, Env: os.Environ()}
	if c.Mode != nil {
		a.Mode = *c.Mode
	}
	if a.Project, err = filepath.Abs(c.Project); err != nil {
		return attached, err
	}
	err = engine.Call(ctx, &attached, "attach", a)
	return attached, err
}
