package agent

import (
	"maps"
	"strings"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// maxRepeats is how often one call may fail with nothing changed in between.
const maxRepeats = 4

// failures counts how often each call has failed since the last one that may have mended something:
// an edit, or a command that had not been run since then. A command that has is kept with a count of 0.
type failures map[string]int

func (f failures) count(steps []conversation.Step) error {
	for _, step := range steps {
		key := step.Name + string(step.Args)
		switch result := step.Result; result.Outcome {
		case conversation.Errored, conversation.Refused:
			if f[key]++; f[key] >= maxRepeats {
				return Repeating.With("tool", step.Name, "times", maxRepeats, "cause", lastLine(result.Output))
			}
		case conversation.Succeeded:
			switch _, tried := f[key]; {
			case result.Change != nil:
				clear(f)
			case result.Run != nil:
				maps.DeleteFunc(f, func(_ string, count int) bool { return count > 0 && !tried })
				f[key] = 0
			}
		}
	}
	return nil
}

func lastLine(text string) string {
	return workspace.Clip(text[strings.LastIndexByte(text, '\n')+1:], 200)
}
