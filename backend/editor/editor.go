// Package editor opens a file in the user's graphical editor. It never hands
// a file to the desktop's default program, which might run it.
package editor

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"kosmo/backend/problem"
)

// NoEditor means that none of the editors that Kosmo knows is installed.
const NoEditor problem.Code = "editor.none"

// known lists editors in the order in which they are looked for, with the arguments that open FILE at LINE.
var known = []struct{ programs, arguments string }{
	{"code cursor codium windsurf", "--goto FILE:LINE"},
	{"zed zeditor subl", "FILE:LINE"},
	{"idea goland pycharm webstorm kate kwrite", "--line LINE FILE"},
	{"gvim mvim emacs gedit geany pluma xed", "+LINE FILE"},
	{"gnome-text-editor mousepad notepad.exe", "FILE"},
}

// Command gives the command that opens a file, by its absolute path, at a line from 1.
// It prefers the editor that VISUAL or EDITOR names, if that is a graphical one.
func Command(getenv func(string) string, path string, line int) (*exec.Cmd, error) {
	var candidates []string
	for _, variable := range []string{"VISUAL", "EDITOR"} {
		program, _, _ := strings.Cut(getenv(variable), " ")
		candidates = append(candidates, program)
	}
	for _, family := range known {
		candidates = append(candidates, strings.Fields(family.programs)...)
	}
	for _, candidate := range candidates {
		if arguments, program := argumentsOf(filepath.Base(candidate)), locate(candidate, getenv("PATH")); arguments != nil && program != "" {
			places := strings.NewReplacer("FILE", path, "LINE", strconv.Itoa(max(line, 1)))
			for i, argument := range arguments {
				arguments[i] = places.Replace(argument)
			}
			return exec.Command(program, arguments...), nil
		}
	}
	return nil, NoEditor
}

func argumentsOf(program string) []string {
	for _, family := range known {
		if slices.Contains(strings.Fields(family.programs), program) {
			return strings.Fields(family.arguments)
		}
	}
	return nil
}

// locate uses the PATH of the user's shell, which the app's own may not be.
func locate(program, searchPath string) string {
	places := []string{program}
	for _, folder := range filepath.SplitList(searchPath) {
		places = append(places, filepath.Join(folder, program))
	}
	for _, place := range places {
		if found, err := exec.LookPath(place); err == nil && filepath.IsAbs(place) {
			return found
		}
	}
	return ""
}
