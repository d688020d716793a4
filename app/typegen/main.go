// Typegen writes the TypeScript types of the API that the page calls.
package main

import (
	"fmt"
	"go/types"
	"log"
	"os"
	"strings"

	"golang.org/x/tools/go/packages"
)

// receivers are the types whose methods the bridge offers to the page.
var receivers = []struct{ pkg, name string }{{"kosmo/backend/service", "Service"}, {"kosmo/app", "Window"}}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: typegen FILE")
	}
	source, err := generate()
	if err == nil {
		err = os.WriteFile(os.Args[1], []byte(source), 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func generate() (string, error) {
	var api strings.Builder
	declared := declarations{}
	for _, receiver := range receivers {
		loaded, err := packages.Load(&packages.Config{Mode: packages.NeedTypes}, receiver.pkg)
		if err != nil || len(loaded[0].Errors) > 0 {
			packages.PrintErrors(loaded)
			return "", fmt.Errorf("cannot load %s: %w", receiver.pkg, err)
		}
		for method := range loaded[0].Types.Scope().Lookup(receiver.name).Type().(*types.Named).Methods() {
			if params := method.Signature().Params(); method.Exported() && params.Len() > 0 && params.At(0).Type().String() == "context.Context" {
				api.WriteString(declared.method(method))
			}
		}
	}
	return fmt.Sprintf("// Generated from the Go types by `go generate ./app`. Do not edit.\n\n%sexport interface Api {\n%s}\n", declared, &api), nil
}
