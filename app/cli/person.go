package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/term"

	"kosmo/backend/conversation"
	"kosmo/backend/plan"
	"kosmo/backend/report"
	"kosmo/backend/service"
)

// person is the face for people: the answer on stdout, and everything else on stderr.
type person struct {
	out          io.Writer
	conversation string
	chatting     bool // lines of input are messages
	attended     bool // somebody can answer questions
	live         bool // stdout is a terminal

	reply   strings.Builder
	cut     bool // reply is being asked for again
	replied bool
}

func greet(out io.Writer, attached service.Attached, chatting, attended, noHistory bool) *person {
	p := &person{out: out, conversation: attached.Conversation, chatting: chatting, attended: attended, live: term.IsTerminal(int(os.Stdout.Fd()))}
	greeting := attached.Model.ID + " · " + price(attached.Model.Price)
	if !noHistory {
		greeting += " · conversation " + attached.Conversation
	}
	p.say(greeting)
	if chatting {
		p.say("Type a message, or /mode MODE, /approve REVISION, /compact, /resume or /retry. Ctrl-C stops a turn, and Ctrl-D leaves.")
	}
	return p
}

func (*person) say(line string) { fmt.Fprintln(os.Stderr, printable(line)) }

func (p *person) show(event conversation.Event) {
	switch body := event.Body.(type) {
	case conversation.Text:
		p.stream(body.Text)
	case conversation.Replied:
		if len(body.Calls) > 0 {
			p.dropCutReply()
		}
		p.endReply()
	case conversation.Retrying:
		p.endLine()
		p.cut = true
		p.say(fmt.Sprintf("%s Trying again in %s (%d of %d).", body.Problem, time.Until(body.At).Round(100*time.Millisecond), body.Attempt, body.Of))
	case conversation.MessageQueued:
		p.say("Queued for after this turn.")
	case conversation.ToolStarted:
		p.say("• " + body.Name + " " + conversation.Title(body.Subject()))
	case conversation.ToolOutput:
		fmt.Fprint(os.Stderr, printable(body.Text))
	case conversation.ToolFinished:
		if outcome := outcome(body.Result); outcome != "" {
			p.say("  " + outcome)
		}
	case conversation.Question:
		p.ask(body)
	case conversation.PlanProposed:
		p.stream(plan.Text(body.Draft))
		p.endReply()
		p.say(p.howToApprove(body.Number))
	case conversation.EvidenceChanged:
		p.say(fmt.Sprintf("Evidence %s is %s.", body.Ref, body.Status))
	case conversation.Compacted:
		p.say(fmt.Sprintf("Compacted the context from %d to %d tokens.", body.Before, body.After))
	case conversation.TurnEnded:
		p.endReply()
		p.say(report.Ending(body.Status, body.Problem, body.Facts))
	}
}

func (p *person) stream(text string) {
	p.dropCutReply()
	if p.reply.WriteString(text); p.live {
		fmt.Fprint(p.out, printable(text))
	}
}

func (p *person) dropCutReply() {
	if p.cut {
		p.reply.Reset()
		p.cut = false
	}
}

func (p *person) endLine() {
	if text := p.reply.String(); p.live && text != "" && !strings.HasSuffix(text, "\n") {
		fmt.Fprintln(p.out)
		p.reply.WriteString("\n")
	}
}

func (p *person) howToApprove(revision int) string {
	if p.chatting {
		return fmt.Sprintf("To approve revision %d, type /approve %[1]d. Any other message is feedback.", revision)
	}
	return fmt.Sprintf("To approve revision %d: kosmo run --resume %s --approve %[1]d", revision, p.conversation)
}

// endReply is when a pipe or a file gets the reply, so that one which is cut and asked for again is not there twice.
func (p *person) endReply() {
	p.endLine()
	if text := strings.TrimRight(p.reply.String(), "\n"); !p.live && strings.TrimSpace(text) != "" {
		if p.replied {
			text = "\n" + text
		}
		fmt.Fprintln(p.out, text)
		p.replied = true
	}
	p.reply.Reset()
	p.cut = false
}

func (p *person) ask(q conversation.Question) {
	p.say(questionText(q))
	if !p.attended {
		p.say("Nobody can answer here. --allow lets a command run unasked.")
		return
	}
	for _, choice := range q.Choices {
		p.say(fmt.Sprintf("  [%s] %s", initial(q.Choices, choice), choiceText(q, choice)))
	}
}

// initial is a choice's first letter or, if another has the same, its whole name.
func initial(choices []conversation.Choice, choice conversation.Choice) string {
	if slices.ContainsFunc(choices, func(c conversation.Choice) bool { return c != choice && c[0] == choice[0] }) {
		return string(choice)
	}
	return string(choice[:1])
}

// read takes a choice, or its initial, as an answer. Only a denial can have more words, so no message can allow anything.
func (p *person) read(line string, open *conversation.Question) (*service.Command, error) {
	if line = strings.TrimSpace(line); line == "" {
		return nil, nil
	}
	if open != nil {
		word, reason, _ := strings.Cut(line, " ")
		word = strings.ToLower(word)
		i := slices.IndexFunc(open.Choices, func(c conversation.Choice) bool { return word == string(c) || word == initial(open.Choices, c) })
		if i < 0 || reason != "" && open.Choices[i] != conversation.Deny {
			return nil, errors.New("type one of the choices in brackets above, then Enter")
		}
		return &service.Command{Type: "answer", ID: open.ID, Choice: open.Choices[i], Reason: reason}, nil
	}
	if !p.chatting {
		return nil, nil
	}
	return typedCommand(line), nil
}

func typedCommand(line string) *service.Command {
	switch word, argument, _ := strings.Cut(line, " "); word {
	case "/mode":
		return &service.Command{Type: "mode", Mode: conversation.Mode(argument)}
	case "/approve":
		revision, _ := strconv.Atoi(argument) // there is no revision 0, as the refusal will say
		return &service.Command{Type: "approve", Revision: revision}
	case "/compact", "/resume", "/retry":
		return &service.Command{Type: word[1:]}
	}
	return &service.Command{Type: "send", Text: line}
}

func (p *person) refuse(_ service.Command, err error) { p.say(err.Error()) }
