package app

import (
	"image"
	"os"
	"path/filepath"
	"testing"
)

func TestFit(t *testing.T) {
	left := image.Rect(-1920, 30, 0, 1080)
	for name, c := range map[string]struct {
		shape        shape
		bounds, want image.Rectangle
	}{
		"it stays where it was":      {mainShape(), image.Rect(-1500, 100, -500, 800), image.Rect(-1500, 100, -500, 800)},
		"its monitor is unplugged":   {mainShape(), image.Rect(500, 100, 1500, 800), image.Rect(-1000, 100, 0, 800)},
		"it is too large":            {mainShape(), image.Rect(-3000, 0, 840, 2160), left},
		"it is too small":            {mainShape(), image.Rect(-900, 50, -890, 60), image.Rect(-900, 50, -180, 530)},
		"the main one is new":        {mainShape(), image.Rectangle{}, image.Rect(-1560, 165, -360, 945)},
		"the assistant's one is new": {assistantShape(), image.Rectangle{}, image.Rect(-492, 528, -32, 1048)},
	} {
		if got := c.shape.fit(c.bounds, left); got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestAMaximisedWindowKeepsItsOrdinaryPlace(t *testing.T) {
	file, ordinary := filepath.Join(t.TempDir(), "window.json"), image.Rect(10, 20, 900, 700)
	if err := os.WriteFile(file, []byte(`{"Bounds":`), 0o600); err != nil || loadPlacement(file) != (placement{}) {
		t.Fatalf("a damaged file gives %v, %v", loadPlacement(file), err)
	}
	placement{Bounds: ordinary}.save(file)
	placement{Bounds: image.Rect(0, 0, 1920, 1080), Maximised: true}.save(file)
	if got := loadPlacement(file); got != (placement{ordinary, true}) {
		t.Errorf("got %v", got)
	}
}
