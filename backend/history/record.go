package history

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strconv"
	"strings"
	"time"

	"kosmo/backend/conversation"
	"kosmo/backend/fold"
)

// A conversation's file has three sections, each after its length and checksum, so that
// a search reads only as far as it must:
//
//	head      the version, Summary.Updated and the sieve
//	folded    each message, folded
//	original  each message's item number, a space and its text
const (
	version    = 1 // raise it when the format, the sieve or the folding changes
	frameBytes = 8
	separator  = "\x00" // after each message
)

var errUnusable = errors.New("the cached text is damaged or out of date")

func encode(updated time.Time, items []conversation.Item) []byte {
	var folded, original []byte
	for _, item := range items {
		if item.Kind == conversation.UserItem || item.Kind == conversation.TextItem {
			text := strings.ReplaceAll(item.Text, separator, " ")
			folded = append(fold.Append(folded, text), separator...)
			original = fmt.Appendf(original, "%d %s%s", item.Index, text, separator)
		}
	}
	head := append(stamp(updated), newSieve(folded)...)
	return slices.Concat(frame(head), head, frame(folded), folded, frame(original), original)
}

func stamp(updated time.Time) []byte {
	return binary.LittleEndian.AppendUint64([]byte{version}, uint64(updated.UnixNano()))
}

func frame(section []byte) []byte {
	length := binary.LittleEndian.AppendUint32(make([]byte, 0, frameBytes), uint32(len(section)))
	return binary.LittleEndian.AppendUint32(length, crc32.ChecksumIEEE(section))
}

// record reads one file after another, in the same memory.
type record struct {
	source io.Reader
	buffer bytes.Buffer
	sieve  sieve // until the next section is read
}

// open reads the head, which must be that of a conversation last updated then.
func (r *record) open(source io.Reader, updated time.Time) error {
	r.source = source
	head, err := r.next()
	rest, current := bytes.CutPrefix(head, stamp(updated))
	if err != nil || !current || len(rest) != sieveBytes {
		return errUnusable
	}
	r.sieve = rest
	return nil
}

// next reads a section, over the one before.
func (r *record) next() ([]byte, error) {
	var want [frameBytes]byte
	if _, err := io.ReadFull(r.source, want[:]); err != nil {
		return nil, errUnusable
	}
	r.buffer.Reset()
	_, err := io.CopyN(&r.buffer, r.source, int64(binary.LittleEndian.Uint32(want[:])))
	if err != nil || !bytes.Equal(frame(r.buffer.Bytes()), want[:]) {
		return nil, errUnusable
	}
	return r.buffer.Bytes(), nil
}

// message finds the nth message of the original section.
func message(original []byte, n int) (item int, text string, err error) {
	for entry := range bytes.SplitSeq(original, []byte(separator)) {
		if n--; n < 0 {
			number, text, _ := strings.Cut(string(entry), " ")
			item, err = strconv.Atoi(number)
			return item, text, err
		}
	}
	return 0, "", errUnusable
}
