package scripted

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"kosmo/backend/model"
)

// check holds a request to the rules that are the same in every protocol.
func check(r *Request) error {
	switch {
	case r.Model == "":
		return errors.New("model is required")
	case len(r.Messages) == 0 || r.Messages[0].Role != user:
		return errors.New("the first message must be the user's")
	case r.Last().Role == assistant:
		return errors.New("the last message must not be the assistant's")
	}
	for i, name := range r.Tools {
		if !identifier(name, 64) || slices.Contains(r.Tools[:i], name) {
			return fmt.Errorf("tool name %q is invalid or repeated", name)
		}
	}
	h := history{ids: map[string]bool{}, prefix: newPrefix(r)}
	for i, m := range r.Messages {
		if err := h.add(m); err != nil {
			return fmt.Errorf("messages.%d: %w", i, err)
		}
	}
	return h.answered()
}

// history is the messages checked so far.
type history struct {
	role    string
	ids     map[string]bool
	waiting []string
	prefix  prefix
}

func (h *history) add(m Message) error {
	if m.signature != "" && m.signature != h.prefix.sign(m.Reasoning) {
		return errors.New("invalid signature: the reasoning was altered, or is bound to a different conversation or model")
	}
	for _, i := range m.Images {
		if err := errors.Join(i.check(), require(m.Role != assistant, "an assistant's message cannot hold an image")); err != nil {
			return err
		}
	}
	h.prefix.add(m)
	previous := h.role
	h.role = m.Role
	switch {
	case m.Role == tool && !slices.Contains(h.waiting, m.CallID):
		return fmt.Errorf("result %q answers no waiting call", m.CallID)
	case m.Role == tool:
		h.waiting = slices.DeleteFunc(h.waiting, func(id string) bool { return id == m.CallID })
		return nil
	case m.Role != user && m.Role != assistant:
		return fmt.Errorf("unexpected role %q", m.Role)
	case m.Role == previous:
		return errors.New("roles must alternate")
	case blank(m.Text) && len(m.Calls)+len(m.Images) == 0:
		return errors.New("the message is empty")
	}
	return errors.Join(h.answered(), h.call(m.Calls))
}

func (h *history) call(calls []Call) error {
	for _, call := range calls {
		switch {
		case !identifier(call.ID, 40) || h.ids[call.ID]:
			return fmt.Errorf("call id %q is invalid or repeated", call.ID)
		case call.Name == "":
			return fmt.Errorf("call %q has no name", call.ID)
		case !gjson.Valid(call.Args) || !gjson.Parse(call.Args).IsObject():
			return fmt.Errorf("the arguments of call %q are not a JSON object", call.ID)
		}
		h.ids[call.ID] = true
		h.waiting = append(h.waiting, call.ID)
	}
	return nil
}

func (h *history) answered() error {
	if len(h.waiting) > 0 {
		return fmt.Errorf("calls %q have no result", h.waiting)
	}
	return nil
}

func identifier(s string, longest int) bool {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return s != "" && len(s) <= longest && strings.Trim(s, alphabet) == ""
}

func blank(s string) bool { return strings.TrimSpace(s) == "" }

// only refuses an object with any other field, such as a sampling parameter, or with an empty list of tools.
func only(v gjson.Result, fields string) error {
	for key, value := range v.ForEach {
		if !slices.Contains(strings.Fields(fields), key.Str) {
			return fmt.Errorf("unsupported parameter %q", key.Str)
		}
		if key.Str == "tools" && !value.Get("0").Exists() {
			return errors.New("tools must not be empty")
		}
	}
	return nil
}

func require(ok bool, message string) error {
	if ok {
		return nil
	}
	return errors.New(message)
}

// readLevel takes the level that v names, if it names one.
func (r *Request) readLevel(v gjson.Result, known string) error {
	switch {
	case !v.Exists():
	case !slices.Contains(strings.Fields(known), v.Str):
		return fmt.Errorf("level %s is not one of: %s", v.Raw, known)
	case v.Str == "none":
		r.Level = model.Off
	default:
		r.Level = model.Level(strings.ToLower(v.Str))
	}
	return nil
}

func (r *Request) readTools(tools gjson.Result, name, schema string) error {
	for _, t := range tools.Array() {
		if t.Get(schema+".type").Str != "object" {
			return fmt.Errorf("the schema of tool %q must be of type object", t.Get(name).Str)
		}
		r.Tools = append(r.Tools, t.Get(name).Str)
	}
	return nil
}

// text reads content that is a string, or the text in a list of parts.
func text(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var parts []string
	for _, part := range content.Array() {
		if text := part.Get("text"); text.Exists() {
			parts = append(parts, text.Str)
		}
	}
	return strings.Join(parts, "\n\n")
}

// named refuses a result that does not carry the name of its call.
func (r *Request) named(id, name string) error {
	for _, m := range slices.Backward(r.Messages) {
		if m.Role == assistant {
			return require(slices.ContainsFunc(m.Calls, func(c Call) bool { return c.ID == id && c.Name == name }),
				"a result must have the id and the name of a call in the message before it")
		}
	}
	return nil
}
