package mcp

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"kosmo/backend/problem"
	"kosmo/backend/settings"
)

// projectFile is a project's .mcp.json as it was last read.
type projectFile struct {
	raw    []byte
	tables map[string]settings.Server
	err    error
	shown  map[string]string // the identity of each server in the latest Status
}

// readProject returns a project's own servers. Those without consent are off.
func (h *Hub) readProject(project string) (map[string]definition, error) {
	if project == "" {
		return nil, nil
	}
	path := filepath.Join(project, ".mcp.json")
	raw, err := readDefinitions(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, BadProjectFile.With("file", path)
	}
	file := h.projects[project]
	if file == nil {
		file = &projectFile{shown: map[string]string{}}
		h.projects[project] = file
	}
	if !bytes.Equal(raw, file.raw) {
		file.raw = raw
		file.tables, file.err = parseProject(path, raw)
	}
	own := make(map[string]definition, len(file.tables))
	for name, table := range file.tables {
		d := define(name, Project, project, table)
		d.Off = h.answer(d) != consented
		own[name] = d
	}
	return own, file.err
}

// readDefinitions reads only a small regular file: a pipe or a device might never end.
func readDefinitions(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > maxDefinitions {
		return nil, fs.ErrInvalid
	}
	return os.ReadFile(path)
}

func parseProject(path string, raw []byte) (map[string]settings.Server, error) {
	if len(bytes.TrimSpace(raw)) == 0 {
		return nil, nil
	}
	text, err := settings.Text(raw)
	if err != nil {
		return nil, BadProjectFile.With("file", path)
	}
	tables, err := parseJSON(text)
	if errors.Is(err, BadJSON) {
		return nil, BadProjectJSON.With("file", path, "line", problem.From(err).Args["line"])
	} else if _, nameless := tables[""]; err != nil || nameless {
		return nil, BadProjectFile.With("file", path)
	}
	return tables, nil
}

// The user's answers about a project's server.
const (
	unasked   = ""
	consented = "on"
	refused   = "off"
)

// answer is what the user said about this very definition in this project.
func (h *Hub) answer(d definition) string {
	said, _ := os.ReadFile(h.dataFile("consent", d.identity)) // what cannot be read is no consent
	return string(said)
}

// record keeps an answer. Consent goes to the definition that the user was shown, or to none.
func (h *Hub) record(d definition, on bool) error {
	said := refused
	if on {
		if shown := h.projects[d.project].shown[d.name]; shown != "" && shown != d.identity {
			return Changed.With("name", d.name)
		}
		said = consented
	}
	path := h.dataFile("consent", d.identity)
	if err := settings.WriteFile(path, []byte(said)); err != nil {
		return CannotRecord.With("file", path, "cause", err)
	}
	return nil
}
