package git

import (
	"strings"
	"testing"
)

func TestPatchSharesItsRoom(t *testing.T) {
	f := newRepository(t, "small", "1\n", "endings", "1\n")
	if got := f.patch(100); got != "There are no uncommitted changes.\n" {
		t.Errorf("got %q", got)
	}
	f.write("a", strings.Repeat("aaaa\n", 5000), "b", strings.Repeat("bbbb\n", 500), "small", "2\n", "endings", "1\r\n")
	patch := f.patch(2000)
	a, b := strings.Count(patch, "+aaaa\n"), strings.Count(patch, "+bbbb\n")
	if len(patch) < 1950 || a-b > 1 || b-a > 1 || strings.Count(patch, cutNote) != 2 ||
		!strings.HasPrefix(patch, "=== endings (modified; only line endings or encoding differ)\n=== small (modified; +1 -1)\n@@ -1,1 +1,1 @@\n-1\n+2\n") {
		t.Errorf("got %s", patch)
	}
	if patch := f.patch(1 << 20); strings.Contains(patch, "left out") || strings.Count(patch, "+aaaa\n") != 5000 {
		t.Errorf("with room for all, got %d bytes", len(patch))
	}
	if got := f.patch(-1) + f.patch(0); got != "" {
		t.Errorf("got %q", got)
	}
}

func TestAnyLimitIsKeptAndWhatIsCutIsSaid(t *testing.T) {
	var changes []*change
	for i, path := range []string{"empty", "é", "two\nlines", "long", "longer"} {
		c := &change{File: File{Path: path, Status: Added}}
		c.diff.Hunks = strings.Repeat("+è line\n", i*i*3)
		changes = append(changes, c)
	}
	whole := render(changes, 1<<20)
	if !strings.Contains(whole, `=== "two\nlines" (`) {
		t.Errorf("got %s", whole)
	}
	for limit := 80; limit <= len(whole); limit++ {
		if patch := render(changes, limit); len(patch) > limit || strings.Contains(patch, "left out]\n") != (limit < len(whole)) {
			t.Fatalf("within %d, got %d bytes:\n%s", limit, len(patch), patch)
		}
	}
}
