package diff

import (
	"slices"
	"strings"
	"testing"
)

func TestOrigins(t *testing.T) {
	for _, tt := range []struct {
		a, b string
		want []int
	}{
		{"abc", "abc", []int{0, 1, 2}},
		{"abc", "xabyc", []int{0, 0, 1, 1, 2}},
		{"abc", "axyc", []int{0, 1, 1, 2}},
		{"abc", "c", []int{2}},
	} {
		if got := Origins(strings.Split(tt.a, ""), strings.Split(tt.b, "")); !slices.Equal(got, tt.want) {
			t.Errorf("%s to %s: got %v", tt.a, tt.b, got)
		}
	}
}

func FuzzLines(f *testing.F) {
	f.Add("abcdefg", "gabxdfe")
	f.Add("", "aab")
	f.Add(strings.Repeat("ab", 300), strings.Repeat("acc", 300))
	f.Fuzz(func(t *testing.T, before, after string) {
		a, b := strings.Split(before, ""), strings.Split(after, "")
		var got []string
		at := 0
		for _, c := range Lines(a, b) {
			if got = append(got, a[at:c.Start]...); len(got) != c.ReplStart {
				t.Fatalf("%+v starts at %d", c, len(got))
			}
			got, at = append(got, b[c.ReplStart:c.ReplEnd]...), c.End
		}
		if got = append(got, a[at:]...); !slices.Equal(got, b) {
			t.Errorf("the changes give %q", got)
		}
	})
}
