package mcp

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

const (
	maxSchema      = 32 << 10
	maxSchemaNodes = 2000
	maxSchemaDepth = 12
)

type object = map[string]any

// portable rewrites a tool's schema in the part of JSON Schema that every
// provider takes: an object at the top, no references, and only well-formed
// keywords that they share. Leaving a rule out is safe, since the server checks its own.
// It also returns the server's name for each argument that had to be given another.
func portable(input any) (json.RawMessage, map[string]string) {
	root, _ := input.(object)
	for depth := maxSchemaDepth; ; depth /= 2 {
		r := rewriter{root: root, open: []string{"#"}}
		schema := r.schema(root, depth)
		alternatives, _ := schema["anyOf"].([]any)
		for _, alternative := range alternatives {
			merge(schema, object{"properties": alternative.(object)["properties"]})
		}
		properties, _ := schema["properties"].(object)
		top := object{"type": "object", "properties": orEmpty(properties)}
		for _, keyword := range []string{"required", "additionalProperties"} {
			if value, ok := schema[keyword]; ok && len(properties) > 0 {
				top[keyword] = value
			}
		}
		renamed := rename(top)
		if data, err := json.Marshal(top); err == nil && len(data) <= maxSchema || depth == 0 {
			return data, renamed
		}
	}
}

// rename replaces the names of arguments, such as $filter, for which Anthropic would refuse the whole request.
func rename(schema object) (renamed map[string]string) {
	properties, required := schema["properties"].(object), list(schema["required"])
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		if plain := strings.ReplaceAll(name, ".", "_"); name != "" && len(name) <= maxName && plain == identifier(plain) {
			continue
		}
		alias := identifier(name)
		for mark := digest(name); alias == "" || len(alias) > maxName || properties[alias] != nil; mark = digest(mark) {
			alias = marked(identifier(name), mark)
		}
		if renamed == nil {
			renamed = map[string]string{}
		}
		renamed[alias], properties[alias] = name, properties[name]
		delete(properties, name)
		if at := slices.Index(required, any(name)); at >= 0 {
			required[at] = alias
		}
	}
	return renamed
}

type rewriter struct {
	root  object
	open  []string // the references being followed
	nodes int
}

func (r *rewriter) schema(input any, depth int) object {
	in, _ := input.(object)
	out := object{}
	for keyword, value := range in {
		if keeps(keyword, value) {
			out[keyword] = value
		}
	}
	if value, ok := in["const"].(string); ok {
		out["enum"] = []any{value}
	}
	if r.nodes++; depth > 0 && r.nodes < maxSchemaNodes {
		r.descend(in, out, depth-1)
	}
	if types, ok := in["type"].([]any); ok {
		spread(out, types)
	}
	if out["type"] == "array" && out["items"] == nil {
		out["items"] = object{}
	}
	return out
}

func (r *rewriter) descend(in, out object, depth int) {
	if properties, ok := in["properties"].(object); ok {
		rewritten := object{}
		for _, name := range slices.Sorted(maps.Keys(properties)) {
			rewritten[name] = r.schema(properties[name], depth)
		}
		out["properties"] = rewritten
	}
	for _, keyword := range []string{"items", "additionalProperties"} {
		if inner, ok := in[keyword].(object); ok {
			out[keyword] = r.schema(inner, depth)
		}
	}
	var alternatives []any
	for _, alternative := range slices.Concat(list(in["anyOf"]), list(in["oneOf"])) {
		alternatives = append(alternatives, r.schema(alternative, depth))
	}
	if alternatives != nil {
		out["anyOf"] = alternatives
	}
	for _, part := range list(in["allOf"]) {
		merge(out, r.schema(part, depth))
	}
	if ref, ok := in["$ref"].(string); ok {
		merge(out, r.follow(ref, depth))
	}
	properties, _ := out["properties"].(object)
	var required []any
	for _, name := range slices.Concat(list(in["required"]), list(out["required"])) {
		if name, ok := name.(string); ok && properties[name] != nil && !slices.Contains(required, any(name)) {
			required = append(required, name)
		}
	}
	if required != nil {
		out["required"] = required
	}
}

// follow writes out what a reference leads to. Within itself, that is no more than its type.
func (r *rewriter) follow(ref string, depth int) object {
	target := r.root
	for _, step := range strings.Split(ref, "/")[1:] {
		target, _ = target[strings.NewReplacer("~1", "/", "~0", "~").Replace(step)].(object)
	}
	if !strings.HasPrefix(ref, "#") {
		return nil
	}
	if slices.Contains(r.open, ref) {
		depth = 0
	}
	r.open = append(r.open, ref)
	defer func() { r.open = r.open[:len(r.open)-1] }()
	return r.schema(target, depth)
}

// spread turns a list of types into alternatives.
func spread(out object, types []any) {
	var alternatives []any
	for _, name := range types {
		if !keeps("type", name) {
			continue
		}
		alternative := object{"type": name}
		switch name {
		case "array":
			items, _ := out["items"].(object)
			alternative["items"] = orEmpty(items)
		case "object":
			merge(alternative, object{"properties": out["properties"], "required": out["required"]})
		}
		alternatives = append(alternatives, alternative)
	}
	if alternatives != nil && out["anyOf"] == nil {
		delete(out, "items")
		delete(out, "properties")
		delete(out, "required")
		out["anyOf"] = alternatives
	}
}

// merge adds to a schema what it lacks of another.
func merge(into, from object) {
	for keyword, value := range from {
		ours, present := into[keyword]
		switch {
		case value == nil:
		case !present:
			into[keyword] = value
		case keyword == "required":
			into[keyword] = slices.Concat(list(ours), list(value))
		case keyword == "properties":
			both := maps.Clone(value.(object))
			maps.Copy(both, ours.(object))
			into[keyword] = both
		}
	}
}

// keeps reports whether a keyword that holds no schema is one to pass on.
func keeps(keyword string, value any) bool {
	text, isText := value.(string)
	number, isNumber := value.(float64)
	switch keyword {
	case "type":
		return slices.Contains([]string{"object", "array", "string", "number", "integer", "boolean", "null"}, text)
	case "description":
		return isText
	case "format":
		return slices.Contains([]string{"date-time", "date", "time"}, text)
	case "minimum", "maximum":
		return isNumber
	case "minItems", "maxItems", "minLength", "maxLength":
		return isNumber && 0 <= number && number < 1<<31 && number == float64(int32(number))
	case "enum":
		return len(list(value)) > 0
	case "default":
		return value != nil
	case "additionalProperties":
		return value == false
	}
	return false
}

func list(value any) []any {
	items, _ := value.([]any)
	return items
}

func orEmpty(o object) object {
	if o == nil {
		return object{}
	}
	return o
}
