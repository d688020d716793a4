package history

import "iter"

const (
	sieveBits  = 15
	sieveBytes = 1 << sieveBits / 8
)

// sieve is a Bloom filter of the runs of three and four bytes in a text's words.
// It lets a search pass over most conversations without reading their text.
type sieve []byte

func newSieve(folded []byte) sieve {
	s := make(sieve, sieveBytes)
	for bit := range runs(folded) {
		s[bit/8] |= 1 << (bit % 8)
	}
	return s
}

func (s sieve) mayHold(folded []byte) bool {
	for bit := range runs(folded) {
		if s[bit/8]&(1<<(bit%8)) == 0 {
			return false
		}
	}
	return true
}

// runs yields the bit of each run.
func runs(text []byte) iter.Seq[uint32] {
	hash := func(run uint32) uint32 { return run * 0x9E3779B1 >> (32 - sieveBits) }
	return func(yield func(uint32) bool) {
		var run uint32
		for _, b := range text {
			if run = run<<8 | uint32(b); b <= ' ' {
				run = 0
			}
			if run>>16 != 0 && !yield(hash(run&0xFFFFFF)) || run>>24 != 0 && !yield(hash(run)) {
				return
			}
		}
	}
}
