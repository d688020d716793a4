package mcp

import (
	"bufio"
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

// checkSchema holds a schema to the rules by which providers refuse requests.
func checkSchema(t *testing.T, data []byte) {
	t.Helper()
	var top object
	must(t, json.Unmarshal(data, &top))
	valid := regexp.MustCompile(`^[\w.-]{1,64}$`)
	sound := len(data) <= maxSchema && top["type"] == "object" && top["anyOf"] == nil && top["enum"] == nil
	for name := range top["properties"].(object) {
		sound = sound && valid.MatchString(name)
	}
	var walk func(node any)
	walk = func(node any) {
		schema, _ := node.(object)
		properties, _ := schema["properties"].(object)
		_, typed := schema["type"].(string)
		sound = sound && schema["$ref"] == nil && (typed || schema["type"] == nil) && (schema["type"] != "array" || schema["items"] != nil)
		for _, name := range list(schema["required"]) {
			sound = sound && properties[name.(string)] != nil
		}
		for _, inner := range properties {
			walk(inner)
		}
		for _, inner := range append(list(schema["anyOf"]), schema["items"]) {
			if inner != nil {
				walk(inner)
			}
		}
	}
	if walk(top); !sound {
		t.Errorf("a provider would refuse %s", data)
	}
}

var schemas = map[string]string{
	`null`: `{}`,
	`{"$schema": "x", "type": "string", "required": ["a"]}`:                                                                        `{}`,
	`{"properties": {"a": {"type": "array"}, "b": true}}`:                                                                          `{"a":{"items":{},"type":"array"},"b":{}}`,
	`{"properties": {"a": {"type": ["string", "null"], "format": "x"}}}`:                                                           `{"a":{"anyOf":[{"type":"string"},{"type":"null"}]}}`,
	`{"properties": {"a": {"type": "text", "required": true}}}`:                                                                    `{"a":{}}`,
	`{"properties": {"a[]": {"const": "x"}}, "required": ["a[]", "z"]}`:                                                            `{"a__":{"enum":["x"]}},"required":["a__"]`,
	`{"oneOf": [{"properties": {"a": {}}, "required": ["a"]}, {"properties": {"b": {}}}]}`:                                         `{"a":{},"b":{}}`,
	`{"allOf": [{"properties": {"a": {}}, "required": ["a"]}, {"properties": {"b": {}}}]}`:                                         `{"a":{},"b":{}},"required":["a"]`,
	`{"$ref": "#/$defs/n", "$defs": {"n": {"type": "object", "properties": {"next": {"$ref": "#/$defs/n", "description": "d"}}}}}`: `{"next":{"description":"d","type":"object"}}`,
}

func TestSchemasAreMadePortable(t *testing.T) {
	for given, want := range schemas {
		var input any
		must(t, json.Unmarshal([]byte(given), &input))
		got, _ := portable(input)
		equal(t, string(got), `{"properties":`+want+`,"type":"object"}`)
	}
}

func FuzzSchema(f *testing.F) {
	for given := range schemas {
		f.Add(given)
	}
	f.Fuzz(func(t *testing.T, given string) {
		var input any
		_ = json.Unmarshal([]byte(given), &input)
		got, _ := portable(input)
		again, _ := portable(input)
		checkSchema(t, got)
		equal(t, again, got)
	})
}

func FuzzToolNames(f *testing.F) {
	f.Add("a__b", "c", "a", "b__c")
	f.Add("1 è", "x.y", "1 è", "x/y")
	f.Add(strings.Repeat("s", 70), "a", strings.Repeat("s", 70), "b")
	valid := regexp.MustCompile(`^[A-Za-z_][\w-]{1,63}$`)
	f.Fuzz(func(t *testing.T, server, tool, otherServer, otherTool string) {
		first := toolName(server, tool, nil)
		second := toolName(otherServer, otherTool, map[string]bool{first: true})
		if first == second || !valid.MatchString(first) || !valid.MatchString(second) {
			t.Errorf("got %q and %q", first, second)
		}
	})
}

func FuzzLines(f *testing.F) {
	f.Add("short\n" + strings.Repeat("long", 99) + "\n" + strings.Repeat("x", 39) + "\n")
	f.Fuzz(func(t *testing.T, text string) {
		const limit = 40
		r := bufio.NewReaderSize(strings.NewReader(text+"\n"), 16)
		for want := range strings.Lines(text + "\n") {
			line, end, err := readLine(r, limit)
			must(t, err)
			whole := len(want) <= limit && string(line) == want && end == nil
			cut := len(want) > limit && len(end) > 0 && strings.HasPrefix(want, string(line)) && strings.HasSuffix(want, string(end))
			if !whole && !cut {
				t.Fatalf("%q became %q and %q", want, line, end)
			}
		}
	})
}
