package workspace

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"kosmo/backend/conversation"
)

func TestDiff(t *testing.T) {
	for _, tt := range []struct {
		before, after, hunks string
		added, removed       int
	}{
		{"a\n", "a\n", "", 0, 0},
		{"", "a\n", "@@ -0,0 +1,1 @@\n+a\n", 1, 0},
		{"a\r\nb\r\n", "a\r\nx\r\n", "@@ -1,2 +1,2 @@\n a\n-b\n+x\n", 1, 1},
		{"a\xff\n", "a", "@@ -1,1 +1,1 @@\n-a\uFFFD\n+a\n\\ No newline at end of file\n", 1, 1},
		{"x\n1\n2\n3\n4\n5\n6\n7\n", "1\n2\n3\n4\n5\n6\n7\ny\n", "@@ -1,4 +1,3 @@\n-x\n 1\n 2\n 3\n@@ -6,3 +5,4 @@\n 5\n 6\n 7\n+y\n", 1, 1},
	} {
		if got := Diff(tt.before, tt.after); got != (conversation.Diff{Hunks: tt.hunks, Added: tt.added, Removed: tt.removed}) {
			t.Errorf("%q to %q: got %+v", tt.before, tt.after, got)
		}
	}
}

// scattered makes two texts that differ in every tenth line.
func scattered(lines int) (before, after string) {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "line %d\n", i)
	}
	return text.String(), strings.ReplaceAll(text.String(), "0\n", "0!\n")
}

func TestLargeDiffIsClippedWithWholeCounts(t *testing.T) {
	d := Diff(scattered(20000))
	if d.Added != 2000 || d.Removed != 2000 || !d.Clipped || len(d.Hunks) > maxDiffBytes || !strings.HasSuffix(d.Hunks, "\n") {
		t.Errorf("got +%d -%d in %d bytes, clipped %v", d.Added, d.Removed, len(d.Hunks), d.Clipped)
	}
	d = Diff(strings.Repeat("è", 1e5), "short\n")
	if !d.Clipped || !utf8.ValidString(d.Hunks) || !strings.HasSuffix(d.Hunks, "+short\n") {
		t.Errorf("a long line: got %d bytes, clipped %v", len(d.Hunks), d.Clipped)
	}
}

func TestClip(t *testing.T) {
	for limit, want := range map[int]string{-1: "", 0: "", 1: "a", 2: "a", 3: "aè", 6: "aè", 7: "aè😀", 99: "aè😀"} {
		if got := Clip("aè😀", limit); got != want {
			t.Errorf("at %d: got %q, want %q", limit, got, want)
		}
	}
}

func BenchmarkDiff(b *testing.B) {
	before, after := scattered(200_000)
	for b.Loop() {
		Diff(before, after)
	}
}
