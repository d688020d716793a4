package model

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

func TestNearestLevel(t *testing.T) {
	for _, c := range []struct {
		offered     []Level
		saved, want Level
	}{
		{[]Level{Low, Medium, High}, High, High},
		{[]Level{Low, Medium, High}, Auto, Auto},
		{[]Level{Low, Medium, High}, Off, Low},
		{[]Level{Low, Medium, High}, Max, High},
		{[]Level{Off, Low, High, Max}, Minimal, Low},
		{[]Level{Off, Low, High, Max}, XHigh, High},
		{[]Level{Off, High}, Minimal, High},
		{[]Level{Off}, High, Auto},
		{nil, Off, Auto},
		{[]Level{Low}, "ultra", Auto},
	} {
		m := Model{Levels: Offer(c.offered)}.WithNearest(c.saved)
		if moved := c.saved != c.want; m.Level != c.want || moved != (m.Saved == c.saved) {
			t.Errorf("%s among %v: level %q, saved %q; want %s", c.saved, c.offered, m.Level, m.Saved, c.want)
		}
	}
}

func TestWithLevel(t *testing.T) {
	m := Model{ID: "a/b", Levels: Offer([]Level{Low, High})}.WithNearest(Max)
	if got, err := m.WithLevel(Low); err != nil || got.Level != Low || got.Saved != "" {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := m.WithLevel(Max); !errors.Is(err, LevelNotOffered) || !strings.Contains(err.Error(), "auto, low, high") {
		t.Errorf("got %v", err)
	}
}

func TestOfferIsOrderedAndValid(t *testing.T) {
	if got := Offer([]Level{High, "ultra", Off, High, Auto}); !slices.Equal(got, []Level{Auto, Off, High}) {
		t.Errorf("got %v", got)
	}
}
