package provider

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tmc/langchaingo/llms"
)

// BenchmarkEncode encodes a history of 300 KB: at first, and as the next step of a conversation.
func BenchmarkEncode(b *testing.B) {
	code := strings.Repeat("\tif a < b && ok {\n\t\treturn fmt.Errorf(\"no such file %q\", name)\n\t}\n", 60)
	for _, api := range apis {
		previous, r := Request{}, asking("Ciao")
		for i := range 60 {
			d := &draft{api: api}
			d.keep(d.open(reasoningPart), map[string]string{"reasoning_content": code[:1000]})
			d.say("Reading the next file.")
			d.call(fmt.Sprint("call_", i), "read").args.WriteString(`{"path":"backend/provider/encode.go"}`)
			previous, r = r, after(r, d.reply(true))
			r.Messages[len(r.Messages)-1].Parts[0] = Result{ToolCallResponse: llms.ToolCallResponse{ToolCallID: fmt.Sprint("call_", i), Name: "read", Content: code}}
		}
		a := &adapter{endpoint: Endpoint{API: api, BaseURL: "localhost"}, model: reasoner()}
		encodeOnly(b, a, previous)
		for name, last := range map[string]*[]encodedTurn{"first": nil, "next": a.last.Load()} {
			b.Run(string(api)+"/"+name, func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					a.last.Store(last)
					b.SetBytes(int64(len(encodeOnly(b, a, r))))
				}
			})
		}
	}
}
