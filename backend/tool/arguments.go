package tool

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
)

// decode checks raw against schema and stores it in args. It forgives a value of
// the wrong type that can mean only one thing, and never a missing or unknown one.
func decode(schema *jsonschema.Schema, raw json.RawMessage, args any) error {
	value, ok := parseJSON(raw)
	if !ok {
		return fmt.Errorf("the arguments are not valid JSON; send an object with %s", listed(schema))
	}
	value, err := conform(schema, value, "")
	if err != nil {
		return err
	}
	if raw, err = json.Marshal(value); err != nil {
		return err
	}
	return json.Unmarshal(raw, args)
}

func parseJSON(raw []byte) (value any, ok bool) {
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.UseNumber()
	ok = decoder.Decode(&value) == nil && len(bytes.TrimSpace(raw[decoder.InputOffset():])) == 0
	return value, ok
}

// conform gives value as the type that s wants. where names it in errors.
func conform(s *jsonschema.Schema, value any, where string) (any, error) {
	if text, ok := value.(string); ok && s.Type != "string" {
		value = unquote(s, text)
	}
	switch v := value.(type) {
	case map[string]any:
		if s.Type == "object" {
			return v, conformObject(s, v, where)
		}
	case []any:
		if s.Type == "array" {
			return v, conformArray(s, v, where)
		}
	case json.Number:
		if number, ok := conformNumber(s, v); ok {
			return number, nil
		}
	case bool:
		if s.Type == "boolean" {
			return v, nil
		}
	case string:
		if s.Type == "string" {
			return v, nil
		}
	}
	return nil, fmt.Errorf("`%s` must be a JSON %s", cmp.Or(where, "arguments"), s.Type)
}

// unquote undoes the quotes that small models put round other types, and takes a lone string as a list of one.
func unquote(s *jsonschema.Schema, text string) any {
	if s.Type == "boolean" {
		text = strings.ToLower(text)
	}
	if s.Type == "array" && text != "" && !strings.HasPrefix(strings.TrimSpace(text), "[") {
		return []any{text}
	}
	if value, ok := parseJSON([]byte(text)); ok {
		return value
	}
	return text
}

func conformNumber(s *jsonschema.Schema, n json.Number) (any, bool) {
	switch s.Type {
	case "string":
		return n.String(), true
	case "integer":
		f, err := n.Float64()
		return int64(f), err == nil && f == math.Trunc(f) && math.Abs(f) <= 1<<53
	}
	return n, s.Type == "number"
}

func conformArray(s *jsonschema.Schema, items []any, where string) (err error) {
	for i, item := range items {
		if items[i], err = conform(s.Items, item, where+"["+strconv.Itoa(i)+"]"); err != nil {
			return err
		}
	}
	return nil
}

func conformObject(s *jsonschema.Schema, fields map[string]any, where string) (err error) {
	if where != "" {
		where += "."
	}
	maps.DeleteFunc(fields, func(_ string, value any) bool { return value == nil })
	for _, name := range slices.Sorted(maps.Keys(fields)) {
		property := s.Properties[name]
		if property == nil {
			return fmt.Errorf("there is no argument `%s%.60s`; use %s", where, name, listed(s))
		}
		if fields[name], err = conform(property, fields[name], where+name); err != nil {
			return err
		}
	}
	for _, name := range s.Required {
		if fields[name] == nil && s.Properties[name].Type != "array" { // a missing list is an empty one
			return fmt.Errorf("`%s%s` is missing; make the call again with %s", where, name, listed(s))
		}
	}
	return nil
}

// listed names an object's fields.
func listed(s *jsonschema.Schema) string {
	names := make([]string, len(s.PropertyOrder))
	for i, name := range s.PropertyOrder {
		if names[i] = "`" + name + "`"; !slices.Contains(s.Required, name) {
			names[i] += " (optional)"
		}
	}
	return cmp.Or(strings.Join(names, ", "), "no arguments")
}
