// Package hotkey owns key combinations that work whichever program has the keyboard.
package hotkey

import (
	"slices"
	"strconv"
	"strings"

	"kosmo/backend/problem"
)

// Problems with a combination.
const (
	Invalid     problem.Code = "app.hotkeyInvalid"
	Taken       problem.Code = "app.hotkeyTaken"
	NoSuchKey   problem.Code = "app.hotkeyNoSuchKey"
	Unavailable problem.Code = "app.hotkeyUnavailable"
)

type modifiers uint8

const (
	ctrl modifiers = 1 << iota
	alt
	shift
	super
)

// modifierNames is in the order of the modifiers' bits.
var modifierNames = [...]string{"Ctrl", "Alt", "Shift", "Super"}

// mask translates the modifiers into a system's bits, given in the same order.
func (m modifiers) mask(bits [len(modifierNames)]uint16) (mask uint16) {
	for i, bit := range bits {
		if m&(1<<i) != 0 {
			mask |= bit
		}
	}
	return mask
}

// Keys is a combination: modifiers, and either a character or a function key.
type Keys struct {
	modifiers modifiers
	character byte // an upper-case letter, a digit or a space
	function  int  // from 1
}

const lastFunctionKey = 24

// Parse reads a combination such as "Ctrl+Shift+Space", in any case and order of modifiers.
// It refuses one that would get in the way of typing.
func Parse(text string) (Keys, error) {
	var keys Keys
	parts := strings.Split(text, "+")
	for _, part := range parts[:len(parts)-1] {
		i := slices.IndexFunc(modifierNames[:], func(name string) bool { return strings.EqualFold(name, strings.TrimSpace(part)) })
		if i < 0 {
			return Keys{}, Invalid.With("keys", text)
		}
		keys.modifiers |= 1 << i
	}
	keys.character, keys.function = parseKey(strings.ToUpper(strings.TrimSpace(parts[len(parts)-1])))
	if keys.function == 0 && (keys.character == 0 || keys.modifiers&^shift == 0) {
		return Keys{}, Invalid.With("keys", text)
	}
	return keys, nil
}

func parseKey(name string) (character byte, function int) {
	if name == "SPACE" {
		return ' ', 0
	}
	if len(name) == 1 && (name >= "A" && name <= "Z" || name >= "0" && name <= "9") {
		return name[0], 0
	}
	digits, isFunction := strings.CutPrefix(name, "F")
	if number, err := strconv.Atoi(digits); isFunction && err == nil && number >= 1 && number <= lastFunctionKey {
		return 0, number
	}
	return 0, 0
}

// String gives the one spelling that Kosmo shows and stores.
func (k Keys) String() string {
	var text strings.Builder
	for i, name := range modifierNames {
		if k.modifiers&(1<<i) != 0 {
			text.WriteString(name + "+")
		}
	}
	switch {
	case k.function > 0:
		text.WriteString("F" + strconv.Itoa(k.function))
	case k.character == ' ':
		text.WriteString("Space")
	default:
		text.WriteByte(k.character)
	}
	return text.String()
}
