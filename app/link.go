package app

import (
	"net/url"
	"os"
	"slices"
	"strings"

	"kosmo/backend/problem"
	"kosmo/backend/roster"
	"kosmo/backend/settings"
)

// Problems with a link.
const (
	BadLink   problem.Code = "app.badLink" // it could start a program other than the browser or the mail client
	NoBrowser problem.Code = "app.noBrowser"
)

// openLink does not wait: the program that it starts may be the browser itself.
func openLink(dirs settings.Dirs, link string) error {
	parsed, err := url.Parse(link)
	if err != nil || !slices.Contains([]string{"http", "https", "mailto"}, parsed.Scheme) {
		return BadLink.With("url", link)
	}
	cmd := browser(parsed.String())
	cmd.Env = environmentWithoutKeys(dirs)
	if err := cmd.Start(); err != nil {
		return NoBrowser.With("url", link, "cause", err)
	}
	go func() { _ = cmd.Wait() }()
	return nil
}

func environmentWithoutKeys(dirs settings.Dirs) []string {
	providers := roster.New(roster.Options{Dirs: dirs})
	defer providers.Close()
	keys := providers.KeyVariables()
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(keys, name)
	})
}
