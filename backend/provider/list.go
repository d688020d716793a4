package provider

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"kosmo/backend/model"
)

// Listed is a model as its provider describes it. A zero field is one that the listing does not give.
type Listed struct {
	Name, Label        string
	Tools, Images      *bool
	Context, MaxOutput int // Ollama gives the trained window; other local servers the loaded one
	Reasoning          model.Reasoning
	Levels             []model.Level // in the scale's order, without Auto
	Dialect            model.Dialect
	Price              *model.Price
}

// List asks a provider for its models, but for those that it shows cannot chat.
// It is also the test of an address and a key.
func List(ctx context.Context, e Endpoint) ([]Listed, error) {
	s, err := locate(e)
	if err != nil {
		return nil, err
	}
	var models []Listed
	switch e.API {
	case model.Ollama:
		models, err = s.listOllama(ctx)
	case model.Gemini:
		models, err = s.listGemini(ctx)
	default:
		models, err = s.listCompatible(ctx)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(models, func(m Listed) bool { return m.Name == "" }), nil
}

// pages gathers the entries under field from each page of a listing. Next gives the following page's query, or nil.
func (s *server) pages(ctx context.Context, route, field string, next func(page gjson.Result) []string) ([]gjson.Result, error) {
	const mostPages = 100
	var entries []gjson.Result
	var query []string
	for range mostPages {
		u := s.url(route, query...)
		page, err := s.get(ctx, u, nil)
		if err != nil {
			return nil, err
		}
		list := page
		if !page.IsArray() {
			list = page.Get(field)
		}
		if !list.Exists() && query == nil {
			if page.Get("error").Exists() {
				return nil, s.explain(u, parseFailure([]byte(page.Raw)))
			}
			return nil, s.explain(u, errNotAnAPI)
		}
		entries = append(entries, list.Array()...)
		following := next(page)
		if following == nil || slices.Equal(following, query) {
			break
		}
		query = following
	}
	return entries, nil
}

func (s *server) listGemini(ctx context.Context) ([]Listed, error) {
	entries, err := s.pages(ctx, "models", "models", func(page gjson.Result) []string {
		if token := page.Get("nextPageToken").Str; token != "" {
			return []string{"pageToken", token}
		}
		return nil
	})
	var models []Listed
	for _, e := range entries {
		if !has(e.Get("supportedGenerationMethods"), "generateContent") {
			continue
		}
		m := Listed{
			Name: strings.TrimPrefix(e.Get("name").Str, "models/"), Label: e.Get("displayName").Str,
			Context: count(e, "inputTokenLimit"), MaxOutput: count(e, "outputTokenLimit"),
		}
		if e.Get("thinking").Type == gjson.False { // true would not say which levels
			m.Reasoning = model.NoReasoning
		}
		models = append(models, m)
	}
	return models, err
}

// reasonsAt records that a model reasons, and takes the levels that it supports.
func (m *Listed) reasonsAt(supports func(model.Level) bool) {
	m.Reasoning, m.Levels = model.AlwaysReasoning, nil
	for _, level := range []model.Level{model.Off, model.Minimal, model.Low, model.Medium, model.High, model.XHigh, model.Max} {
		if supports(level) {
			m.Reasoning, m.Levels = model.Adjustable, append(m.Levels, level)
		}
	}
}

func lowToHigh(level model.Level) bool {
	return level == model.Low || level == model.Medium || level == model.High
}

func has[S ~string](list gjson.Result, value S) bool {
	return slices.ContainsFunc(list.Array(), func(v gjson.Result) bool { return v.String() == string(value) })
}

// includes is nil if there is no list.
func includes(list gjson.Result, value string) *bool {
	if !list.IsArray() {
		return nil
	}
	return new(has(list, value))
}

// flag is nil if there is no boolean.
func flag(v gjson.Result) *bool {
	if !v.IsBool() {
		return nil
	}
	return new(v.Bool())
}

// count is the first positive number at any of the paths, or 0.
func count(v gjson.Result, paths ...string) int {
	for _, path := range paths {
		if n := v.Get(path).Int(); n > 0 {
			return int(n)
		}
	}
	return 0
}
