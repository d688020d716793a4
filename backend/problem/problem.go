// Package problem holds the errors that a user reads. A problem is a code and
// its arguments, so each face can word it in the user's language.
//
// The code "area.name" is worded under "name" in locales/LANGUAGE/area.json,
// where {{argument}} marks an argument's place.
package problem

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

//go:embed locales
var locales embed.FS

// Code names a kind of problem. It is an error itself, and the target for errors.Is.
type Code string

// Internal stands for any fault that has no wording of its own.
const Internal Code = "general.internal"

func (c Code) Error() string { return c.With().Error() }

// With makes a problem from alternating argument names and values.
func (c Code) With(args ...any) *Problem {
	p := &Problem{Code: c, Args: make(map[string]string, len(args)/2)}
	for i := 0; i+1 < len(args); i += 2 {
		p.Args[fmt.Sprint(args[i])] = fmt.Sprint(args[i+1])
	}
	return p
}

// Problem is one occurrence of a Code.
type Problem struct {
	Code Code              `json:"code"`
	Args map[string]string `json:"args,omitempty"`
}

// From finds the problem in err's chain, or words err as an internal fault.
// It returns nil for nil.
func From(err error) *Problem {
	if err == nil {
		return nil
	}
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	if code, ok := errors.AsType[Code](err); ok {
		return code.With()
	}
	return Internal.With("cause", err)
}

func (p *Problem) Error() string { return p.In("en") }

// Is reports whether target is this problem's code.
func (p *Problem) Is(target error) bool { return target == p.Code }

// In words the problem in a language, or gives the bare code if it has no wording there.
func (p *Problem) In(language string) string {
	area, name, _ := strings.Cut(string(p.Code), ".")
	var sentences map[string]string
	data, err := locales.ReadFile("locales/" + language + "/" + area + ".json")
	if err != nil || json.Unmarshal(data, &sentences) != nil || sentences[name] == "" {
		return string(p.Code)
	}
	var places []string
	for name, value := range p.Args {
		places = append(places, "{{"+name+"}}", value)
	}
	return strings.NewReplacer(places...).Replace(sentences[name])
}
