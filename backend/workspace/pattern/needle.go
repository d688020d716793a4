package pattern

import (
	"bytes"
	"encoding/binary"
	"strings"
)

const (
	caseBit  = 'a' - 'A'
	eachByte = 0x0101010101010101

	// rare is the frequency below which stopping at each occurrence of a byte is the quickest scan.
	rare = 0.008
)

// needle is literal text, found by scanning for its rarest bytes.
type needle struct {
	text           []byte
	fold           bool // in either case; then text is lower-case ASCII
	rarest, second int  // offsets in text
}

func exact(text string) needle { return newNeedle(text, false) }

func newNeedle(text string, fold bool) needle {
	n := needle{text: []byte(text), fold: fold}
	for i, b := range n.text {
		if frequency(b) < frequency(text[n.rarest]) {
			n.rarest, n.second = i, n.rarest
		} else if n.second == n.rarest || frequency(b) < frequency(text[n.second]) {
			n.second = i
		}
	}
	return n
}

// find gives the offset of the first occurrence from offset on, or len(text).
func (n *needle) find(text []byte, offset int) int {
	if n.fold || frequency(n.text[n.rarest]) > rare && len(n.text) > 1 {
		return n.findByPair(text, offset)
	}
	for last := len(text) - len(n.text); offset <= last; offset++ {
		i := bytes.IndexByte(text[offset+n.rarest:last+n.rarest+1], n.text[n.rarest])
		if i < 0 {
			break
		}
		if offset += i; n.isAt(text, offset) {
			return offset
		}
	}
	return len(text)
}

func (n *needle) findByPair(text []byte, offset int) int {
	for last := len(text) - len(n.text); offset <= last; {
		offset += skip(text[offset+n.rarest:], text[offset+n.second:], n.text[n.rarest], n.text[n.second])
		for end := min(offset+8, last+1); offset < end; offset++ {
			if n.isAt(text, offset) {
				return offset
			}
		}
	}
	return len(text)
}

// skip passes, eight at a time, the offsets at which a does not have x or b does not have y, case aside.
func skip(a, b []byte, x, y byte) (offset int) {
	xs, ys := uint64(x)*eachByte, uint64(y)*eachByte
	for end := min(len(a), len(b)) - 8; offset <= end; offset += 8 {
		differences := binary.LittleEndian.Uint64(a[offset:offset+8]) ^ xs | (binary.LittleEndian.Uint64(b[offset:offset+8]) ^ ys)
		differences &^= caseBit * eachByte
		if hasZeroByte := (differences-eachByte)&^differences&(0x80*eachByte) != 0; hasZeroByte {
			break
		}
	}
	return offset
}

func (n *needle) isAt(text []byte, offset int) bool {
	if text[offset]|caseBit != n.text[0]|caseBit {
		return false
	}
	found := text[offset : offset+len(n.text)]
	return bytes.Equal(found, n.text) || n.fold && bytes.EqualFold(found, n.text)
}

// frequency is roughly the share of source code's bytes that are b.
func frequency(b byte) float64 {
	const commonestFirst = " et\trnaiso0,cdlu.()pfm/x=1g_\"h2bv:yAS{}TE-RwCI4k8365NOPLDM*F[]"
	if rank := strings.IndexByte(commonestFirst, b); rank >= 0 {
		return 0.2 / float64(rank+2)
	}
	return 0.001
}
