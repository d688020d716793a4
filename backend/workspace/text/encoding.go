// Package text turns a file's bytes into text and back, and changes that text
// without disturbing its encoding, line endings or indentation.
package text

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// BOM is the byte order mark, as a character.
const BOM = "\uFEFF"

// Encoding is how a file stores its text. The zero value is plain UTF-8.
type Encoding struct {
	charset charset
	bom     bool
	cr      bool // lines end in a lone carriage return
}

type charset int

const (
	charsetUTF8 charset = iota
	charsetUTF16LE
	charsetUTF16BE
	charsetWindows1252
)

// Decode gives data as UTF-8 without a byte order mark, or reports that it is
// binary. Stray bytes in a UTF-8 file stay as they are, so an edit keeps them.
// The result may share memory with data.
func Decode(data []byte) (text []byte, e Encoding, ok bool) {
	switch e.charset, ok = detect(data); {
	case !ok:
		return nil, e, false
	case e.charset == charsetUTF8:
		text = data
	case e.charset == charsetWindows1252:
		text = decodeWindows1252(data)
	default:
		text = decodeUTF16(data, e.charset)
	}
	text, e.bom = bytes.CutPrefix(text, []byte(BOM))
	if e.cr = bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(text, '\r') >= 0; e.cr {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	return text, e, true
}

// Encode is the reverse of Decode. It fails rather than lose a character.
func (e Encoding) Encode(text string) ([]byte, error) {
	if strings.IndexByte(text, 0) >= 0 {
		return nil, errors.New("the text holds a NUL character, which would make the file binary; use an escape sequence")
	}
	if e.cr {
		text = strings.ReplaceAll(text, "\n", "\r")
	}
	if e.bom {
		text = BOM + text
	}
	switch e.charset {
	case charsetUTF8:
		return []byte(text), nil
	case charsetWindows1252:
		return encodeWindows1252(text)
	default:
		return binary.Append(nil, e.charset.order(), utf16.Encode([]rune(text)))
	}
}

func (c charset) order() binary.ByteOrder {
	if c == charsetUTF16BE {
		return binary.BigEndian
	}
	return binary.LittleEndian
}

func decodeUTF16(data []byte, c charset) []byte {
	order, units := c.order(), make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return []byte(string(utf16.Decode(units)))
}

// unassigned are the bytes that Windows-1252 lacks. Like Windows, we map each
// to the control character of the same number, so that every byte survives.
var unassigned = []rune{0x81, 0x8D, 0x8F, 0x90, 0x9D}

func decodeWindows1252(data []byte) []byte {
	text := make([]byte, 0, len(data)+len(data)/8)
	for _, b := range data {
		r := charmap.Windows1252.DecodeByte(b)
		if r == utf8.RuneError {
			r = rune(b)
		}
		text = utf8.AppendRune(text, r)
	}
	return text
}

func encodeWindows1252(text string) ([]byte, error) {
	data := make([]byte, 0, len(text))
	for _, r := range text {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if slices.Contains(unassigned, r) {
			b, ok = byte(r), true
		}
		if !ok {
			return nil, fmt.Errorf("the file is in Windows-1252, which has no %q (%U); use another character or an escape sequence", r, r)
		}
		data = append(data, b)
	}
	return data, nil
}
