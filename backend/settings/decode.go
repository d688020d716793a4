package settings

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2"

	"kosmo/backend/model"
	"kosmo/backend/problem"
)

// Mistakes in config.toml. Each names the file and the line, and never a value, which might be a key.
const (
	BadSyntax      problem.Code = "settings.badSyntax"
	OddSpace       problem.Code = "settings.oddSpace"
	UnknownSetting problem.Code = "settings.unknownSetting"
	BadChoice      problem.Code = "settings.badChoice"
	BadValue       problem.Code = "settings.badValue"
	KeyInConfig    problem.Code = "settings.keyInConfig"
	NoAddress      problem.Code = "settings.noAddress"
)

const (
	minContext = 256
	maxContext = 1 << 30
)

// decoder turns TOML into a Config, and keeps the mistake that comes first in the file.
type decoder struct {
	file      *File
	text      string
	outline   outline // made at the first mistake
	mistake   *problem.Problem
	mistakeAt int
}

// field is a value and the keys that lead to it.
type field struct {
	path  []string
	value any
}

func (f field) name() string { return f.path[len(f.path)-1] }

func (f *File) decode(text string) (Config, error) {
	var tree map[string]any
	if err := toml.Unmarshal([]byte(text), &tree); err != nil {
		return Config{}, f.syntaxMistake(text, err)
	}
	d := decoder{file: f, text: text}
	if f.servers {
		return Config{servers: d.servers(tree)}, nil
	}
	config := d.config(field{value: tree})
	if d.mistake != nil {
		return Config{}, d.mistake
	}
	return config, nil
}

func (f *File) syntaxMistake(text string, err error) error {
	line := 1
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = located.Position()
	}
	if lines := strings.Split(text, "\n"); line <= len(lines) {
		words := strings.FieldsFunc(lines[line-1], func(r rune) bool { return strings.ContainsRune(" \t\r=\"'", r) })
		if slices.ContainsFunc(words, looksLikeKey) {
			return KeyInConfig.With("file", f.path, "line", line)
		}
		code, _, _ := strings.Cut(lines[line-1], "#")
		if strings.ContainsFunc(code, func(r rune) bool { return r != ' ' && unicode.In(r, unicode.Zs, unicode.Cf) }) {
			return OddSpace.With("file", f.path, "line", line)
		}
	}
	return BadSyntax.With("file", f.path, "line", line, "cause", strings.TrimPrefix(err.Error(), "toml: "))
}

func (d *decoder) config(root field) (c Config) {
	for _, f := range d.table(root) {
		switch f.name() {
		case "model":
			c.Model, _ = f.value.(string)
			_, _, ok := SplitModel(c.Model)
			d.expect(ok, f, `"anthropic/claude-sonnet-5-5"`)
		case "language":
			c.Language = choose(d, f, Languages())
		case "providers":
			c.Providers = map[string]Provider{}
			for _, entry := range d.table(f) {
				c.Providers[entry.name()] = d.provider(entry)
			}
		case "mcp":
			d.table(f) // a ServerFile reads the rest
		default:
			d.unknown(f, "model, language, providers, mcp")
		}
	}
	return c
}

func (d *decoder) provider(entry field) (p Provider) {
	d.expect(ValidID(entry.name()), entry, "[providers.my-server]")
	for _, f := range d.table(entry) {
		switch f.name() {
		case "api":
			p.API = choose(d, f, APIs())
		case "base_url":
			p.BaseURL = d.address(f)
		case "key_env":
			p.KeyEnv, _ = f.value.(string)
			d.expect(isVariable(p.KeyEnv) && !looksLikeKey(p.KeyEnv), f, `"MY_API_KEY"`)
		case "models":
			p.Models = map[string]Model{}
			for _, m := range d.table(f) {
				p.Models[m.name()] = d.model(m)
			}
		default:
			d.unknown(f, "api, base_url, key_env, models")
		}
	}
	// A misspelt base_url is the better thing to report, though its line comes later.
	if d.mistake == nil && p.BaseURL == "" && !slices.Contains(d.file.readyMade, entry.name()) {
		d.fail(NoAddress, entry, "ready", strings.Join(d.file.readyMade, ", "))
	}
	return p
}

