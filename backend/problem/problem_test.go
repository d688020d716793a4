package problem

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestAProblemIsFoundAndWordedThroughWrapping(t *testing.T) {
	wrapped := fmt.Errorf("context: %w", Internal.With("cause", "{{cause}} $1"))
	if !errors.Is(wrapped, Internal) || From(wrapped).In("it") != "Qualcosa è andato storto dentro Kosmo: {{cause}} $1" {
		t.Errorf("got %q", From(wrapped).In("it"))
	}
	if got := From(errors.New("boom")); got.Code != Internal || got.Args["cause"] != "boom" {
		t.Errorf("a plain error became %+v", got)
	}
	if From(nil) != nil {
		t.Error("nil became a problem")
	}
}

// places gives each code that a language words, with the names of its arguments.
func places(t *testing.T, language string) map[string]string {
	found := map[string]string{}
	files, _ := fs.Glob(locales, "locales/"+language+"/*.json")
	for _, file := range files {
		var sentences map[string]string
		data, _ := locales.ReadFile(file)
		if err := json.Unmarshal(data, &sentences); err != nil {
			t.Fatalf("%s: %v", file, err)
		}
		for name, sentence := range sentences {
			arguments := slices.Sorted(slices.Values(regexp.MustCompile(`{{\w+}}`).FindAllString(sentence, -1)))
			found[strings.TrimSuffix(path.Base(file), "json")+name] = fmt.Sprint(slices.Compact(arguments))
		}
	}
	return found
}

func TestEveryCodeIsWordedInEveryLanguageAndNothingElseIs(t *testing.T) {
	declared := map[string]bool{}
	for _, tree := range []fs.FS{os.DirFS(".."), os.DirFS("../../app")} {
		_ = fs.WalkDir(tree, ".", func(file string, _ fs.DirEntry, err error) error {
			if strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") {
				source, _ := fs.ReadFile(tree, file)
				for _, match := range regexp.MustCompile(`\bCode = "(\w+\.\w+)"`).FindAllSubmatch(source, -1) {
					declared[string(match[1])] = true
				}
			}
			return err
		})
	}
	english, italian := places(t, "en"), places(t, "it")
	for _, code := range slices.Concat(slices.Collect(maps.Keys(declared)), slices.Collect(maps.Keys(english)), slices.Collect(maps.Keys(italian))) {
		if !declared[code] || english[code] == "" || english[code] != italian[code] {
			t.Errorf("%s: declared %t, English %q, Italian %q", code, declared[code], english[code], italian[code])
		}
	}
}
