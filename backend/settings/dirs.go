// Package settings owns what the user sets: where Kosmo's files live,
// config.toml, and the keys in the system's keyring.
package settings

import (
	"os"
	"path/filepath"

	"github.com/adrg/xdg"

	"kosmo/backend/problem"
)

// NoHome means that there is no folder to keep Kosmo's files in.
const NoHome problem.Code = "settings.noHome"

// Dirs are the folders of Kosmo's own files. They may not exist yet.
type Dirs struct {
	Config, Data string
	Isolated     bool // KOSMO_HOME is set: reach only the servers that the user names
}

// Locate finds the user's config and data folders, or KOSMO_HOME for both.
func Locate() (Dirs, error) {
	if home := os.Getenv("KOSMO_HOME"); home != "" {
		home, err := filepath.Abs(home)
		if err != nil {
			return Dirs{}, NoHome.With("cause", err)
		}
		return Dirs{Config: home, Data: home, Isolated: true}, nil
	}
	// Without a home folder, xdg would settle for the root of the disk.
	if _, err := os.UserConfigDir(); err != nil {
		return Dirs{}, NoHome.With("cause", err)
	}
	return Dirs{Config: filepath.Join(xdg.ConfigHome, "kosmo"), Data: filepath.Join(xdg.DataHome, "kosmo")}, nil
}

// ConfigFile is the path of config.toml.
func (d Dirs) ConfigFile() string { return filepath.Join(d.Config, "config.toml") }
