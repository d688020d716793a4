package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"kosmo/backend/agent"
	"kosmo/backend/conversation"
	"kosmo/backend/service"
)

// script is the face of --json.
type script struct {
	Conversation string `json:"conversation"`
	out          io.Writer
}

func (s script) show(event conversation.Event) { s.print(event) }

func (script) read(line string, _ *conversation.Question) (*service.Command, error) {
	if len(line) > maxLine {
		return nil, fmt.Errorf("the line is over %d MB", maxLine>>20)
	}
	if line = strings.TrimSpace(strings.TrimPrefix(line, "\uFEFF")); line == "" {
		return nil, nil
	}
	var command service.Command
	if err := json.Unmarshal([]byte(line), &command); err != nil {
		return &command, fmt.Errorf("the line is not a JSON command: %w", err)
	}
	return &command, nil
}

func (s script) refuse(command service.Command, err error) {
	s.print(map[string]string{"type": "refused", "command": command.Type, "reason": err.Error()})
}

func (s script) print(line any) {
	data, err := conversation.JoinObjects(line, s)
	if err != nil {
		fmt.Fprintln(os.Stderr, "kosmo:", err)
		return
	}
	fmt.Fprintf(s.out, "%s\n", data)
}

// maxLine has room for the longest message with every byte escaped.
const maxLine = 8 * agent.MaxMessage

// lines reads until the input ends. Of a line that is over maxLine, it keeps only a little more than that.
func lines(input io.Reader) <-chan string {
	out := make(chan string)
	go func() {
		defer close(out)
		var line []byte
		for reader := bufio.NewReader(input); ; {
			part, more, err := reader.ReadLine()
			if err != nil {
				return
			}
			if len(line) <= maxLine {
				line = append(line, part...)
			}
			if !more {
				out <- string(line)
				line = nil
			}
		}
	}()
	return out
}
