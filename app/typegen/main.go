// Typegen writes the TypeScript types of the API that the page calls.
package main

import (
	"errors"
	"fmt"
	"go/types"
	"log"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// receivers are the types whose methods the bridge offers to the page.
var receivers = map[string][]string{"kosmo/backend/service": {"Service"}, "kosmo/app": {"Window", "Desktop"}}

// forTerminals are the service's methods that only the kosmo command calls.
var forTerminals = []string{"Attach", "Command", "Follow", "Finish"}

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
	// The whole backend is loaded because a type's constants come only with its own package.
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "kosmo/app", "kosmo/backend/...")
	if err != nil || packages.PrintErrors(loaded) > 0 {
		return "", errors.Join(errors.New("cannot load the packages"), err)
	}
	slices.SortFunc(loaded, func(a, b *packages.Package) int { return strings.Compare(b.PkgPath, a.PkgPath) })
	var api strings.Builder
	declared := declarations{}
	for _, pkg := range loaded {
		for _, receiver := range receivers[pkg.PkgPath] {
			for method := range pkg.Types.Scope().Lookup(receiver).Type().(*types.Named).Methods() {
				if forPage(method) {
					api.WriteString(declared.method(method))
				}
			}
		}
	}
	return fmt.Sprintf("// Generated from the Go types by `go generate ./app`. Do not edit.\n\n%sexport interface Api {\n%s}\n", declared, &api), nil
}

func forPage(method *types.Func) bool {
	params := method.Signature().Params()
	return method.Exported() && params.Len() > 0 && isContext(params.At(0)) && !slices.Contains(forTerminals, method.Name())
}

func isContext(param *types.Var) bool { return param.Type().String() == "context.Context" }
