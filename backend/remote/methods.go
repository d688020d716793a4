// Package remote lets a face call Go methods by name, with JSON arguments: in
// the same process, as the window does, or over a socket that only this user can
// open. It knows no method by name, so a new one needs nothing here.
package remote

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"reflect"
	"runtime/debug"
	"strings"

	"kosmo/backend/problem"
)

// UnknownMethod is a call to something that the other side does not offer.
const UnknownMethod problem.Code = "remote.unknownMethod"

// Caller is a way to the engine.
type Caller interface {
	// Call calls a method, and decodes what it returns into result unless that is nil.
	Call(ctx context.Context, result any, method string, args ...any) error
}

// Methods are those of some receivers that take a context first and return an
// error last, after at most one result. Their names start in lower case.
type Methods map[string]reflect.Value

// MethodsOf finds the receivers' methods.
func MethodsOf(receivers ...any) Methods {
	methods := Methods{}
	for _, receiver := range receivers {
		for method, bound := range reflect.ValueOf(receiver).Methods() {
			if signature := bound.Type(); signature.NumIn() > 0 && signature.In(0) == reflect.TypeFor[context.Context]() {
				methods[strings.ToLower(method.Name[:1])+method.Name[1:]] = bound
			}
		}
	}
	return methods
}

// Reply is what a call returned.
type Reply struct {
	Result  any              `json:"result,omitempty"`
	Problem *problem.Problem `json:"problem,omitempty"`
}

// Invoke calls a method with a JSON array of arguments. A panic fails that call alone.
func (m Methods) Invoke(ctx context.Context, method string, args []byte) (reply Reply) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("panic in a call", "method", method, "cause", cause, "stack", string(debug.Stack()))
			reply = Reply{Problem: problem.From(fmt.Errorf("panic in %s: %v", method, cause))}
		}
	}()
	function, ok := m[method]
	if !ok {
		return Reply{Problem: UnknownMethod.With("method", method)}
	}
	in, err := decodeArguments(ctx, function.Type(), args)
	if err != nil {
		return Reply{Problem: problem.From(fmt.Errorf("arguments of %s: %w", method, err))}
	}
	out := function.Call(in)
	if err, _ := reflect.TypeAssert[error](out[len(out)-1]); err != nil {
		return Reply{Problem: problem.From(err)}
	}
	if len(out) > 1 {
		reply.Result = out[0].Interface()
	}
	return reply
}

func decodeArguments(ctx context.Context, signature reflect.Type, data []byte) ([]reflect.Value, error) {
	var args []json.RawMessage
	if err := json.Unmarshal(data, &args); err != nil {
		return nil, err
	}
	if want := signature.NumIn() - 1; len(args) != want {
		return nil, fmt.Errorf("got %d, want %d", len(args), want)
	}
	in := []reflect.Value{reflect.ValueOf(ctx)}
	for i, arg := range args {
		value := reflect.New(signature.In(i + 1))
		if err := json.Unmarshal(arg, value.Interface()); err != nil {
			return nil, err
		}
		in = append(in, value.Elem())
	}
	return in, nil
}

// Call calls a method in this process. Its result must have the type that result points to.
func (m Methods) Call(ctx context.Context, result any, method string, args ...any) error {
	encoded, err := json.Marshal(args)
	if err != nil {
		return err
	}
	reply := m.Invoke(ctx, method, encoded)
	if reply.Problem != nil {
		return reply.Problem
	}
	if result != nil {
		reflect.ValueOf(result).Elem().Set(reflect.ValueOf(reply.Result))
	}
	return nil
}
