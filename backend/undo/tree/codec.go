package tree

import (
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"io/fs"
	"strings"

	"kosmo/backend/workspace/disk"
)

// Kinds are stored too, so format must change with what counts as one.
const (
	format     = "kosmo tree 1\n"
	stampBytes = 5 * 8
	entryBytes = 8 + stampBytes + 3 + sha256.Size // without its name
)

// Encode gives the tree as bytes. Fixed fields make 100,000 entries a matter of milliseconds.
func (t Tree) Encode() []byte {
	size := len(format) + crc32.Size
	for name, f := range t {
		size += len(name) + entryBytes + len(f.Entries)*(entryBytes+24)
	}
	b := append(make([]byte, 0, size), format...)
	for name, f := range t {
		b = append(appendStamp(appendName(b, name), f.Stamp), flag(f.Fresh))
		b = appendNumbers(b, f.Rules, uint64(len(f.Entries)))
		for i := range f.Entries {
			e := &f.Entries[i]
			b = append(appendStamp(appendName(b, e.Name), e.Stamp), flag(e.Fresh), byte(e.Kind), flag(e.Copied))
			b = append(b, e.Sum[:]...)
		}
	}
	return binary.LittleEndian.AppendUint32(b, crc32.ChecksumIEEE(b))
}

func appendName(b []byte, name string) []byte {
	return append(appendNumbers(b, uint64(len(name))), name...)
}

func appendStamp(b []byte, s disk.Stamp) []byte {
	return appendNumbers(b, uint64(s.Size), uint64(s.Modified), uint64(s.Changed), s.Inode, uint64(s.Mode))
}

func appendNumbers(b []byte, numbers ...uint64) []byte {
	for _, n := range numbers {
		b = binary.LittleEndian.AppendUint64(b, n)
	}
	return b
}

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// Decode reverses Encode. It gives nil for anything damaged.
func Decode(data []byte) Tree {
	end := len(data) - crc32.Size
	if end < len(format) || string(data[:len(format)]) != format || crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil
	}
	r, t := reader{rest: data[len(format):end]}, Tree{}
	for len(r.rest) > 0 {
		name, f := r.name(), &Folder{Stamp: r.stamp(), Fresh: r.take(1)[0] != 0, Rules: r.number()}
		f.Entries = make([]Entry, r.count(entryBytes))
		for i := range f.Entries {
			e := &f.Entries[i]
			e.Name, e.Stamp = r.name(), r.stamp()
			rest := r.take(3 + sha256.Size)
			e.Fresh, e.Kind, e.Copied, e.Sum = rest[0] != 0, Kind(rest[1]), rest[2] != 0, [sha256.Size]byte(rest[3:])
			r.bad = r.bad || e.Name == "" || strings.Contains(e.Name, "/")
		}
		t[name] = f
	}
	if r.bad {
		return nil
	}
	return t
}

// reader gives zeros once it has run out.
type reader struct {
	rest []byte
	bad  bool
}

func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.rest, r.bad = nil, true
		return make([]byte, n)
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) number() uint64 { return binary.LittleEndian.Uint64(r.take(8)) }

// count reads how many things of at least this size follow.
func (r *reader) count(size int) int {
	n := r.number()
	if n > uint64(len(r.rest)/size) {
		r.rest, r.bad = nil, true
		return 0
	}
	return int(n)
}

func (r *reader) name() string { return string(r.take(r.count(1))) }

func (r *reader) stamp() disk.Stamp {
	return disk.Stamp{Size: int64(r.number()), Modified: int64(r.number()), Changed: int64(r.number()), Inode: r.number(), Mode: fs.FileMode(r.number())}
}
