package settings

import (
	"errors"
	"reflect"
	"strings"
	"testing"
)

func TestServersAreSavedAsGivenAndRemovedWithoutATrace(t *testing.T) {
	want := map[string]Server{
		"my.server": {Command: []string{`C:\a "b"`, "è\n"}, Dir: "~/x", Env: map[string]string{"A": "", "B.C": "${D}"}, Off: true},
		"web":       {URL: "https://h/mcp", Headers: map[string]string{"X-Key": "${KEY}"}},
	}
	for _, mine := range []string{sample, "", "# mine\r\nlanguage = 'it'\r\n", "mcp = { a = { url = 'x' } }\n"} {
		path := fileWith(t, mine).path
		f := NewServerFile(path)
		must(t, f.Add(want))
		got, err := f.Load()
		must(t, err)
		for name := range want {
			if !reflect.DeepEqual(got[name], want[name]) {
				t.Errorf("got %+v", got[name])
			}
			must(t, f.SetEnabled(name, true))
			must(t, f.Remove(name))
		}
		if left := contentOf(t, path); left != mine {
			t.Errorf("%q became %q", mine, left)
		}
	}
}

func TestAMistakeCostsOneServerOnly(t *testing.T) {
	const key = "ghp_a1b2c3d4e5f6g7h8i9j0"
	for table, want := range map[string]error{
		"":                           CommandOrURL,
		"url = 'x'\ncommand = ['y']": CommandOrURL,
		"command = 'npx -y x'":       BadValue,
		"command = ['x', 1]":         BadValue,
		"command = ['x']\nargs = []": UnknownSetting,
		"url = 'x'\nenabled = 'no'":  BadValue,
		"url = 'x'\nheaders.Authorization = 'Bearer " + key + "'": KeyInServer,
	} {
		f := fileWith(t, "[mcp.bad]\n"+table+"\n[mcp.good]\nurl = 'x'\n")
		servers, err := NewServerFile(f.path).Load()
		_, restErr := f.Load()
		must(t, errors.Join(err, restErr))
		if got := servers["bad"].Mistake; got == nil || !errors.Is(got, want) || strings.Contains(got.Error(), key) || servers["good"].Mistake != nil {
			t.Errorf("%q: got %+v", table, servers)
		}
	}
}
