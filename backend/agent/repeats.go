package agent

import (
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// maxRepeats is how often one call may fail with nothing changed in between.
const maxRepeats = 4

// failures counts how often each call has failed since the last one that changed something.
type failures map[string]int

func (f failures) count(steps []conversation.Step) error {
	for _, step := range steps {
		switch result := step.Result; result.Outcome {
		case conversation.Errored, conversation.Refused:
			key := step.Name + string(step.Args)
			if f[key]++; f[key] >= maxRepeats {
				return Repeating.With("tool", step.Name, "times", maxRepeats, "cause", lastLine(result.Output))
			}
		case conversation.Succeeded:
			if result.Change != nil || result.Run != nil {
				clear(f)
			}
		}
	}
	return nil
}

func lastLine(text string) string {
	return workspace.Clip(text[strings.LastIndexByte(text, '\n')+1:], 200)
}
