package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"kosmo/backend/conversation"
	"kosmo/backend/provider"
)

// call is a model's call in a form that every provider will take back.
type call struct {
	conversation.Call
	flaw   error // why it must not run, if so
	byUser bool  // the user asked for it, to check evidence
}

// The longest id and tool name that every provider accepts.
const maxID, maxName = 40, 64

var errTruncated = errors.New("this call did not run, because your reply reached the output limit and may be incomplete; make it again, in smaller parts if it is long")

// repairCalls gives each call an id of its own, and arguments that are a JSON object.
func repairCalls(reply provider.Reply, taken func(id string) bool) []call {
	calls := make([]call, len(reply.Calls))
	used := map[string]bool{}
	for i, sent := range reply.Calls {
		c := &calls[i]
		c.ID = sent.ID
		if c.ID == "" || c.ID != plainName(c.ID, maxID) || used[c.ID] || taken(c.ID) {
			c.ID = "call_" + NewID()
		}
		used[c.ID] = true
		c.Name = cmp.Or(plainName(sent.FunctionCall.Name, maxName), "unnamed")
		c.Args, c.flaw = repairArgs(sent.FunctionCall.Arguments)
		if reply.Stop == provider.Truncated {
			c.flaw = errTruncated
		}
	}
	return calls
}

func plainName(name string, limit int) string {
	name = strings.Map(func(r rune) rune {
		if r == '-' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, name)
	return name[:min(len(name), limit)]
}

// repairArgs compacts the arguments as the store will, so that a restart sends the same bytes.
func repairArgs(sent string) (json.RawMessage, error) {
	var args bytes.Buffer
	err := json.Compact(&args, []byte(cmp.Or(strings.TrimSpace(sent), "{}")))
	if err == nil && args.Bytes()[0] != '{' {
		err = errors.New("they are another kind of value")
	}
	if err == nil && hasHalfACharacter(args.String()) {
		err = errors.New("they hold half of a surrogate pair")
	}
	if err != nil {
		return json.RawMessage("{}"), fmt.Errorf("this call did not run, because its arguments are not a valid JSON object (%w); make it again", err)
	}
	return args.Bytes(), nil
}

var escapes = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f]..)|.)`)
})

// hasHalfACharacter finds an escape that Go accepts and providers refuse.
func hasHalfACharacter(args string) bool {
	return strings.Contains(args, `\u`) && slices.ContainsFunc(escapes().FindAllStringSubmatch(args, -1), func(match []string) bool { return match[1] != "" })
}
