package mcp

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"kosmo/backend/settings"
)

// Source is the file that names a server.
type Source string

// The sources.
const (
	Config  Source = "config"  // the user's config.toml
	Project Source = "project" // the project's .mcp.json
)

// projectVariable stands for the project's folder.
const projectVariable = "workspaceFolder"

// definition is a server as a file names it.
type definition struct {
	place
	settings.Server
	source Source
	// identity changes with anything that decides what runs or who is contacted.
	identity   string
	perProject bool // each project has one of its own
}

func define(name string, source Source, project string, table settings.Server) definition {
	d := definition{place: place{name: name}, Server: table, source: source}
	folders, isFilesystem := d.folders()
	d.perProject = source == Project || isFilesystem && len(folders) == 0 ||
		slices.ContainsFunc(table.Command, isDot) || slices.Contains(variables(table), projectVariable)
	if d.perProject {
		d.project = project
	}
	var owner string // the same words run another program in another project
	if source == Project {
		owner = project
	}
	d.identity = digest(name, owner, table.Command, table.URL, table.Dir, table.Env, table.Headers)
	return d
}

func (d definition) same(other definition) bool {
	return d.identity == other.identity && d.Off == other.Off && d.place == other.place &&
		(d.Mistake == other.Mistake || d.Mistake != nil && other.Mistake != nil && digest(*d.Mistake) == digest(*other.Mistake))
}

func (d definition) runnable() bool {
	return !d.Off && d.Mistake == nil && (!d.perProject || d.project != "")
}

// folders returns the arguments of server-filesystem, if that is what runs. A
// root would replace those folders, so it is given none; without any, it gets the project.
func (d definition) folders() (folders []string, isFilesystem bool) {
	at := slices.IndexFunc(d.Command, func(word string) bool { return strings.Contains(word, "server-filesystem") })
	return d.Command[at+1:], at >= 0
}

func isDot(word string) bool { return word == "." || word == "./" }

func digest(parts ...any) string {
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Appendf(nil, "%q", parts)))
}
