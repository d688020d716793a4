package model

import (
	"slices"
	"strings"

	"kosmo/backend/problem"
)

// LevelNotOffered is the error for a level that a model lacks.
const LevelNotOffered problem.Code = "roster.levelNotOffered"

// Scale returns every level, in order.
func Scale() []Level { return []Level{Auto, Off, Minimal, Low, Medium, High, XHigh, Max} }

// Offer returns Auto and those of levels that are on the scale, once each and in order.
func Offer(levels []Level) []Level {
	return slices.DeleteFunc(Scale(), func(l Level) bool { return l != Auto && !slices.Contains(levels, l) })
}

// Join lists levels for a message.
func Join(levels []Level) string {
	names := make([]string, len(levels))
	for i, l := range levels {
		names[i] = string(l)
	}
	return strings.Join(names, ", ")
}

// WithLevel returns the model at exactly level l, or an error that lists its levels.
func (m Model) WithLevel(l Level) (Model, error) {
	if !slices.Contains(m.Levels, l) {
		return m, LevelNotOffered.With("model", m.ID, "level", l, "levels", Join(m.Levels))
	}
	m.Level, m.Saved = l, ""
	return m, nil
}

// WithNearest returns the model at its level nearest to l, the cheaper of two
// that are equally near. Only Off itself turns reasoning off. If the level is
// not l, Saved says so.
func (m Model) WithNearest(l Level) Model {
	if exact, err := m.WithLevel(l); err == nil {
		return exact
	}
	m.Level, m.Saved = Auto, l
	scale := Scale()
	wanted, least := slices.Index(scale, l), len(scale)
	if wanted < 0 {
		return m
	}
	for _, offered := range m.Levels {
		gap := slices.Index(scale, offered) - wanted
		if gap = max(gap, -gap); offered != Auto && offered != Off && gap < least {
			m.Level, least = offered, gap
		}
	}
	return m
}

// Quickest is the level for a request that needs little thought, such as one for a summary.
func (m Model) Quickest() Level {
	for _, level := range []Level{Off, Minimal, Low} {
		if slices.Contains(m.Levels, level) {
			return level
		}
	}
	return Auto
}
