//go:build !darwin && !windows

package settings

import "github.com/godbus/dbus/v5"

// keyringReachable fails if there is no session bus, where the keyring library would launch one.
func keyringReachable() error {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return err
	}
	return bus.Close()
}
