package text

import (
	"bytes"
	"strings"
	"testing"
)

var samples = []struct{ data, text string }{
	{"", ""},
	{"però\r\n", "però\r\n"},
	{"\xef\xbb\xbfa", "a"},
	{"\xff\xfe", ""},
	{"\xff\xfe\xf2\x00\x3d\xd8\x00\xde", "ò😀"},
	{"\xfe\xff\x00\xf2\x00\n", "ò\n"},
	{"p\x00e\x00r\x00\xf2\x00", "però"},
	{"\x00p\x00e\x00r\x00\xf2", "però"},
	{"per\xf2 \x80\x81", "però €\u0081"},
	{"però è \xff", "però è \xff"},
	{"a\rb\r", "a\nb\n"},
	{"\x1b[1mbold\x07", "\x1b[1mbold\x07"},
}

func TestDecodeAndEncode(t *testing.T) {
	for _, tt := range samples {
		text, e, ok := Decode([]byte(tt.data))
		if data, err := e.Encode(tt.text); !ok || string(text) != tt.text || string(data) != tt.data || err != nil {
			t.Errorf("%q: decoded %q, %v; encoded %q, %v", tt.data, text, ok, data, err)
		}
	}
}

func TestBinary(t *testing.T) {
	for _, data := range []string{"\x00", "a\x00b", "\x89PNG\r\n\x1a\n\x00\x00", "\xff\xd8\xff\xe0\x01\x02", "\xff\xfe\x00\x00a\x00\x00\x00", "\x01\x00\x02\x00\x03\x00\x04\x00"} {
		if text, _, ok := Decode([]byte(data)); ok {
			t.Errorf("%q is taken as the text %q", data, text)
		}
	}
}

func TestEncodeRefusesLoss(t *testing.T) {
	for text, want := range map[string]string{"a → b": "Windows-1252, which has no '→'", "\uFFFD": "U+FFFD", "a\x00": "NUL"} {
		if _, err := (Encoding{charset: charsetWindows1252}).Encode(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, tt := range samples {
		f.Add([]byte(tt.data))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, e, ok := Decode(data)
		wide := e.charset == charsetUTF16LE || e.charset == charsetUTF16BE
		if malformed := wide && (len(data)%2 == 1 || bytes.ContainsRune(text, '\uFFFD')); !ok || malformed {
			return
		}
		if again, err := e.Encode(string(text)); !bytes.Equal(again, data) || err != nil {
			t.Errorf("%q came back as %q, %v", data, again, err)
		}
	})
}
