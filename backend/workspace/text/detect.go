package text

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

// Binary reports whether the first bytes of a file already rule out text.
func Binary(head []byte) bool {
	if bytes.IndexByte(head, 0) < 0 {
		return false
	}
	_, wide := detectUTF16(head)
	return !wide
}

// detect goes by content alone, never by a file's name.
func detect(data []byte) (c charset, isText bool) {
	hasNUL := bytes.IndexByte(data, 0) >= 0
	if !hasNUL && utf8.Valid(data) {
		return charsetUTF8, true
	}
	if c, ok := detectUTF16(data); ok || hasNUL {
		return c, ok
	}
	if slices.ContainsFunc(data, isControl) {
		return 0, false
	}
	if bytes.HasPrefix(data, []byte(BOM)) || mostlyUTF8(data) {
		return charsetUTF8, true
	}
	return charsetWindows1252, true
}

// detectUTF16 takes a byte order mark's word for it. Without one, it wants
// three characters in four to be ASCII and none to be a control character.
func detectUTF16(data []byte) (charset, bool) {
	const fewestUnits = 4
	for _, c := range []charset{charsetUTF16LE, charsetUTF16BE} {
		order, units, ascii, clean := c.order(), len(data)/2, 0, true
		marked := units > 0 && order.Uint16(data) == 0xFEFF
		for i := 0; clean && i < units; i++ {
			if unit := order.Uint16(data[2*i:]); unit < utf8.RuneSelf {
				ascii++
				clean = unit != 0 && (marked || !isControl(byte(unit)))
			}
		}
		if clean && (marked || units >= fewestUnits && 4*ascii >= 3*units) {
			return c, true
		}
	}
	return 0, false
}

// isControl leaves out the control characters that text files do hold.
func isControl(b byte) bool {
	const endOfFile, escape = 0x1A, 0x1B
	return b < ' ' && (b < '\b' || b > '\r') && b != endOfFile && b != escape
}

// mostlyUTF8 tells UTF-8 with a few stray bytes from a legacy encoding.
func mostlyUTF8(data []byte) bool {
	balance := 0
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size > 1 {
			balance++
		} else if r == utf8.RuneError {
			balance--
		}
		data = data[size:]
	}
	return balance >= 0
}
