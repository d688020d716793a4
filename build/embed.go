// Package build holds what the programs take from the packaging files.
package build

import _ "embed" // for the icon

// Icon is the app's icon, as a PNG.
//
//go:embed appicon.png
var Icon []byte
