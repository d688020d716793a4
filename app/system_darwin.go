package app

import (
	"os/exec"
	"strings"
)

// hasDock is whether the system keeps an app within reach when it has no window.
const hasDock = true

func browser(link string) *exec.Cmd { return exec.Command("open", link) }

func assistantEnvironment() []string { return nil }

func (f *frame) dark() bool {
	style, _ := exec.Command("defaults", "read", "-g", "AppleInterfaceStyle").Output() // it is not set for light
	return strings.TrimSpace(string(style)) == "Dark"
}
