package main

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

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
		r := &run{engine: engine, terminal: attached.Terminal}
		if c.JSON {
			r.face = script{attached.Conversation}
		} else {
			r.oneTurn, r.staysOn = len(opening) > 0, len(opening) == 0
			r.face = greet(attached, r.staysOn, attended, c.NoHistory)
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

// prompt is the arguments or, failing those, what is piped in.
func (c *runCommand) prompt() (string, error) {
	prompt := strings.Join(c.Prompt, " ")
	if len(c.Prompt) == 0 {
		piped, err := io.ReadAll(io.LimitReader(os.Stdin, 2*agent.MaxMessage+2))
		if err != nil {
			return "", err
		}
		decoded, _, ok := text.Decode(piped)
		if !ok {
			return "", errors.New("what was piped in is not text")
		}
		prompt = string(decoded)
	}
	return agent.CleanMessage(prompt)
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
