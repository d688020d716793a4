package settings

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unicode/utf8"
)

var level = Set("high", "providers", "openai", "models", "org/gpt-5.5", "level")

var edits = []struct {
	name   string
	change Change
	before string
	after  string
}{
	{"empty file", Set("it", "language"), "", "language = \"it\"\n"},
	{"only comments", Set("it", "language"), "# mine", "# mine\n\nlanguage = \"it\"\n"},
	{"value alone", Set("it", "language"), "  \"language\"\t=  'en'   # mine\n", "  \"language\"\t=  'it'   # mine\n"},
	{"same value", Set("it", "language"), `language = """it"""`, `language = """it"""`},
	{"long string", Set("it", "language"), "language = \"\"\"\nen\"\"\" # a\n", "language = \"it\" # a\n"},
	{"awkward value", Set("a/\"'\\\n\x7f", "model"), "model = 'a/b'", `model = "a/\"'\\\u000A\u007F"`},
	{"no final newline", Set("it", "language"), "model = 'a/b' # x", "model = 'a/b' # x\nlanguage = \"it\""},
	{
		"above the first table", Set("it", "language"),
		"# Kosmo\n\n# servers\n[mcp.a]\nlanguage = 'x'\n",
		"# Kosmo\n\nlanguage = \"it\"\n\n# servers\n[mcp.a]\nlanguage = 'x'\n",
	},
	{
		"new table", level,
		"[mcp.a]\nnote = '''\n[providers.openai.models.\"org/gpt-5.5\"]\n'''",
		"[mcp.a]\nnote = '''\n[providers.openai.models.\"org/gpt-5.5\"]\n'''\n\n[providers.openai.models.\"org/gpt-5.5\"]\nlevel = \"high\"\n",
	},
	{
		"end of its table", level,
		"[ providers.openai.models.'org/gpt-5.5' ]\n  reasoning = [\n 'high', # a\n  ] # b\n\n# next\n[mcp]\n",
		"[ providers.openai.models.'org/gpt-5.5' ]\n  reasoning = [\n 'high', # a\n  ] # b\n  level = \"high\"\n\n# next\n[mcp]\n",
	},
	{
		"empty table", level,
		"[providers.openai.models.'org/gpt-5.5'] # a\n",
		"[providers.openai.models.'org/gpt-5.5'] # a\nlevel = \"high\"\n",
	},
	{
		"dotted keys", level,
		"[providers]\nopenai.models.'org/gpt-5.5'.tools = true\nanthropic.key_env = 'K'\n",
		"[providers]\nopenai.models.'org/gpt-5.5'.tools = true\nopenai.models.\"org/gpt-5.5\".level = \"high\"\nanthropic.key_env = 'K'\n",
	},
	{
		"below dotted keys", level,
		"providers.openai.key_env = 'K'\n",
		"providers.openai.key_env = 'K'\n\n[providers.openai.models.\"org/gpt-5.5\"]\nlevel = \"high\"\n",
	},
	{
		"parent after its child", Set("K", "providers", "openai", "key_env"),
		"[providers.openai.models.a]\ntools = true\n",
		"[providers.openai.models.a]\ntools = true\n\n[providers.openai]\nkey_env = \"K\"\n",
	},
	{
		"inline value", level,
		"providers = {openai={models={'org/gpt-5.5'={level='low',tools=true}}}} # a",
		"providers = {openai={models={'org/gpt-5.5'={level='high',tools=true}}}} # a",
	},
	{
		"inline member", level,
		"[providers.openai]\nmodels = { a = { tools = true } }\n",
		"[providers.openai]\nmodels = { a = { tools = true }, \"org/gpt-5.5\".level = \"high\" }\n",
	},
	{"empty braces", level, "providers.openai.models.'org/gpt-5.5' = {}", "providers.openai.models.'org/gpt-5.5' = { level = \"high\" }"},
	{"remove a value", Set("", "model"), "model = 'a/#' # why\nlanguage = 'it'\n", "# why\nlanguage = 'it'\n"},
	{"remove nothing", Set("", "model"), "language = 'it'", "language = 'it'"},
	{
		"remove a table", Set("", "providers", "openai"),
		"language = 'it'\n\n[providers.openai]\nkey_env = 'K'\n\n# tools\n[mcp.a]\n\n[providers.openai.models.a]\ntools = true\n",
		"language = 'it'\n\n# tools\n[mcp.a]\n",
	},
	{"remove the first member", Set("", "providers", "openai"), "providers = { openai = { api = 'ollama' }, anthropic = {} }", "providers = { anthropic = {} }"},
	{"remove the last member", Set("", "providers", "openai"), "providers = { anthropic = {}, openai.api = 'ollama' }", "providers = { anthropic = {} }"},
}

