package provider

import (
	"cmp"
	"strings"
	"testing"

	"kosmo/backend/model"
)

func TestAReplayFitsWhateverBecameOfItsMessage(t *testing.T) {
	d := &draft{api: model.Anthropic}
	d.keep(d.open(reasoningPart), 1)
	d.say("uno ")
	d.call("secret-id", "f").args.WriteString("secret-arguments")
	d.keep(d.open(reasoningPart), 2)
	d.say("due")
	d.open(reasoningPart) // cut before it was whole
	replay := d.reply(false).Replay
	equal(t, "holds the call", strings.Contains(string(replay), "secret"), false)

	for _, c := range []struct{ replay, text, calls, want string }{
		{string(replay), "uno due", "a", "1,uno ,a,2,due"},
		{string(replay), "uno due", "", "1,uno ,2,due"},
		{string(replay), "uno due", "a b", "1,uno ,a,2,due,b"},
		{string(replay), "uno", "a", "1,uno,a"},
		{string(replay), "uno due tre", "", "1,uno due tre"},
		{string(replay), "", "a", "1,a"},
		{`{"api":"gemini","parts":[{"kind":"reasoning","data":1}]}`, "uno", "a", "uno,a"},
		{`{"api":"anthropic","parts":[{"kind":"text","length":-1}]}`, "uno", "", "uno"},
		{`{"api":`, "uno", "a", "uno,a"},
	} {
		turn := turn{replay: []byte(c.replay), texts: []string{c.text}}
		for id := range strings.FieldsSeq(c.calls) {
			turn.calls = append(turn.calls, call{id: id})
		}
		var got []string
		for _, p := range turn.parts(model.Anthropic) {
			got = append(got, cmp.Or(string(p.Data), p.text, p.call.id))
		}
		equal(t, "parts", strings.Join(got, ","), c.want)
	}
}
