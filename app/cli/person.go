package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"

	"kosmo/backend/conversation"
	"kosmo/backend/service"
)

// person is the face for people: the answer on stdout, and everything else on stderr.
type person struct {
	chatting bool // lines of input are messages
	attended bool // somebody can answer questions
	live     bool // stdout is a terminal

	reply   strings.Builder
	replied bool
}

func greet(attached service.Attached, chatting, attended, noHistory bool) *person {
	p := &person{chatting: chatting, attended: attended, live: term.IsTerminal(int(os.Stdout.Fd()))}
	greeting := attached.Model.ID + " · " + price(attached.Model.Price)
	if !noHistory {
		greeting += " · conversation " + attached.Conversation
	}
	p.say(greeting)
	if chatting {
		p.say("Type a message. Ctrl-C stops a turn, and Ctrl-D leaves.")
	}
	return p
}

func (*person) say(line string) { fmt.Fprintln(os.Stderr, printable(line)) }

func (p *person) show(event conversation.Event) {
	switch body := event.Body.(type) {
	case conversation.Text:
		p.reply.WriteString(body.Text)
		if p.live {
			fmt.Print(printable(body.Text))
		}
	case conversation.Replied:
		p.endReply(true)
	case conversation.Retrying:
		p.endReply(false)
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
	case conversation.TurnEnded:
		p.endReply(true)
		p.say(ending(body.Status, body.Problem, body.Facts))
	}
}

// endReply is when a pipe or a file gets the reply, so that one which is cut and asked for again is not there twice.
func (p *person) endReply(keep bool) {
	text := p.reply.String()
	p.reply.Reset()
	switch {
	case p.live && text != "" && !strings.HasSuffix(text, "\n"):
		fmt.Println()
	case !p.live && keep && strings.TrimSpace(text) != "":
		if p.replied {
			fmt.Println()
		}
		fmt.Println(strings.TrimRight(text, "\n"))
		p.replied = true
	}
}

func (p *person) ask(q conversation.Question) {
	p.say(questionText(q))
	if !p.attended {
		p.say("Nobody can answer here. To let a command run, name it with --allow.")
		return
	}
	for _, choice := range q.Choices {
		p.say(fmt.Sprintf("  [%c] %s", choice[0], choiceText(q, choice)))
	}
}

// read takes a choice, or its initial, as an answer. Only a denial can have more words, so no message can allow anything.
func (p *person) read(line string, open *conversation.Question) (*service.Command, error) {
	if line = strings.TrimSpace(line); line == "" {
		return nil, nil
	}
	if open != nil {
		word, reason, _ := strings.Cut(line, " ")
		word = strings.ToLower(word)
		i := slices.IndexFunc(open.Choices, func(c conversation.Choice) bool { return word == string(c) || word == string(c[:1]) })
		if i < 0 || reason != "" && open.Choices[i] != conversation.Deny {
			return nil, errors.New("type one of the letters above, then Enter")
		}
		return &service.Command{Type: "answer", ID: open.ID, Choice: open.Choices[i], Reason: reason}, nil
	}
	if !p.chatting {
		return nil, nil
	}
	return &service.Command{Type: "send", Text: line}, nil
}

func (p *person) refuse(_ service.Command, err error) { p.say(err.Error()) }