func TestSaveChangesOnlyItsValue(t *testing.T) {
	for _, c := range edits {
		t.Run(c.name, func(t *testing.T) {
			f := fileWith(t, c.before)
			must(t, f.Save(c.change))
			if got := contentOf(t, f.path); got != c.after {
				t.Errorf("got\n%s\nwant\n%s", got, c.after)
			}
		})
	}
}

func TestSaveRefusesToMakeAMistake(t *testing.T) {
	f := fileWith(t, sample)
	if err := f.Save(Set("en", "language"), Set("", "providers", "test", "base_url")); !errors.Is(err, CannotSave) {
		t.Errorf("got %v", err)
	}
	if got := contentOf(t, f.path); got != sample {
		t.Errorf("left %q", got)
	}
}

func TestConcurrentSavesAllLand(t *testing.T) {
	f := fileWith(t, sample)
	var saves sync.WaitGroup
	for i := range 10 {
		saves.Go(func() {
			if err := f.Save(Set("low", "providers", "openai", "models", fmt.Sprint(i), "level")); err != nil {
				t.Error(err)
			}
		})
	}
	saves.Wait()
	if config, err := f.Load(); err != nil || len(config.Providers["openai"].Models) != 10 {
		t.Errorf("got %+v, %v", config, err)
	}
}

func TestSaveKeepsLinksAndModes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links and modes")
	}
	dir := t.TempDir()
	link, target := filepath.Join(dir, "config.toml"), filepath.Join(dir, "dotfiles", "kosmo.toml")
	must(t, os.Symlink("dotfiles/kosmo.toml", link))
	f := NewFile(link, nil)
	expect := func(language string, mode os.FileMode) {
		t.Helper()
		info, err := os.Stat(target)
		must(t, err)
		if _, err := os.Readlink(link); err != nil || info.Mode().Perm() != mode || !strings.Contains(contentOf(t, target), `"`+language) {
			t.Errorf("link: %v, mode %v, content %q", err, info.Mode(), contentOf(t, target))
		}
	}
	must(t, f.Save(Set("it", "language")))
	expect("it", 0o600)
	must(t, os.Chmod(target, 0o644))
	must(t, f.Save(Set("en", "language")))
	expect("en", 0o644)
	must(t, os.Chmod(target, 0o444))
	if err := f.Save(Set("it", "language")); !errors.Is(err, CannotSave) {
		t.Errorf("a read-only file: got %v", err)
	}
	expect("en", 0o444)
}

// FuzzEdit holds that any valid config takes any setting, and gives it up again.
func FuzzEdit(f *testing.F) {
	f.Add(sample, "m")
	for _, c := range edits {
		f.Add(c.before, "org/gpt-5.5")
	}
	file := NewFile("", []string{"anthropic", "openai"})
	f.Fuzz(func(t *testing.T, text, name string) {
		if _, err := file.decode(text); err != nil || name == "" || !utf8.ValidString(name) {
			return
		}
		for _, change := range []Change{
			Set("low", "providers", "openai", "models", name, "level"),
			Set("K", "providers", "openai", "key_env"),
			Set("a/"+name, "model"),
			Set("", "providers", "openai", "key_env"),
			Set("", "providers", "openai"),
			Set("", "model"),
		} {
			edited, err := change.apply(text)
			if err == nil {
				_, err = file.decode(edited)
			}
			if err != nil {
				t.Fatalf("%q on %q: %v", change, text, err)
			}
			text = edited
		}
	})
}
