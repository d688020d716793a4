// Kosmo-desktop is Kosmo's window. The kosmo command is in app/cli.
package main

import (
	"os"

	"kosmo/app"
)

func main() { os.Exit(app.Main(os.Args[1:])) }
