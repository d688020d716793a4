//go:build darwin || windows

package settings

func keyringReachable() error { return nil }
