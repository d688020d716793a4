package agent

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzWhatAModelWrites(f *testing.F) {
	for _, seed := range []string{`{"path": "a"}`, `{"a":"\ud83d"}`, "[1]", "", "<tool_call>{\"name\":\"read\",\"arguments\":{}}</tool_call>", "see ./a/b.go."} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var object map[string]json.RawMessage
		if args, _ := repairArgs(text); json.Unmarshal(args, &object) != nil || object == nil || utf8.ValidString(text) && !utf8.Valid(args) {
			t.Errorf("%q was repaired to %q", text, args)
		}
		if builtIn().writtenAsText(text) && !strings.ContainsAny(text, "}>") {
			t.Errorf("%q was taken for a call", text)
		}
		if len(mentioned(text, []string{"a/b.go"})) > 0 && !strings.Contains(text, "b.go") {
			t.Errorf("%q was taken to name a file", text)
		}
	})
}
