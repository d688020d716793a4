package provider

import "testing"

func splitThink(chunks ...string) string {
	var d draft
	for _, chunk := range chunks {
		d.say(chunk)
	}
	reply := d.reply(true)
	return reply.Reasoning + "|" + reply.Text
}

var thinkCases = map[string]string{
	"<think>boh</think>Ecco":               "boh|Ecco",
	"\n<think>\na < b\n</think>\n\nEcco\n": "a < b|Ecco\n",
	"<think>\n\n</think>\n\nEcco":          "|Ecco",
	"<think>a</think>b<think>c</think>":    "a|b<think>c</think>",
	"<think>never closed </thi":            "never closed </thi|",
	"```\n<think>boh</think>\n```":         "|```\n<think>boh</think>\n```",
	"  <thing> stays":                      "|  <thing> stays",
	"<thi":                                 "|<thi",
}

func TestThinkTagsWhereverTheChunksAreCut(t *testing.T) {
	for text, want := range thinkCases {
		for i := range len(text) {
			for j := i; j < len(text); j++ {
				equal(t, text, splitThink(text[:i], text[i:j], text[j:]), want)
			}
		}
	}
}

func FuzzThinkTags(f *testing.F) {
	f.Add("<th", "ink>boh</thi", "nk>Ecco")
	for text := range thinkCases {
		f.Add(text[:2], text[2:], "")
	}
	f.Fuzz(func(t *testing.T, a, b, c string) { equal(t, "in chunks", splitThink(a, b, c), splitThink(a+b+c)) })
}
