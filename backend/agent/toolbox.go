package agent

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/model"
	"kosmo/backend/tool"
)

// toolbox is the tools that a model is offered. It is the same in every mode.
type toolbox struct {
	tools   []tool.Tool
	schemas []llms.Tool
}

var builtIn = sync.OnceValue(func() (box toolbox) {
	for _, t := range []tool.Tool{
		tool.Read(), tool.Glob(), tool.Grep(), tool.Edit(), tool.Write(), tool.Shell(), tool.Job(), tool.Fetch(), tool.ProposePlan(), tool.Step(),
	} {
		box = box.with(t)
	}
	return box
})

func (b toolbox) with(t tool.Tool) toolbox {
	function := &llms.FunctionDefinition{Name: t.Name, Description: t.Description, Parameters: t.Schema}
	return toolbox{append(slices.Clip(b.tools), t), append(slices.Clip(b.schemas), llms.Tool{Type: "function", Function: function})}
}

func toolsFor(m model.Model) toolbox {
	if !m.Tools {
		return toolbox{}
	}
	return builtIn()
}

func (b toolbox) find(name string) (tool.Tool, error) {
	if i := slices.IndexFunc(b.tools, func(t tool.Tool) bool { return t.Name == name }); i >= 0 {
		return b.tools[i], nil
	}
	var names []string
	for _, t := range b.tools {
		names = append(names, t.Name)
	}
	return tool.Tool{}, fmt.Errorf("there is no tool named %s; the tools are: %s", name, strings.Join(names, ", "))
}

const callAsTextNote = "Your reply holds a tool call written as plain text, and nothing ran. To use the tool, make a real tool call."

// writtenAsText reports whether a reply ends in an attempt at a call, as small
// models write when they miss the wire format. An example amid prose does not count.
func (b toolbox) writtenAsText(text string) bool {
	text = strings.TrimSpace(text)
	for _, closing := range []string{"```", "</tool_call>", "]"} {
		text = strings.TrimSpace(strings.TrimSuffix(text, closing))
	}
	if strings.HasSuffix(text, "</function>") {
		return slices.ContainsFunc(b.tools, func(t tool.Tool) bool { return strings.Contains(text, "<function="+t.Name+">") })
	}
	if !strings.HasSuffix(text, "}") {
		return false
	}
	const mostTries = 8
	for range mostTries {
		_, text, _ = strings.Cut(text, "{")
		var written struct {
			Name                  string
			Arguments, Parameters json.RawMessage
		}
		if json.Unmarshal([]byte("{"+text), &written) == nil {
			_, err := b.find(written.Name)
			return err == nil && len(written.Arguments)+len(written.Parameters) > 0
		}
	}
	return false
}
