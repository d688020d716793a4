package provider

import (
	"bytes"
	"fmt"
	stdimage "image"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"github.com/tmc/langchaingo/llms"

	"kosmo/backend/model"
	"kosmo/backend/scripted"
)

// noise is a PNG of about 4 × side² bytes.
func noise(t testing.TB, side int) llms.BinaryContent {
	t.Helper()
	picture := stdimage.NewNRGBA(stdimage.Rect(0, 0, side, side))
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture.Pix)
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		t.Fatal(err)
	}
	return llms.BinaryPart("image/png", data.Bytes())
}

func showing(r Request, parts ...llms.ContentPart) Request {
	r.Messages = append(slices.Clip(r.Messages), llms.MessageContent{Role: llms.ChatMessageTypeHuman, Parts: parts})
	return r
}

// addToResult gives an image to the result in the request's message at index.
func addToResult(r Request, index int, i llms.BinaryContent) {
	result := r.Messages[index].Parts[0].(Result)
	result.Images = append(result.Images, i)
	r.Messages[index].Parts[0] = result
}

// imagesIn gives each message's role, and which of the known images it holds.
func imagesIn(sent scripted.Request, known ...llms.BinaryContent) string {
	var got []string
	for _, m := range sent.Messages {
		for _, i := range m.Images {
			m.Role += fmt.Sprint(":", slices.IndexFunc(known, func(k llms.BinaryContent) bool { return sameImage(k, llms.BinaryPart(i.MIME, i.Data)) }))
		}
		got = append(got, m.Role)
	}
	return strings.Join(got, " ")
}

func TestAUserShowsImages(t *testing.T) {
	a, b := noise(t, 2), noise(t, 3)
	forEachAPI(t, func(t *testing.T, api model.API) {
		s, llm := start(t, api, reasoner(), scripted.Reply{Reasoning: "guardo", Text: "1"}, scripted.Reply{Text: "2"}, scripted.Reply{Text: "3"})
		r := showing(asking("Prima"), a, llms.TextPart("Dopo"), b)
		r = showing(after(r, mustGenerate(t, llm, r)), b) // with no text at all
		mustGenerate(t, llm, r)
		r.Messages[len(r.Messages)-1].Parts[0] = a
		mustGenerate(t, llm, r)

		sent := s.Requests()
		equal(t, "text", sent[0].Last().Text, "Prima\n\nDopo")
		equal(t, "images", imagesIn(sent[1], a, b), "user:0:1 assistant user:1")
		equal(t, "images once edited", imagesIn(sent[2], a, b), "user:0:1 assistant user:0")
		if api != model.Ollama { // which takes a message's images apart from its text
			_, rest, _ := strings.Cut(string(sent[0].Body), "Prima")
			between, _, _ := strings.Cut(rest, "Dopo")
			equal(t, "images between the texts", strings.Count(between, "image/png"), 1)
		}
	})
}

func TestAResultShowsImages(t *testing.T) {
	a, b, c := noise(t, 2), noise(t, 3), noise(t, 4)
	forEachAPI(t, func(t *testing.T, api model.API) {
		s, llm := start(t, api, reasoner(), twoReads(), scripted.Reply{Reasoning: "vedo", Text: "1"}, scripted.Reply{Text: "2"}, scripted.Reply{Text: "3"})
		r := asking("Ciao")
		r = after(r, mustGenerate(t, llm, r))
		addToResult(r, 3, a)
		reply := mustGenerate(t, llm, r)
		mustGenerate(t, llm, after(r, reply, "Grazie")) // the reasoning is bound to the image
		addToResult(r, 4, b)                            // a failed one
		mustGenerate(t, llm, showing(r, c))

		one, all := "user assistant tool tool user:0", "user assistant tool tool user:0:1:2"
		if api == model.Anthropic || api == model.OpenAIResponses {
			one = "user assistant tool:0 tool"
		} else {
			equal(t, "label", s.Requests()[1].Last().Text, "[Not from the user: part of the result of read, call a.]")
		}
		if api == model.OpenAIResponses {
			all = "user assistant tool:0 tool:1 user:2"
		}
		equal(t, "one image", imagesIn(s.Requests()[1], a), one)
		equal(t, "text", s.Requests()[1].Results()[0].Text, "result of a")
		equal(t, "three images", imagesIn(s.Requests()[3], a, b, c), all)
	})
}

func TestAnImageCanEndACachedPrefix(t *testing.T) {
	for _, api := range []model.API{model.Anthropic, model.OpenAIChat} {
		m := reasoner()
		m.Name, m.Dialect = "anthropic/claude", model.OpenRouter
		s, llm := start(t, api, m, scripted.Reply{Text: "1"})
		mustGenerate(t, llm, showing(asking("Ciao"), noise(t, 2)))
		equal(t, "mark", gjson.GetBytes(s.Requests()[0].Body, "messages.@reverse.0.content.1.cache_control.type").Str, "ephemeral")
	}
}

func TestAnImageTakesTheWindowByTokensNotBytes(t *testing.T) {
	large := noise(t, 500)
	forEachAPI(t, func(t *testing.T, api model.API) {
		m := reasoner()
		m.MaxOutput = 64_000
		s, llm := start(t, api, m, scripted.Reply{Text: "1"})
		s.SetWindow(2 * scripted.ImageTokens)
		mustGenerate(t, llm, showing(asking("Ciao"), large))
		equal(t, "limit", s.Requests()[0].MaxTokens, m.MaxOutput)
	})
}

func TestTooManyImagesAreAnOverflow(t *testing.T) {
	for _, message := range []string{
		"too much media: 0 document pages + 101 images > 100",
		"Too many images in request: 51, maximum allowed: 50.",
		"Request payload size exceeds the limit: 20971520 bytes.",
	} {
		url := canned(t, 400, fmt.Sprintf(`{"error":{"message":%q}}`, message))
		_, err := Generate(t.Context(), New(Endpoint{API: model.Anthropic, BaseURL: url}, reasoner()), asking("Ciao"))
		wantProblem(t, err, Overflow)
	}
}

// BenchmarkEncodeImages encodes a history with a megabyte of image: at first, and again.
func BenchmarkEncodeImages(b *testing.B) {
	r := showing(asking("Ciao"), noise(b, 500))
	for _, api := range apis {
		a := &adapter{endpoint: Endpoint{API: api, BaseURL: "localhost"}, model: reasoner()}
		encodeOnly(b, a, r)
		for name, last := range map[string]*[]encodedTurn{"first": nil, "again": a.last.Load()} {
			b.Run(string(api)+"/"+name, func(b *testing.B) {
				for b.Loop() {
					a.last.Store(last)
					encodeOnly(b, a, r)
				}
			})
		}
	}
}
