// Package prompt turns a conversation into a request, and holds the words that
// Kosmo says to models. Requests only grow at their end, as prompt caches and
// signed reasoning need: whatever changes is appended as a note.
package prompt

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/conversation"
)

//go:embed text
var texts embed.FS

func text(name string) string {
	data, err := texts.ReadFile("text/" + name + ".md")
	if err != nil {
		panic(err) // the names are constants
	}
	return strings.TrimSpace(string(data))
}

// Instructions are what the user and the project have written for the model. The zero value is none.
type Instructions struct{ Text, Hash string }

// Section is one source of instructions.
type Section struct{ Heading, Text string }

// NewInstructions joins the sections that hold anything.
func NewInstructions(sections ...Section) Instructions {
	var parts []string
	for _, section := range sections {
		if text := strings.TrimSpace(section.Text); text != "" {
			parts = append(parts, section.Heading, text)
		}
	}
	if len(parts) == 0 {
		return Instructions{}
	}
	text := strings.Join(parts, "\n\n")
	return Instructions{text, digest(text)}
}

// Note tells a model that the instructions have changed to these.
func (i Instructions) Note() string {
	if i.Text == "" {
		return "The instructions that you were given for this project have been removed, and no longer apply."
	}
	return "The instructions have changed. These replace the earlier ones.\n\n" + i.Text
}

// ModeNote tells a model the mode.
func ModeNote(mode conversation.Mode) string { return text(string(mode)) }

// Fingerprint identifies all that would make a conversation need a new prefix.
func Fingerprint(modelID, project string, tools []llms.Tool) string {
	parts := []string{modelID, project, text("system")}
	for _, tool := range tools {
		parts = append(parts, fmt.Sprintf("%s %s %s", tool.Function.Name, tool.Function.Description, tool.Function.Parameters))
	}
	return digest(strings.Join(parts, "\x00"))
}

// NewPrefix writes a conversation's system prompt.
func NewPrefix(fingerprint, project string, instructions Instructions) conversation.Prefix {
	system := fmt.Sprintf("%s\n\n# Project\nFolder: %s\nSystem: %s. Date: %s.",
		text("system"), project, runtime.GOOS, time.Now().Format(time.DateOnly))
	if instructions.Text != "" {
		system += "\n\n" + instructions.Text
	}
	return conversation.Prefix{Fingerprint: fingerprint, System: system, Instructions: instructions.Hash}
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:12])
}
