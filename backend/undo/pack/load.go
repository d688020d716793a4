package pack

import (
	"crypto/sha256"
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// find looks a content up, first reading the heads of the batches if need be.
func (s *Store) find(sum Sum) (place, bool) {
	if s.places == nil {
		s.places = map[Sum]place{}
		entries, _ := os.ReadDir(s.dir) // what cannot be read is not there
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), Suffix) {
				s.open = s.load(filepath.Join(s.dir, entry.Name()))
			}
		}
	}
	at, ok := s.places[sum]
	return at, ok
}

// load notes the whole batches of a pack. It gives nil for a pack with a torn end,
// to which nothing may be added.
func (s *Store) load(path string) *file {
	f, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = f.Close() }()
	info, err := f.Stat()
	if err != nil {
		return nil
	}
	pack := &file{path: path}
	for pack.size < info.Size() {
		var count [4]byte
		_, err := f.ReadAt(count[:], pack.size)
		length := int64(binary.LittleEndian.Uint32(count[:])) * itemBytes
		start := pack.size + int64(len(count)) + length
		if err != nil || length == 0 || start > info.Size() {
			return nil
		}
		items := make([]byte, length)
		if _, err := f.ReadAt(items, start-length); err != nil || start+total(items) > info.Size() {
			return nil
		}
		pack.size = s.note(pack, items, start)
	}
	return pack
}

// note records the places of a batch whose contents begin at offset, and gives their end.
func (s *Store) note(pack *file, items []byte, offset int64) int64 {
	for item := range slices.Chunk(items, itemBytes) {
		s.places[Sum(item)] = place{pack, offset, sizeOf(item)}
		offset += sizeOf(item)
	}
	return offset
}

func total(items []byte) (size int64) {
	for item := range slices.Chunk(items, itemBytes) {
		size += sizeOf(item)
	}
	return size
}

func sizeOf(item []byte) int64 { return int64(binary.LittleEndian.Uint32(item[sha256.Size:])) }
