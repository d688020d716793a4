package history

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

// thousand makes 1,000 conversations of 40 messages of 1 KB, with words as unevenly common as a language's.
func thousand() *library {
	random := rand.New(rand.NewPCG(1, 2))
	letters := []rune("eeeeetttaaaoooiiinnnsssrrhhllddcumfpgwybvkè")
	words := make([]string, 30_000)
	for i := range words {
		for range 2 + random.IntN(8) {
			words[i] += string(letters[random.IntN(len(letters))])
		}
	}
	zipf, l := rand.NewZipf(random, 1.1, 2, uint64(len(words)-1)), new(library)
	for i := range 1000 {
		l.add(fmt.Sprint(i), "Some title")
		for n := range 40 {
			var text strings.Builder
			for text.Len() < 1000 {
				text.WriteString(words[zipf.Uint64()] + " ")
			}
			l.say(fmt.Sprint(i), text.String()+[]string{"everywhere", "elsewhere"}[n%2])
		}
	}
	l.say("0", "Perché")
	return l
}

func BenchmarkThousandConversations(b *testing.B) {
	l, dir := thousand(), b.TempDir()
	l.refresh(b, Open(dir), 1000)
	for name, query := range map[string]string{
		"rare": "perche", "common": "everywhere", "absent": "nowhere1", "absent and short": "ez", "never together": "everywhere elsewhere",
	} {
		b.Run("first search/"+name, func(b *testing.B) {
			for b.Loop() {
				l.search(b, Open(dir), query)
			}
		})
	}
	b.Run("refresh at launch", func(b *testing.B) {
		for b.Loop() {
			l.refresh(b, Open(dir), 0)
		}
	})
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			l.refresh(b, Open(b.TempDir()), 1000)
		}
	})
}
