package hotkey

import (
	"errors"
	"testing"
)

// spellings maps what a person may give to its one spelling, or to "" if it is refused.
var spellings = map[string]string{
	"Ctrl+Shift+Space":     "Ctrl+Shift+Space",
	"shift + CTRL + space": "Ctrl+Shift+Space",
	"Super+Alt+k":          "Alt+Super+K",
	"Ctrl+0":               "Ctrl+0",
	"Ctrl+F":               "Ctrl+F",
	"f9":                   "F9",
	"Shift+F24":            "Shift+F24",
	"":                     "",
	"K":                    "",
	"Space":                "",
	"Shift+K":              "",
	"Ctrl":                 "",
	"Ctrl+":                "",
	"Ctrl+Shift":           "",
	"Ctrl+A+B":             "",
	"Ctrl+è":               "",
	"Ctrl+F0":              "",
	"Ctrl+F25":             "",
	"Hyper+K":              "",
}

func TestParse(t *testing.T) {
	for text, want := range spellings {
		keys, err := Parse(text)
		if want == "" && !errors.Is(err, Invalid) || want != "" && (err != nil || keys.String() != want) {
			t.Errorf("Parse(%q) = %q, %v, want %q", text, keys, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		keys, err := Parse(text)
		if again, _ := Parse(keys.String()); err == nil && again != keys {
			t.Errorf("%q is %#v, but its spelling is %#v", text, keys, again)
		}
	})
}
