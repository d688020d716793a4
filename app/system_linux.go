package app

import (
	"os"
	"os/exec"
	"syscall"
)

// hasDock is whether the system keeps an app within reach when it has no window.
const hasDock = false

func browser(link string) *exec.Cmd {
	cmd := exec.Command("xdg-open", link)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true} // Ctrl-C for Kosmo is not for the browser
	return cmd
}

// assistantEnvironment prefers X11, or XWayland, since Wayland lets no window stay on top or choose its place.
func assistantEnvironment() []string {
	if os.Getenv("DISPLAY") == "" {
		return nil
	}
	return []string{"GDK_BACKEND=x11"}
}
