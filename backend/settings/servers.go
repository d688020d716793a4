package settings

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"kosmo/backend/problem"
)

// Mistakes in an [mcp.NAME] table.
const (
	CommandOrURL problem.Code = "settings.commandOrUrl"
	KeyInServer  problem.Code = "settings.keyInServer"
)

// Server is an [mcp.NAME] table. Its text may hold ${VARIABLE} references.
type Server struct {
	Command      []string
	URL          string
	Dir          string
	Env, Headers map[string]string
	Off          bool
	Mistake      *problem.Problem // with one, the server cannot be used
}

// ServerFile is the part of config.toml that names MCP servers. A mistake in
// one server's table costs that server and nothing else.
type ServerFile struct{ file File }

// NewServerFile touches no disk.
func NewServerFile(path string) *ServerFile { return &ServerFile{File{path: path, servers: true}} }

// Load is as File.Load.
func (f *ServerFile) Load() (map[string]Server, error) {
	config, err := f.file.Load()
	return config.servers, err
}

// Add saves new servers, all or none.
func (f *ServerFile) Add(servers map[string]Server) error {
	var changes []Change
	for _, name := range slices.Sorted(maps.Keys(servers)) {
		changes = append(changes, servers[name].changes(name)...)
	}
	return f.file.Save(changes...)
}

// Remove takes out a server's table, but not the comments around it.
func (f *ServerFile) Remove(name string) error { return f.file.Save(Set("", "mcp", name)) }

// SetEnabled saves a server's switch.
func (f *ServerFile) SetEnabled(name string, on bool) error { return f.file.Save(enable(name, on)) }

func enable(name string, on bool) Change {
	if on {
		return Set("", "mcp", name, "enabled")
	}
	return Change{[]string{"mcp", name, "enabled"}, "false", "false"}
}

func (s Server) changes(name string) []Change {
	changes := []Change{Set(s.URL, "mcp", name, "url")}
	if len(s.Command) > 0 {
		var words []string
		for _, word := range s.Command {
			words = append(words, quote(word))
		}
		changes[0] = Change{[]string{"mcp", name, "command"}, fmt.Sprint(s.Command), "[" + strings.Join(words, ", ") + "]"}
	}
	changes = append(changes, Set(s.Dir, "mcp", name, "cwd"), enable(name, !s.Off))
	return slices.Concat(changes, setPairs(name, "env", s.Env), setPairs(name, "headers", s.Headers))
}

func setPairs(name, table string, values map[string]string) (changes []Change) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		changes = append(changes, Change{[]string{"mcp", name, table, key}, values[key], quote(values[key])})
	}
	return changes
}

func (d *decoder) servers(tree map[string]any) map[string]Server {
	servers := map[string]Server{}
	for _, entry := range d.table(field{[]string{"mcp"}, tree["mcp"]}) {
		d.mistake = nil
		s := d.server(entry)
		if s.Mistake = d.mistake; s.Mistake != nil && s.Mistake.Code == KeyInConfig {
			s.Mistake.Code = KeyInServer
		}
		servers[entry.name()] = s
	}
	return servers
}

func (d *decoder) server(entry field) (s Server) {
	for _, f := range d.table(entry) {
		switch f.name() {
		case "command":
			list, _ := f.value.([]any)
			const example = `["npx", "-y", "some-server"]`
			d.expect(len(list) > 0 && list[0] != "", f, example)
			for _, word := range list {
				s.Command = append(s.Command, d.words(field{f.path, word}, example))
			}
		case "url":
			s.URL = d.words(f, `"https://example.com/mcp"`)
		case "cwd":
			s.Dir = d.words(f, `"~/servers"`)
		case "env":
			s.Env = d.pairs(f)
		case "headers":
			s.Headers = d.pairs(f)
		case "enabled":
			s.Off = !*d.flag(f)
		default:
			d.unknown(f, "command, url, cwd, env, headers, enabled")
		}
	}
	if d.mistake == nil && (len(s.Command) > 0) == (s.URL != "") {
		d.fail(CommandOrURL, entry)
	}
	return s
}

func (d *decoder) words(f field, example string) string {
	text, ok := f.value.(string)
	d.expect(ok, f, example)
	return text
}

func (d *decoder) pairs(table field) map[string]string {
	values := map[string]string{}
	for _, f := range d.table(table) {
		switch f.value.(type) {
		case string, int64, bool:
			values[f.name()] = fmt.Sprint(f.value)
		default:
			d.expect(false, f, `"text"`)
		}
		if namesKey(f.name()) && slices.ContainsFunc(strings.Fields(values[f.name()]), LooksLikeSecret) {
			d.fail(KeyInConfig, f)
		}
	}
	return values
}

// NamesSecret reports whether a variable, header or option of this name is likely to hold a secret.
func NamesSecret(name string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '_' || r == '-' })
	if len(words) == 0 || slices.Contains([]string{"file", "path", "dir", "url", "sock", "mode", "type", "method"}, words[len(words)-1]) {
		return false
	}
	return slices.ContainsFunc(words, func(word string) bool {
		return namesKey(word) || slices.Contains([]string{"pat", "pass", "passwd", "passphrase", "pwd", "auth", "bearer", "cookie", "credential", "credentials"}, word)
	})
}

// LooksLikeSecret reports whether a word is likely to be a key, whatever it is called.
func LooksLikeSecret(word string) bool {
	isJWT := strings.HasPrefix(word, "eyJ") && strings.Count(word, ".") == 2
	return isJWT || looksLikeKey(word) && !strings.Contains(word, "${")
}
