package provider

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/sync/errgroup"

	"kosmo/backend/model"
)

// A local server tells more about its models on routes of its own. If one of those fails, the names still stand.

func (s *server) listOllama(ctx context.Context) ([]Listed, error) {
	entries, err := s.pages(ctx, "tags", "models", func(gjson.Result) []string { return nil })
	if err != nil {
		return nil, err
	}
	models := make([]Listed, len(entries))
	var group errgroup.Group
	group.SetLimit(4)
	for i, e := range entries {
		group.Go(func() error {
			name := e.Get("name").Str
			body, err := json.Marshal(map[string]string{"model": name})
			shown, _ := s.get(ctx, s.url("show"), body)
			models[i] = describeOllama(name, shown)
			return err
		})
	}
	return models, group.Wait()
}

// describeOllama returns no name for a model that cannot chat.
func describeOllama(name string, shown gjson.Result) Listed {
	capabilities, info := shown.Get("capabilities"), shown.Get("model_info").Map()
	architecture := info["general.architecture"].Str
	m := Listed{
		Name: name, Context: int(info[architecture+".context_length"].Int()),
		Tools: includes(capabilities, "tools"), Images: includes(capabilities, "vision"),
	}
	switch values := shown.Get("thinking.values"); {
	case !capabilities.IsArray():
	case !has(capabilities, "completion"):
		return Listed{}
	case !has(capabilities, "thinking"):
		m.Reasoning = model.NoReasoning
	case values.IsArray():
		m.reasonsAt(func(level model.Level) bool { return has(values, level) || level == model.Off && has(values, "false") })
	case architecture == "gptoss": // before Ollama listed levels, only this one had any
		m.reasonsAt(lowToHigh)
	default:
		m.reasonsAt(func(level model.Level) bool { return level == model.Off })
	}
	return m
}

func (s *server) addLlamaCpp(ctx context.Context, models []Listed) error {
	props, err := s.get(ctx, s.url("../props"), nil)
	template := props.Get("chat_template").Str
	for i := range models {
		m := &models[i]
		m.Context = count(props, "default_generation_settings.n_ctx")
		m.Tools, m.Images = flag(props.Get("chat_template_caps.supports_tool_calls")), flag(props.Get("modalities.vision"))
		if s.api != model.OpenAIChat {
			continue // its other routes pass no level to the template
		}
		m.Dialect = model.Template
		toggles, efforts := strings.Contains(template, "enable_thinking"), strings.Contains(template, "reasoning_effort")
		if toggles || efforts || strings.Contains(template, openThink) {
			m.reasonsAt(func(level model.Level) bool { return toggles && level == model.Off || efforts && lowToHigh(level) })
		}
	}
	return err
}

func (s *server) addLMStudio(ctx context.Context, models []Listed) []Listed {
	listing, _ := s.get(ctx, s.url("../api/v1/models"), nil)
	for _, e := range listing.Get("models").Array() {
		i := slices.IndexFunc(models, func(m Listed) bool { return m.Name == e.Get("key").Str })
		if i < 0 {
			continue
		}
		if e.Get("type").Str == "embedding" {
			models = slices.Delete(models, i, i+1)
			continue
		}
		m := &models[i]
		// A model that is not loaded yet may get any window up to its trained one, so that says nothing.
		m.Label, m.Context = e.Get("display_name").Str, count(e, "loaded_instances.0.config.context_length")
		m.Tools, m.Images = flag(e.Get("capabilities.trained_for_tool_use")), flag(e.Get("capabilities.vision"))
		if options := e.Get("capabilities.reasoning.allowed_options"); options.IsArray() {
			m.reasonsAt(func(level model.Level) bool { return has(options, level) })
		}
	}
	return models
}
