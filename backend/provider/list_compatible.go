package provider

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/tidwall/gjson"

	"kosmo/backend/model"
)

// listCompatible reads OpenAI's form of listing, which Anthropic shares, with whatever each server adds to it.
func (s *server) listCompatible(ctx context.Context) ([]Listed, error) {
	entries, err := s.pages(ctx, "models", "data", func(page gjson.Result) []string {
		if last := page.Get("last_id").Str; last != "" && page.Get("has_more").Bool() {
			return []string{"after_id", last}
		}
		return nil
	})
	if err != nil || len(entries) == 0 {
		return nil, err
	}
	var models []Listed
	for _, e := range entries {
		if canChat(e) {
			models = append(models, describe(e))
		}
	}
	switch first := entries[0]; {
	case first.Get("top_provider").Exists():
		_, err = s.get(ctx, s.url("key"), nil)
	case first.Get("owned_by").Str == "llamacpp":
		err = s.addLlamaCpp(ctx, models)
	case first.Get("owned_by").Str == "organization_owner":
		models = s.addLMStudio(ctx, models)
	}
	// OpenRouter and llama.cpp list their models to anyone, so only the second request tests the key.
	if errors.Is(err, BadKey) {
		return nil, err
	}
	return models, nil
}

func canChat(e gjson.Result) bool {
	outputs := e.Get("architecture.output_modalities")
	return (!outputs.IsArray() || has(outputs, "text")) && e.Get("capabilities.completion_chat").Type != gjson.False &&
		!slices.Contains([]string{"embedding", "image", "audio", "video", "rerank", "moderation", "transcribe"}, e.Get("type").Str)
}

func describe(e gjson.Result) Listed {
	m := Listed{
		Name:  e.Get("id").Str,
		Label: cmp.Or(e.Get("display_name").Str, e.Get("name").Str),
		Tools: cmp.Or(includes(e.Get("supported_parameters"), "tools"), flag(e.Get("capabilities.function_calling"))),
		Images: cmp.Or(includes(e.Get("architecture.input_modalities"), "image"),
			flag(e.Get("capabilities.vision")), flag(e.Get("capabilities.image_input.supported"))),
		Context:   count(e, "max_input_tokens", "context_length", "context_window", "max_context_length", "max_model_len"),
		MaxOutput: count(e, "top_provider.max_completion_tokens", "max_completion_tokens", "max_output_tokens"),
	}
	switch {
	case e.Get("top_provider").Exists():
		m.addOpenRouter(e)
	case e.Get("capabilities.thinking.supported").Exists():
		m.addAnthropic(e)
	}
	return m
}

func (m *Listed) addAnthropic(e gjson.Result) {
	can := func(path string) bool { return e.Get("capabilities." + path + ".supported").Bool() }
	m.Tools, m.MaxOutput = new(true), count(e, "max_tokens")
	switch {
	case !can("thinking"):
		m.Reasoning = model.NoReasoning
	case !can("thinking.types.adaptive"):
		m.Dialect = model.Budget
		m.reasonsAt(func(level model.Level) bool { return level == model.Off || lowToHigh(level) })
	default:
		if !can("thinking.types.disabled") && can("thinking.types.between_tools") {
			m.Dialect = model.BetweenTools
		}
		off := can("thinking.types.disabled") || m.Dialect == model.BetweenTools
		m.reasonsAt(func(level model.Level) bool { return level == model.Off && off || can("effort."+string(level)) })
	}
}

func (m *Listed) addOpenRouter(e gjson.Result) {
	m.Dialect, m.Price = model.OpenRouter, openRouterPrice(e.Get("pricing"))
	if reasoning := e.Get("reasoning"); reasoning.IsObject() {
		efforts := reasoning.Get("supported_efforts")
		m.reasonsAt(func(level model.Level) bool {
			if level == model.Off {
				return !reasoning.Get("mandatory").Bool()
			}
			return has(efforts, level) || efforts.Raw == "null" // null stands for every effort
		})
	} else if reasons := includes(e.Get("supported_parameters"), "reasoning"); reasons != nil && !*reasons {
		m.Reasoning = model.NoReasoning
	}
}

// openRouterPrice converts from dollars a token. A negative price marks a router, whose price is unknown.
func openRouterPrice(pricing gjson.Result) *model.Price {
	rate := func(field string, otherwise float64) float64 {
		if v := pricing.Get(field); v.String() != "" {
			return math.Round(v.Float()*1e12) / 1e6
		}
		return otherwise
	}
	input, output := rate("prompt", -1), rate("completion", -1)
	if input < 0 || output < 0 {
		return nil
	}
	return &model.Price{Input: input, Output: output, Cached: rate("input_cache_read", input), CacheWrite: rate("input_cache_write", input)}
}
