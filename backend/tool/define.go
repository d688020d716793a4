package tool

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"kosmo/backend/conversation"
	"kosmo/backend/workspace"
)

// define makes a tool whose arguments are the fields of Args. A field is required
// unless it is omitempty, and its jsonschema tag describes it to the model.
// Whatever prepare does, outputs and errors are valid UTF-8 within Env.Limit.
func define[Args any](name, description string, effect Effect, prepare func(Env, Args) (Action, error)) Tool {
	schema, err := jsonschema.For[Args](nil)
	var wire []byte
	if err == nil {
		simplify(schema)
		wire, err = json.Marshal(schema)
	}
	if err != nil {
		panic(fmt.Sprintf("the arguments of %s have no schema: %v", name, err))
	}
	return Tool{Name: name, Description: description, Effect: effect, Schema: wire,
		Prepare: func(env Env, raw json.RawMessage) (Action, error) {
			var args Args
			if err := decode(schema, raw, &args); err != nil {
				return Action{}, env.fitError(err)
			}
			action, err := prepare(env, args)
			if err != nil {
				return Action{}, env.fitError(err)
			}
			do := action.Do
			action.Do = func(ctx context.Context) (conversation.Result, error) {
				result, err := do(ctx)
				result.Output = env.fit(result.Output)
				return result, env.fitError(err)
			}
			return action, nil
		}}
}

// simplify keeps to the part of JSON Schema that every provider accepts.
func simplify(s *jsonschema.Schema) {
	if len(s.Types) > 0 { // null, then the real type
		s.Type, s.Types = s.Types[len(s.Types)-1], nil
	}
	s.AdditionalProperties = nil
	if s.Items != nil {
		simplify(s.Items)
	}
	for _, property := range s.Properties {
		simplify(property)
	}
}

func valid(text string) string { return strings.ToValidUTF8(text, "\uFFFD") }

func (e Env) fit(text string) string { return workspace.Clip(valid(text), e.Limit) }

func (e Env) fitError(err error) error {
	if err == nil || e.fit(err.Error()) == err.Error() {
		return err
	}
	return fittedError{err, e.fit(err.Error())}
}

// fittedError is an error with a shortened message.
type fittedError struct {
	cause   error
	message string
}

func (e fittedError) Error() string { return e.message }
func (e fittedError) Unwrap() error { return e.cause }
