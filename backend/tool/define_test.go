package tool

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"kosmo/backend/conversation"
)

type probeArgs struct {
	Name  string `json:"name" jsonschema:"What it is called"`
	Size  int    `json:"size,omitempty"`
	On    bool   `json:"on,omitempty"`
	Steps []struct {
		Files []string `json:"files"`
	} `json:"steps,omitempty"`
}

// probe gives back the arguments that it got, as its command.
func probe() Tool {
	return define("probe", "", Runs, func(_ Env, args probeArgs) (Action, error) {
		return Action{Command: fmt.Sprint(args), Do: func(context.Context) (conversation.Result, error) {
			return conversation.Result{Output: "\xff" + args.Name}, fmt.Errorf("%s: %w", args.Name, fs.ErrClosed)
		}}, nil
	})
}

var probeCalls = map[string]string{
	`{"name":""}`: "{ 0 false []}",
	`{"name":1.50,"size":"10","on":"True","steps":null}`:    "{1.50 10 true []}",
	`{"name":"a","size":2.0,"steps":"[{\"files\":\"f\"}]"}`: "{a 2 false [{[f]}]}",
	`{"name":"a","steps":[{}]}`:                             "{a 0 false [{[]}]}",
	`{}`:                                                    "`name` is missing",
	`{"name":null}`:                                         "`name` is missing",
	`{"Name":"a"}`:                                          "no argument `Name`; use `name`, `size` (optional), `on`",
	`{"name":{"a":1}}`:                                      "`name` must be a JSON string",
	`{"name":"a","size":1.5}`:                               "`size` must be a JSON integer",
	`{"name":"a","size":1e99}`:                              "`size` must be a JSON integer",
	`{"name":"a","size":"1 or 2"}`:                          "`size` must be a JSON integer",
	`{"name":"a","on":"yes"}`:                               "`on` must be a JSON boolean",
	`[]`:                                                    "`arguments` must be a JSON object",
	`{"name":"a"`:                                           "not valid JSON",
}

func TestDefineChecksArguments(t *testing.T) {
	for raw, want := range probeCalls {
		action, err := probe().Prepare(Env{Limit: 2048}, []byte(raw))
		if action.Command != want && (err == nil || !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: got %q, %v, want %q", raw, action.Command, err, want)
		}
	}
}

func TestDefineMakesPlainSchemas(t *testing.T) {
	got := string(probe().Schema)
	for _, part := range []string{`"required":["name"]`, `"description":"What it is called"`, `"files":{"type":"array","items":{"type":"string"}}`} {
		if !strings.Contains(got, part) {
			t.Errorf("%s lacks %s", got, part)
		}
	}
	if strings.Contains(got, "null") || strings.Contains(got, "additionalProperties") {
		t.Errorf("%s is not plain", got)
	}
}

func TestDefineFitsOutputsAndErrors(t *testing.T) {
	action, err := probe().Prepare(Env{Limit: 6}, []byte(`{"name":"èèèè"}`))
	if err != nil {
		t.Fatal(err)
	}
	if result, err := action.Do(t.Context()); result.Output != "\uFFFDè" || !errors.Is(err, fs.ErrClosed) || err.Error() != "èèè" {
		t.Errorf("got %q, %v", result.Output, err)
	}
}

func FuzzArguments(f *testing.F) {
	for raw := range probeCalls {
		f.Add(raw)
	}
	tool := probe()
	f.Fuzz(func(t *testing.T, raw string) {
		if _, err := tool.Prepare(Env{Limit: 2048}, []byte(raw)); err != nil && !strings.Contains(err.Error(), "`") {
			t.Errorf("%s: the error names no argument: %v", raw, err)
		}
	})
}