func (d *decoder) address(f field) Address {
	typed, _ := f.value.(string)
	address, err := ParseAddress(typed)
	if errors.Is(err, KeyInAddress) {
		d.fail(KeyInConfig, f)
	}
	d.expect(err == nil, f, `"http://127.0.0.1:8080/v1"`)
	return address
}

func (d *decoder) model(entry field) (m Model) {
	d.expect(entry.name() != "", entry, `[providers.ID.models."name"]`)
	for _, f := range d.table(entry) {
		switch _, isTable := f.value.(map[string]any); {
		case isTable:
			// The dot in an unquoted name, such as gpt-5.5, has made a table.
			d.expect(false, f, `[providers.openai.models."gpt-5.5"]`)
		case f.name() == "context":
			tokens, _ := f.value.(int64)
			d.expect(minContext <= tokens && tokens <= maxContext, f, "32768")
			m.Context = int(tokens)
		case f.name() == "tools":
			m.Tools = d.flag(f)
		case f.name() == "images":
			m.Images = d.flag(f)
		case f.name() == "reasoning":
			m.Reasoning, m.Levels = d.reasoning(f)
		case f.name() == "level":
			m.Level = choose(d, f, model.Scale())
		default:
			d.unknown(f, "context, tools, images, reasoning, level")
		}
	}
	return m
}

func (d *decoder) reasoning(f field) (model.Reasoning, []model.Level) {
	if f.value == string(model.AlwaysReasoning) || f.value == string(model.NoReasoning) {
		return model.Reasoning(fmt.Sprint(f.value)), nil
	}
	list, _ := f.value.([]any)
	d.expect(len(list) > 0, f, `["off", "low", "high"], "always", "none"`)
	var levels []model.Level
	for _, item := range list {
		levels = append(levels, choose(d, field{f.path, item}, model.Scale()))
	}
	return model.Adjustable, levels
}

func (d *decoder) flag(f field) *bool {
	on, ok := f.value.(bool)
	d.expect(ok, f, "true, false")
	return &on
}

func choose[T ~string](d *decoder, f field, choices []T) T {
	typed, _ := f.value.(string)
	if !slices.Contains(choices, T(typed)) {
		d.fail(BadChoice, f, "choices", strings.ReplaceAll(strings.Trim(fmt.Sprintf("%q", choices), "[]"), " ", ", "))
	}
	return T(typed)
}

func (d *decoder) table(f field) []field {
	table, ok := f.value.(map[string]any)
	if !ok {
		d.fail(BadValue, f, "example", "["+dotted(f.path)+"]")
	}
	var fields []field
	for _, name := range slices.Sorted(maps.Keys(table)) {
		fields = append(fields, field{append(slices.Clip(f.path), name), table[name]})
	}
	return fields
}

func (d *decoder) expect(ok bool, f field, example string) {
	if !ok {
		d.fail(BadValue, f, "example", example)
	}
}

func (d *decoder) unknown(f field, known string) { d.fail(UnknownSetting, f, "known", known) }

func (d *decoder) fail(code problem.Code, f field, args ...any) {
	if d.outline == nil {
		d.outline = outlineOf(d.text)
	}
	at := d.outline.find(f.path).start
	if d.mistake != nil && d.mistakeAt <= at {
		return
	}
	text, isText := f.value.(string)
	if looksLikeKey(text) || isText && namesKey(f.name()) || slices.ContainsFunc(f.path, looksLikeKey) {
		code, args = KeyInConfig, nil
	} else {
		args = append(args, "setting", dotted(f.path))
	}
	line := 1 + strings.Count(d.text[:at], "\n")
	d.mistake, d.mistakeAt = code.With(append(args, "file", d.file.path, "line", line)...), at
}
