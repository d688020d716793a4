package hotkey

// Available reports whether this desktop has global keys. On macOS the user binds a command instead.
func Available() bool { return false }

// Grab fails with Unavailable.
func Grab(Keys, func()) (release func(), err error) { return nil, Unavailable }
