package settings

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"kosmo/backend/model"
	"kosmo/backend/problem"
)

const sample = `model = "test/m"  # però
language = "it"

[providers.test]
api = "openai-chat"
base_url = "http://127.0.0.1:8080/v1"
key_env = "TEST_KEY"

[providers.test.models.m]
context = 32_768
tools = true
reasoning = ["off", "high"]
level = "high"

[providers.anthropic.models."a/b.c"]
reasoning = "always"

[mcp.everything]
command = ["mcp-server-everything"]
env = { TOKEN = "anything" }
`

func fileWith(t testing.TB, content string) *File {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.toml")
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return NewFile(path, []string{"anthropic", "openai"})
}

func contentOf(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := Config{Model: "test/m", Language: "it", Providers: map[string]Provider{
		"test": {API: model.OpenAIChat, BaseURL: "http://127.0.0.1:8080/v1", KeyEnv: "TEST_KEY", Models: map[string]Model{
			"m": {Context: 32768, Tools: new(true), Reasoning: model.Adjustable, Levels: []model.Level{model.Off, model.High}, Level: model.High},
		}},
		"anthropic": {Models: map[string]Model{"a/b.c": {Reasoning: model.AlwaysReasoning}}},
	}}
	for name, enc := range map[string]encoding.Encoding{
		"UTF-8": encoding.Nop, "BOM": unicode.UTF8BOM, "ANSI": charmap.Windows1252,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, eol := range []string{"\n", "\r\n"} {
			saved := func(text string) string {
				raw, err := enc.NewEncoder().String(strings.ReplaceAll(text, "\n", eol))
				must(t, err)
				return raw
			}
			f := fileWith(t, saved(sample))
			if got, err := f.Load(); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%s, %q: read %+v, %v", name, eol, got, err)
			}
			must(t, f.Save(Set("auto", "providers", "anthropic", "models", "a/b.c", "level")))
			if got := contentOf(t, f.path); got != saved(strings.Replace(sample, "\"always\"\n", "\"always\"\nlevel = \"auto\"\n", 1)) {
				t.Errorf("%s, %q: saved %q", name, eol, got)
			}
		}
	}
}

func TestMistakes(t *testing.T) {
	const secret = "Zx81kQ0aPw93LmTt7rVb2"
	const server = "[providers.x]\nbase_url = 'localhost:1'\n"
	for _, c := range []struct {
		text string
		code problem.Code
		line string
	}{
		{"# hi\nmodel = a/b\n", BadSyntax, "2"},
		{"model = “a/b”", BadSyntax, "1"},
		{"model = 'a/b'\n\nmodel = 'a/c'\n", BadSyntax, "3"},
		{"\nmodel =\u00a0'a/b'", OddSpace, "2"},
		{server + server, BadSyntax, "3"},
		{"\nmodle = 'a/b'", UnknownSetting, "2"},
		{"zebra = 1\napple = 2", UnknownSetting, "1"},
		{"[provider.x]\napi = 'ollama'", UnknownSetting, "1"},
		{"[providers.x]\nbaseurl = 'localhost:1'", UnknownSetting, "2"},
		{server + "model = 'x/m'", UnknownSetting, "3"},
		{"model = 'gpt'", BadValue, "1"},
		{"providers = 3", BadValue, "1"},
		{"\n[[providers]]", BadValue, "2"},
		{"[providers.'a/b']\nbase_url = 'localhost:1'", BadValue, "1"},
		{"[providers.x]\nbase_url = 'ftp://x'", BadValue, "2"},
		{server + "key_env = '$MY_KEY'", BadValue, "3"},
		{server + "[providers.x.models.m]\ncontext = '32k'", BadValue, "4"},
		{server + "[providers.x.models.m]\ncontext = 32.768", BadValue, "4"},
		{server + "models = { m = { context = -1 } }", BadValue, "3"},
		{server + "models.m.tools = 'yes'", BadValue, "3"},
		{server + "models.m.reasoning = []", BadValue, "3"},
		{"\n[providers.openai.models.gpt-5.5]\nlevel = 'high'", BadValue, "2"},
		{"language = 'fr'", BadChoice, "1"},
		{server + "api = 'openai'", BadChoice, "3"},
		{server + "models.m.reasoning = ['low', 'ultra']", BadChoice, "3"},
		{"\n\n[providers.x]\napi = 'ollama'", NoAddress, "3"},
		{server + "api_key = 'short'", KeyInConfig, "3"},
		{server + "key_env = 'sk-ant-" + secret + "'", KeyInConfig, "3"},
		{server + "key_env = 'gsk_" + secret + "'", KeyInConfig, "3"},
		{server + "key_env = sk-" + secret, KeyInConfig, "3"},
		{server + "sk-" + secret, KeyInConfig, "3"},
		{server + secret + " = true", KeyInConfig, "3"},
		{"OPENAI_API_KEY = '" + secret + "'", KeyInConfig, "1"},
		{"[providers.x]\nbase_url = 'https://me:" + secret + "@x.test'", KeyInConfig, "2"},
		{"[providers.x]\nbase_url = 'https://x.test/v1?api-key=" + secret + "'", KeyInConfig, "2"},
	} {
		f := fileWith(t, c.text)
		_, err := f.Load()
		p := problem.From(err)
		if !errors.Is(err, c.code) || p.Args["line"] != c.line {
			t.Errorf("%q: got %v, want %s at line %s", c.text, err, string(c.code), c.line)
			continue
		}
		for _, language := range Languages() {
			if said := p.In(language); !strings.Contains(said, f.path) || strings.Contains(said, "{{") || strings.Contains(said, secret) {
				t.Errorf("%q is worded as %q", c.text, said)
			}
		}
		if err := f.Save(Set("en", "language")); !errors.Is(err, c.code) || contentOf(t, f.path) != c.text {
			t.Errorf("%q: saving gave %v and left %q", c.text, err, contentOf(t, f.path))
		}
	}
}

