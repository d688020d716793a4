package provider

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/conversation"
	"kosmo/backend/model"
)

// draft is a reply as it arrives, in any protocol.
type draft struct {
	api     model.API
	onPiece func(text, reasoning string)

	text, reasoning strings.Builder
	parted          bool // more reasoning starts a new paragraph
	tags            thinkTags
	calls           []*draftCall
	layout          []part
	usage           conversation.Usage
	stop            StopReason
}

type draftCall struct {
	id, name string
	args     strings.Builder
	whole    string // the arguments, should none be streamed
	place    int    // in the layout
}

// say adds text as the model wrote it.
func (d *draft) say(text string) { d.show(d.tags.split(text)) }

func (d *draft) show(text, reasoning string) {
	d.think(reasoning)
	if text == "" {
		return
	}
	d.text.WriteString(text)
	d.lastText().Length += len(text)
	if d.onPiece != nil {
		d.onPiece(text, "")
	}
}

func (d *draft) think(reasoning string) {
	if reasoning == "" {
		return
	}
	if d.parted {
		reasoning, d.parted = "\n\n"+reasoning, false
	}
	d.reasoning.WriteString(reasoning)
	if d.onPiece != nil {
		d.onPiece("", reasoning)
	}
}

// paragraph parts the reasoning that follows from any before it.
func (d *draft) paragraph() { d.parted = d.reasoning.Len() > 0 }

// lastText is the part to which text is being added.
func (d *draft) lastText() *part {
	if len(d.layout) == 0 || d.layout[len(d.layout)-1].Kind != textPart {
		d.open(textPart)
	}
	return &d.layout[len(d.layout)-1]
}

// open adds a part to the layout, and returns its place there.
func (d *draft) open(kind partKind) int {
	d.layout = append(d.layout, part{Kind: kind})
	return len(d.layout) - 1
}

// keep fills a place with reasoning that is whole, and so safe to send back.
func (d *draft) keep(place int, reasoning any) {
	d.layout[place].Data, _ = json.Marshal(reasoning) // cannot fail: it was decoded from JSON
}

func (d *draft) call(id, name string) *draftCall {
	c := &draftCall{id: id, name: name, place: d.open(callPart)}
	d.calls = append(d.calls, c)
	return c
}

func (d *draft) reply(ended bool) Reply {
	d.show(d.tags.flush())
	r := Reply{Text: d.text.String(), Reasoning: d.reasoning.String(), Replay: encodeReplay(d.api, d.layout), Usage: d.usage}
	if ended {
		r.Stop = d.stop
	}
	for _, c := range d.calls {
		args := c.args.String()
		if r.Stop == Finished {
			args = cmp.Or(args, c.whole, "{}") // a tool without parameters streams none
		}
		r.Calls = append(r.Calls, llms.ToolCall{ID: c.id, Type: "function", FunctionCall: &llms.FunctionCall{Name: c.name, Arguments: args}})
	}
	return r
}

// usageOf is for the protocols whose count of the prompt includes the cache.
func usageOf(prompt, cached, written, output, reasoning int) conversation.Usage {
	return conversation.Usage{Input: max(0, prompt-cached-written), Cached: cached, CacheWrite: written, Output: output, Reasoning: reasoning}
}
