package provider

import (
	"net"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"kosmo/backend/model"
)

// server is an endpoint whose address has been understood.
type server struct {
	api  model.API
	root url.URL // each route of the API follows its path
	key  string
}

// locate understands an address as people type it: with or without a scheme, a version or a whole route.
func locate(e Endpoint) (*server, error) {
	s := &server{api: e.API, key: strings.TrimSpace(e.Key)}
	if strings.ContainsFunc(s.key, func(r rune) bool { return r < ' ' || r > '~' }) {
		return nil, MalformedKey.With()
	}
	address := strings.TrimSpace(e.BaseURL)
	schemeless := !strings.Contains(address, "://")
	if schemeless {
		address = "https://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, BadAddress.With() // without the address, which may hold a key
	}
	if schemeless && isLocal(u.Hostname()) && u.Port() != "443" {
		u.Scheme = "http"
	}
	u.Path, u.RawPath, u.Fragment = rootPath(e.API, u.Path), "", ""
	s.root = *u
	return s, nil
}

func isLocal(host string) bool {
	if ip := net.ParseIP(host); ip != nil {
		return ip.IsLoopback() || ip.IsPrivate() || ip.IsUnspecified()
	}
	return !strings.Contains(host, ".") || strings.HasSuffix(host, ".local")
}

func rootPath(api model.API, typed string) string {
	root := strings.TrimRight(typed, "/")
	whole := false
	for _, route := range []string{"/chat/completions", "/responses", "/messages", "/api/chat", "/api/tags", "/models"} {
		if root, whole = strings.CutSuffix(root, route); whole {
			break
		}
	}
	switch api {
	case model.Ollama:
		return strings.TrimSuffix(strings.TrimSuffix(root, "/v1"), "/api") + "/api"
	case model.Gemini:
		if root = strings.TrimSuffix(root, "/v1"); !isVersion(path.Base(root)) {
			root += "/v1beta"
		}
	case model.Anthropic:
		if !whole && !isVersion(path.Base(root)) {
			root += "/v1"
		}
	default:
		// Compatible servers put the version anywhere, as in /v1beta/openai.
		if !whole && !slices.ContainsFunc(strings.Split(root, "/"), isVersion) {
			root += "/v1"
		}
	}
	return root
}

func isVersion(segment string) bool {
	return len(segment) > 1 && segment[0] == 'v' && unicode.IsDigit(rune(segment[1]))
}

// url builds the address of a route, with alternating names and values for its query.
func (s *server) url(route string, query ...string) *url.URL {
	u := s.root
	u.Path = path.Join("/", u.Path, route)
	if len(query) > 0 {
		values := u.Query()
		for pair := range slices.Chunk(query, 2) {
			values.Set(pair[0], pair[1])
		}
		u.RawQuery = values.Encode()
	}
	return &u
}

// isOpenAI reports whether this is OpenAI's own service, which takes fields that its imitators refuse.
func (s *server) isOpenAI() bool {
	host := s.root.Hostname()
	return strings.HasSuffix(host, ".openai.com") || strings.HasSuffix(host, ".openai.azure.com")
}

func (s *server) header() http.Header {
	h := http.Header{"Content-Type": {"application/json"}, "User-Agent": {"Kosmo"}}
	if s.api == model.Anthropic {
		h.Set("Anthropic-Version", "2023-06-01")
	}
	switch {
	case s.key == "":
	case s.api == model.Anthropic:
		h.Set("X-Api-Key", s.key)
	case s.api == model.Gemini:
		h.Set("X-Goog-Api-Key", s.key)
	default:
		h.Set("Authorization", "Bearer "+s.key)
	}
	return h
}

// show words an address without the parts that may hold a key.
func (s *server) show(u *url.URL) string {
	return s.redact((&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path}).String())
}

// redact removes the key from text, and whatever in the address may be one.
func (s *server) redact(text string) string {
	const shortestKey = 4 // anything shorter is a placeholder, and would match inside ordinary words
	password, _ := s.root.User.Password()
	secrets := []string{s.key, password, s.root.User.Username()}
	for _, values := range s.root.Query() {
		secrets = append(secrets, values...)
	}
	for _, secret := range secrets {
		if len(secret) >= shortestKey {
			text = strings.NewReplacer(secret, "***", url.QueryEscape(secret), "***", strings.ReplaceAll(secret, "/", `\/`), "***").Replace(text)
		}
	}
	return text
}