func TestLoadFollowsTheFile(t *testing.T) {
	f := fileWith(t, "")
	for _, step := range []struct {
		text, want string
		err        error
	}{
		{`model = "a/1"`, "a/1", nil},
		{`model = "a/2"`, "a/2", nil},
		{`model = `, "a/2", BadSyntax},
		{strings.Repeat("#", maxFileBytes+1), "a/2", TooLarge},
		{"", "", nil},
	} {
		must(t, os.WriteFile(f.path, []byte(step.text), 0o600))
		if got, err := f.Load(); got.Model != step.want || !errors.Is(err, step.err) {
			t.Errorf("%.20q: got %q, %v", step.text, got.Model, err)
		}
	}
}

func TestLocate(t *testing.T) {
	t.Setenv("KOSMO_HOME", "")
	if dirs, err := Locate(); err != nil || dirs.Isolated || filepath.Base(dirs.Config) != "kosmo" || filepath.Base(dirs.Data) != "kosmo" {
		t.Errorf("got %+v, %v", dirs, err)
	}
	t.Setenv("KOSMO_HOME", "here")
	home, err := filepath.Abs("here")
	must(t, err)
	if dirs, err := Locate(); err != nil || dirs != (Dirs{home, home, true}) {
		t.Errorf("got %+v, %v", dirs, err)
	}
}

func TestParseAddress(t *testing.T) {
	for typed, want := range map[string]Address{
		" localhost:8080/ ":               "http://localhost:8080",
		"192.168.1.5:11434":               "http://192.168.1.5:11434",
		"[::1]:1234/v1":                   "http://[::1]:1234/v1",
		"api.example.com/v1":              "https://api.example.com/v1",
		"nas:443":                         "https://nas:443",
		"https://x.test/a?api-version=1":  "https://x.test/a?api-version=1",
		"":                                "",
		"http://":                         "",
		"two words":                       "",
		"file:///etc":                     "",
		"sk-proj-abc":                     "",
		"AIzaSyAbcdefghijklmnopqrstuvwxy": "",
	} {
		if got, err := ParseAddress(typed); got != want || (err != nil) != (want == "") {
			t.Errorf("%q: got %q, %v", typed, got, err)
		}
	}
}
