package settings

import (
	"slices"
	"strings"
	"unicode"

	"kosmo/backend/model"
)

// Config is the content of config.toml. A zero field is one that the file leaves unsaid.
type Config struct {
	Model     string // the default, as PROVIDER/NAME
	Language  string
	Providers map[string]Provider

	servers map[string]Server // in a ServerFile, and nothing else is
}

// Provider is a [providers.ID] table.
type Provider struct {
	API     model.API
	BaseURL Address
	KeyEnv  string
	Models  map[string]Model
}

// Model is a [providers.ID.models.NAME] table.
type Model struct {
	Context       int
	Tools, Images *bool
	Reasoning     model.Reasoning
	Levels        []model.Level // if Reasoning is adjustable
	Level         model.Level
}

// Languages returns the values that language can take.
func Languages() []string { return []string{"en", "it"} }

// APIs returns the values that api can take.
func APIs() []model.API {
	return []model.API{model.OpenAIChat, model.OpenAIResponses, model.Anthropic, model.Gemini, model.Ollama}
}

// ValidID reports whether id can name a provider.
func ValidID(id string) bool {
	return id != "" && !strings.ContainsFunc(id, func(r rune) bool { return r == '/' || !unicode.IsPrint(r) })
}

// SplitModel parts a model's ID into its provider and its name.
func SplitModel(id string) (provider, name string, ok bool) {
	provider, name, _ = strings.Cut(id, "/")
	return provider, name, ValidID(provider) && name != ""
}

// namesKey reports whether people put a key under this name.
func namesKey(name string) bool {
	return slices.ContainsFunc([]string{"key", "token", "secret", "password", "authorization"}, func(word string) bool {
		return strings.HasSuffix(strings.ToLower(name), word)
	})
}

// looksLikeKey tells a key from a name: it is one long word that mixes digits and small letters.
func looksLikeKey(s string) bool {
	longRun := slices.ContainsFunc(strings.FieldsFunc(s, func(r rune) bool { return r == '-' || r == '_' }), func(run string) bool {
		return len(run) >= 16 && strings.ContainsFunc(run, unicode.IsDigit) && strings.ContainsFunc(run, unicode.IsLower)
	})
	return !strings.ContainsAny(s, "./: ") && (longRun || strings.HasPrefix(s, "sk-") || strings.HasPrefix(s, "AIza"))
}

func isVariable(s string) bool {
	return s != "" && !unicode.IsDigit(rune(s[0])) && isBare(s) && !strings.Contains(s, "-")
}
