package scripted

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"hash"
	"strings"

	"github.com/tidwall/gjson"

	"kosmo/backend/model"
)

// prefix is what a signature is bound to: the model and, for Anthropic, all that came before.
type prefix struct {
	hash  hash.Hash
	whole bool
}

func newPrefix(r *Request) prefix {
	p := prefix{sha256.New(), r.API == model.Anthropic}
	p.write(string(r.API), r.Model)
	if p.whole {
		p.write(r.System)
		for _, t := range gjson.GetBytes(r.Body, "tools").Array() {
			p.write(t.Get("name").Str, t.Get("description").Str, t.Get("input_schema").Raw)
		}
	}
	return p
}

func (p prefix) add(m Message) {
	if p.whole {
		p.write(m.Role, m.Text, m.CallID, fmt.Sprint(m.Failed, m.Calls))
		for _, i := range m.Images {
			p.write(i.MIME, string(i.Data))
		}
	}
}

func (p prefix) write(fields ...string) {
	for _, field := range fields {
		_, _ = fmt.Fprintf(p.hash, "%d:%s", len(field), field)
	}
}

func (p prefix) sign(reasoning string) string {
	sum := sha256.Sum256(append(p.hash.Sum(nil), reasoning...))
	return base64.StdEncoding.EncodeToString(sum[:])
}

func (s *stream) sign(reasoning string) string {
	p := newPrefix(&s.request)
	for _, m := range s.request.Messages {
		p.add(m)
	}
	return p.sign(reasoning)
}

// seal hides reasoning in its signature, as the services that encrypt it do.
func (s *stream) seal() string {
	return base64.StdEncoding.EncodeToString([]byte(s.sign(s.Reasoning) + " " + s.Reasoning))
}

func (m *Message) unseal(sealed string) error {
	plain, err := base64.StdEncoding.DecodeString(sealed)
	m.signature, m.Reasoning, _ = strings.Cut(string(plain), " ")
	return require(err == nil && m.signature != "", "the encrypted content or signature could not be verified")
}
