package app

import (
	"os/exec"

	"golang.org/x/sys/windows/registry"
)

// hasDock is whether the system keeps an app within reach when it has no window.
const hasDock = false

func browser(link string) *exec.Cmd {
	return exec.Command("rundll32", "url.dll,FileProtocolHandler", link)
}

func assistantEnvironment() []string { return nil }

func (f *frame) dark() bool {
	key, err := registry.OpenKey(registry.CURRENT_USER, `Software\Microsoft\Windows\CurrentVersion\Themes\Personalize`, registry.QUERY_VALUE)
	if err != nil {
		return false
	}
	defer key.Close()
	light, _, err := key.GetIntegerValue("AppsUseLightTheme")
	return err == nil && light == 0
}
