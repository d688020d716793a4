package main

import (
	"cmp"
	"fmt"
	"go/types"
	"log"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// declarations are the named types met so far, by their TypeScript names.
type declarations map[string]*declaration

type declaration struct{ goName, source string }

// encoded are the types whose JSON does not follow from their fields.
var encoded = map[string]string{
	"time.Time":                        "string",
	"encoding/json.RawMessage":         "unknown",
	"kosmo/backend/problem.Code":       "string",
	"kosmo/backend/conversation.Event": "unknown",
}

// prefixes are for the packages whose types' names mean little without the package's.
var prefixes = map[string]string{"finder": "File", "git": "Git", "history": "Search", "mcp": "Mcp", "undo": "Undo"}

func (d declarations) String() string {
	var all strings.Builder
	for _, name := range slices.Sorted(maps.Keys(d)) {
		all.WriteString(d[name].source + "\n\n")
	}
	return all.String()
}

func (d declarations) method(method *types.Func) string {
	var params []string
	for param := range method.Signature().Params().Variables() {
		if !isContext(param) {
			params = append(params, param.Name()+": "+d.of(param.Type()))
		}
	}
	result := "void"
	if results := method.Signature().Results(); results.Len() > 1 {
		result = d.of(results.At(0).Type())
	}
	name := strings.ToLower(method.Name()[:1]) + method.Name()[1:]
	return fmt.Sprintf("  %s(%s): Promise<%s>;\n", name, strings.Join(params, ", "), result)
}

func (d declarations) of(t types.Type) string {
	if source, ok := encoded[t.String()]; ok {
		return source
	}
	switch t := t.(type) {
	case *types.Named:
		return d.declare(t)
	case *types.Pointer:
		return d.of(t.Elem())
	case *types.Slice:
		return d.of(t.Elem()) + "[]"
	case *types.Map:
		return "Record<string, " + d.of(t.Elem()) + ">"
	case *types.Basic:
		return cmp.Or(map[types.BasicKind]string{types.Bool: "boolean", types.String: "string"}[t.Kind()], "number")
	}
	log.Fatalf("%s has no TypeScript type", t)
	return ""
}

func (d declarations) declare(t *types.Named) string {
	name := prefixes[t.Obj().Pkg().Name()] + t.Obj().Name()
	if earlier := d[name]; earlier != nil {
		if earlier.goName != t.String() {
			log.Fatalf("%s and %s would have one name", earlier.goName, t)
		}
		return name
	}
	d[name] = &declaration{goName: t.String()}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		d[name].source = fmt.Sprintf("export interface %s {\n%s}", name, d.fields(fields))
	} else {
		d[name].source = fmt.Sprintf("export type %s = %s;", name, cmp.Or(constants(t), d.of(t.Underlying())))
	}
	return name
}

func (d declarations) fields(t *types.Struct) string {
	var all strings.Builder
	for i := range t.NumFields() {
		field := t.Field(i)
		name, options, _ := strings.Cut(reflect.StructTag(t.Tag(i)).Get("json"), ",")
		switch {
		case field.Embedded() && name == "":
			d.of(field.Type())
			all.WriteString(d.fields(field.Type().Underlying().(*types.Struct)))
		case !field.Exported() || name == "-":
		case options != "":
			fmt.Fprintf(&all, "  %s?: %s;\n", name, d.of(field.Type()))
		default:
			fmt.Fprintf(&all, "  %s: %s;\n", cmp.Or(name, field.Name()), d.of(field.Type()))
		}
	}
	return all.String()
}

// constants gives the union of the values that a type's own package declares for it.
func constants(t *types.Named) string {
	var values []string
	scope := t.Obj().Pkg().Scope()
	for _, name := range scope.Names() {
		if constant, ok := scope.Lookup(name).(*types.Const); ok && types.Identical(constant.Type(), t) {
			values = append(values, constant.Val().ExactString())
		}
	}
	return strings.Join(values, " | ")
}
