package provider

import (
	"testing"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/model"
	"kosmo/backend/scripted"
)

func TestReply(t *testing.T) {
	s := scripted.Start(t, scripted.Replies(scripted.Reply{Reasoning: "controllo il file", Text: "Ecco qui", Calls: []scripted.Call{scripted.Tool("read", "path", "a.go"), scripted.Tool("read", "path", "b.go")}}))
	r, err := Generate(t.Context(), New(Endpoint{API: model.OpenAIChat, BaseURL: s.URL}, model.Model{Name: "m", Context: 8000}), Request{Messages: []llms.MessageContent{llms.TextParts(llms.ChatMessageTypeSystem, "s"), llms.TextParts(llms.ChatMessageTypeHuman, "hi")}})
	if err != nil || r.Text != "Ecco qui" || r.Calls[1].FunctionCall.Arguments != `{"path":"b.go"}` || r.Stop != Finished {
		t.Fatal(r, err)
	}
}
