//go:build !linux

package app

// These systems' web views give the page the files themselves.

func (f *frame) dropped() []string { return nil }
func (f *frame) copied() []string  { return nil }
