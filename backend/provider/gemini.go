package provider

import (
	"cmp"
	"encoding/json"
	"net/url"
	"strings"

	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/model"
)

// gemini is Google's generateContent.
type gemini struct{ model model.Model }

// unsigned is Google's stand-in for the signature of a call that the model did not make.
const unsigned = "skip_thought_signature_validator"

type geminiSettings struct {
	System     geminiContent `json:"systemInstruction,omitzero"`
	Tools      []geminiTools `json:"tools,omitempty"`
	Generation struct {
		MaxTokens int `json:"maxOutputTokens,omitempty"`
		Thinking  struct {
			Include bool   `json:"includeThoughts,omitempty"`
			Level   string `json:"thinkingLevel,omitempty"`
			Budget  *int   `json:"thinkingBudget,omitempty"`
		} `json:"thinkingConfig,omitzero"`
	} `json:"generationConfig"`
}

type geminiTools struct {
	Functions []geminiFunction `json:"functionDeclarations"`
}

type geminiFunction struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Schema      any    `json:"parametersJsonSchema"`
}

type geminiContent struct {
	Role  string `json:"role,omitempty"`
	Parts []any  `json:"parts"`
}

type geminiPart struct {
	Text      string      `json:"text,omitempty"`
	Thought   bool        `json:"thought,omitempty"`
	Signature string      `json:"thoughtSignature,omitempty"`
	Call      *geminiCall `json:"functionCall,omitempty"`
	Result    *geminiCall `json:"functionResponse,omitempty"`
	Image     *geminiBlob `json:"inlineData,omitempty"`
}

type geminiBlob struct {
	MIME string `json:"mimeType"`
	Data []byte `json:"data"`
}

type geminiCall struct {
	ID       string            `json:"id"`
	Name     string            `json:"name"`
	Args     json.RawMessage   `json:"args,omitempty"`
	Response map[string]string `json:"response,omitempty"`
}

func (g gemini) route(s *server) *url.URL {
	return s.url("models/"+strings.TrimPrefix(g.model.Name, "models/")+":streamGenerateContent", "alt", "sse")
}

func (gemini) field() string { return "contents" }

func (g gemini) settings(r Request, turns []turn) any {
	var s geminiSettings
	if text := instructions(turns); text != "" {
		s.System.Parts = []any{geminiPart{Text: text}}
	}
	var functions []geminiFunction
	for _, t := range r.Tools {
		functions = append(functions, geminiFunction{t.Function.Name, t.Function.Description, t.Function.Parameters})
	}
	if functions != nil {
		s.Tools = []geminiTools{{functions}}
	}
	s.Generation.MaxTokens = r.MaxTokens
	thinking := &s.Generation.Thinking
	thinking.Include = reasons(g.model) && r.Level != model.Off
	if r.Level == model.Off || r.Level != "" && g.model.Dialect == model.Budget {
		thinking.Budget = new(budget(r.Level))
	} else {
		thinking.Level = strings.ToUpper(string(r.Level))
	}
	return s
}

func (gemini) messages(t turn) []any {
	switch t.role {
	case system:
		return nil
	case assistant:
		standIn := unsigned // only a step's first call needs a signature
		return []any{geminiContent{"model", t.render(model.Gemini,
			func(p part) any { return geminiPart{Text: p.text, Signature: p.Tag} },
			func(p part) any {
				p.Tag, standIn = cmp.Or(p.Tag, standIn), ""
				return geminiPart{Signature: p.Tag, Call: &geminiCall{ID: p.call.id, Name: p.call.name, Args: json.RawMessage(p.call.args)}}
			})}}
	}
	// Results and text go apart: the content after calls must have exactly one part for each.
	t = t.withImagesAfterResults() // models before Gemini 3 take none in a result
	var contents, results []any
	for _, r := range t.results {
		field := "output"
		if r.Failed {
			field = "error"
		}
		results = append(results, geminiPart{Result: &geminiCall{ID: r.ToolCallID, Name: r.Name, Response: map[string]string{field: r.Content}}})
	}
	if results != nil {
		contents = append(contents, geminiContent{user, results})
	}
	if t.speaks() {
		contents = append(contents, geminiContent{user, t.said(
			func(text string) any { return geminiPart{Text: text} },
			func(i llms.BinaryContent) any { return geminiPart{Image: &geminiBlob{i.MIMEType, i.Data}} })})
	}
	return contents
}
