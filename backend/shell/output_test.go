package shell

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

// feed writes raw output in chunks of a size, and returns what was streamed.
func feed(o *output, raw string, size int) string {
	var stream []byte
	for chunk := range slices.Chunk([]byte(raw), size) {
		stream = append(stream, o.write(chunk)...)
	}
	return string(stream)
}

func TestCleaning(t *testing.T) {
	for raw, want := range map[string]string{
		"però\t✓\n":                                 "però\t✓\n",
		"\x1b[1;31mred\x1b[0m\x1b(B\n":              "red\n",
		"\x1b]8;;http://x\x1b\\link\x1b]8;;\a":      "link",
		"a\n10%\r55%\r100%\nb\n":                    "a\n100%\nb\n",
		"one\r\ntwo\r\r\n":                          "one\ntwo\n",
		"done\r":                                    "done",
		"working\x1b[2K\x1b[1Gready\n":              "ready\n",
		"|\b/\b-\bé\bok\a\n":                        "ok\n",
		"caf\xe9 \x00 \xe2\x82":                     "caf\ufffd \ufffd \ufffd\ufffd",
		"\x1b]never closed\nnext\n\x1b[\nand\x1b\n": "\nnext\n\nand\n",
	} {
		for _, size := range []int{1, 3, 1000} {
			var o output
			stream := feed(&o, raw, size) + string(o.finish())
			if got := o.take(100); got != want || o.latest() != want || size == 1000 && stream != want {
				t.Errorf("%q in chunks of %d: took %q and streamed %q, want %q", raw, size, got, stream, want)
			}
		}
	}
}

func TestTakeReturnsOnlyWhatIsNew(t *testing.T) {
	var o output
	for _, step := range []struct{ raw, streamed, taken string }{
		{"pron", "pron", "pron"},
		{"to\n", "to\n", "to\n"},
		{"", "", ""},
		{"\r10%", "", "10%"},
		{"\r20%\r30%", "", "30%"},
		{"\ndone\n", "30%\ndone\n", "\ndone\n"},
	} {
		if streamed, taken := feed(&o, step.raw, 100), o.take(100); streamed != step.streamed || taken != step.taken {
			t.Errorf("%q: streamed %q and took %q, want %q and %q", step.raw, streamed, taken, step.streamed, step.taken)
		}
	}
	if got := o.latest(); got != "pronto\n30%\ndone\n" {
		t.Errorf("the screen shows %q", got)
	}
}

func TestTakeKeepsBothEndsAndCountsTheRest(t *testing.T) {
	for _, size := range []int{10, 1000, kept - 1, kept + 7, 2*kept - 9, 5 * kept} {
		for _, limit := range []int{100, 1001, 32 << 10, 1 << 20} {
			var o output
			text := "START" + strings.Repeat("è€\n", size/6) + "END"
			feed(&o, "earlier\n", 100)
			o.take(100)
			feed(&o, text, 4001)
			got := o.take(limit)
			head, rest, cut := strings.Cut(got, "\n[... ")
			_, tail, _ := strings.Cut(rest, " ...]\n")
			want := text
			if cut {
				want = text[:len(head)] + omission(len(text)-len(head)-len(tail)) + text[len(text)-len(tail):]
			}
			ends := strings.HasPrefix(got, "START") && strings.HasSuffix(got, "END")
			if got != want || !ends || len(got) > limit || !utf8.ValidString(got) || cut && len(text) <= min(limit, kept) {
				t.Errorf("%d bytes within %d: got %d bytes, head %d, tail %d", len(text), limit, len(got), len(head), len(tail))
			}
		}
	}
}

func TestReadUntilFindsASplitMark(t *testing.T) {
	var got []byte
	readUntil(iotest.OneByteReader(strings.NewReader("a\xffEN\xff\xffENDb")), []byte("\xffEND"), func(data []byte) {
		got = append(got, data...)
	})
	if string(got) != "a\xffEN\xff" {
		t.Errorf("got %q", got)
	}
}

func TestWantedInput(t *testing.T) {
	for output, want := range map[string]bool{
		"":                   true,
		"Continue? [y/N] ":   true,
		"Your name:\n":       true,
		"EOFError: EOF\n":    true,
		"--- FAIL: TestX\n":  false,
		"no such file: a.\n": false,
	} {
		if WantedInput(output) != want {
			t.Errorf("%q: want %v", output, want)
		}
	}
}

func FuzzOutput(f *testing.F) {
	f.Add("a\x1b[1mè\r\b\xe2\x82\n\x1b]x\a", uint8(2), uint8(40))
	f.Fuzz(func(t *testing.T, raw string, size, limit uint8) {
		var whole, pieces output
		feed(&whole, raw, len(raw)+1)
		for chunk := range slices.Chunk([]byte(raw), int(size)+1) {
			streamed, taken := string(pieces.write(chunk)), pieces.take(int(limit))
			if both := fmt.Sprint(streamed, taken); !utf8.ValidString(both) || strings.ContainsAny(both, "\x1b\r\x00") || len(taken) > int(limit) {
				t.Fatalf("streamed %q and took %q", streamed, taken)
			}
		}
		if len(raw) < maxLine/3 && whole.latest() != pieces.latest() {
			t.Errorf("%q whole, but %q in pieces", whole.latest(), pieces.latest())
		}
	})
}
