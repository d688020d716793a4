// Package frontend holds the built interface.
package frontend

import "embed"

// Assets is what `npm run build` leaves in dist.
//
//go:embed all:dist
var Assets embed.FS
