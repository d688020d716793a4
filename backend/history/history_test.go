package history

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"kosmo/backend/conversation"
)

// library stands for the stored conversations. Later ones are more recent.
type library struct {
	summaries []conversation.Summary
	items     map[string][]conversation.Item
	loads     atomic.Int32
}

func (l *library) add(id, title string, texts ...string) *library {
	if l.items == nil {
		l.items = map[string][]conversation.Item{}
	}
	l.summaries = append(l.summaries, conversation.Summary{ID: id, Title: title, Updated: time.Unix(int64(len(l.summaries)), 0), Activity: conversation.Idle})
	l.items[id] = []conversation.Item{{Kind: conversation.ReasoningItem, Text: "unspoken"}}
	for _, text := range texts {
		l.say(id, text)
	}
	return l
}

func (l *library) say(id, text string) {
	n := len(l.items[id])
	l.items[id] = append(l.items[id], conversation.Item{Index: n, Kind: []conversation.ItemKind{conversation.TextItem, conversation.UserItem}[n%2], Text: text})
}

func (l *library) load(id string) ([]conversation.Item, error) {
	l.loads.Add(1)
	if items, ok := l.items[id]; ok {
		return items, nil
	}
	return nil, errors.New("unreadable")
}

func (l *library) search(t testing.TB, x *Index, query string) (found []string) {
	t.Helper()
	hits, err := x.Search(t.Context(), query, l.summaries, l.load)
	if err != nil || hits == nil {
		t.Errorf("%q: got %v, %v", query, hits, err)
	}
	for _, h := range hits {
		found = append(found, fmt.Sprintf("%s %d %s[%s]%s", h.Conversation.ID, h.Item, h.Before, h.Match, h.After))
	}
	return found
}

func (l *library) expect(t *testing.T, x *Index, query string, want ...string) {
	t.Helper()
	if got := l.search(t, x, query); !slices.Equal(got, want) {
		t.Errorf("%q: got %q, want %q", query, got, want)
	}
}

func (l *library) refresh(t testing.TB, x *Index, wantLoads int) {
	t.Helper()
	l.loads.Store(0)
	if err := x.Refresh(t.Context(), l.summaries, l.load); err != nil || int(l.loads.Load()) != wantLoads {
		t.Fatalf("read %d conversations, want %d; %v", l.loads.Load(), wantLoads, err)
	}
}

func TestSearch(t *testing.T) {
	l := new(library).
		add("a", "Il perché", "Perche\u0301 no?", "red fox, in Go").
		add("b", "Colours", "an algorithm", "L’età\n\n  è PERCHÉ sì", "fox is red").
		add("c", "Other", "red", "fox", "a.*(b\x00c 日本語です", strings.Repeat("word ", 30)+"needle"+strings.Repeat(" word", 30))
	for _, x := range []*Index{Open(t.TempDir()), Open("")} {
		for query, want := range map[string][]string{
			"perche?":     {"a -1 Il [perché]", "b 2 L’età è [PERCHÉ] sì", "a 1 [Perche\u0301] no?"},
			"l'eta":       {"b 2 [L’età] è PERCHÉ sì"},
			"gorit":       {"b 1 an al[gorit]hm"},
			"go":          {"a 2 red fox, in [Go]"},
			"red fox":     {"b 3 [fox] is red", "a 2 [red fox], in Go", "c 1 [red]", "c 2 [fox]"},
			`"red fox"`:   {"a 2 [red fox], in Go"},
			"colours fox": {"b 3 [fox] is red"},
			".*(":         {"c 3 a[.*(]b c 日本語です"},
			"本語":          {"c 3 a.*(b c 日[本語]です"},
			"needle":      {"c 4 …" + strings.Repeat("word ", 7) + "[needle]" + strings.Repeat(" word", 19) + "…"},
			"red absent":  nil,
			"redfox":      nil,
			"unspoken":    nil,
			` " `:         nil,
		} {
			l.expect(t, x, query, want...)
		}
	}
}

func TestHitsAreFewForEachAndLimitedInAll(t *testing.T) {
	l := new(library)
	for i := range 30 {
		l.add(fmt.Sprint(i), "", slices.Repeat([]string{"same"}, 9)...)
	}
	if got := l.search(t, Open(t.TempDir()), "same"); len(got) != 50 || got[2] != "29 3 [same]" || got[3] != "28 1 [same]" {
		t.Errorf("got %q", got)
	}
}

func TestOnlyWhatChangedIsReadAgain(t *testing.T) {
	l, dir := new(library).add("a", "", "one").add("b", "", "two"), t.TempDir()
	l.refresh(t, Open(dir), 2)
	x := Open(dir)
	l.refresh(t, x, 0)

	l.say("a", "three")
	l.summaries[0].Updated, l.summaries[1].Title = time.Now(), "Three"
	l.expect(t, x, "three", "b -1 [Three]", "a 2 [three]")
	if l.loads.Load() != 1 {
		t.Errorf("read %d conversations", l.loads.Load())
	}
	l.refresh(t, x, 0)
}

func TestARunningTurnIsSearchedAsItGrows(t *testing.T) {
	l, x := new(library).add("a", "", "one"), Open(t.TempDir())
	l.summaries[0].Activity = conversation.Working
	l.refresh(t, x, 0)
	l.expect(t, x, "two")
	l.say("a", "two")
	l.expect(t, x, "two", "a 2 [two]")
}

func TestDamageIsMended(t *testing.T) {
	l, x := new(library).add("a", "", "some text"), Open(t.TempDir())
	l.refresh(t, x, 1)
	sound, _ := os.ReadFile(x.path("a"))
	for at := range sound {
		if at > 30 && at < sieveBytes && at%500 != 0 {
			continue
		}
		flipped := slices.Clone(sound)
		flipped[at] ^= 0xFF
		for _, damaged := range [][]byte{flipped, sound[:at]} {
			if err := os.WriteFile(x.path("a"), damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			l.expect(t, x, "text", "a 1 some [text]")
			if now, _ := os.ReadFile(x.path("a")); !bytes.Equal(now, sound) {
				t.Fatalf("damage at %d stayed", at)
			}
		}
	}
}

func TestFailuresHideOnlyThemselves(t *testing.T) {
	l, x := new(library).add("broken", "").add("a", "", "text"), Open(t.TempDir())
	delete(l.items, "broken")
	if err := x.Refresh(t.Context(), l.summaries, l.load); err == nil || !x.isCurrent(l.summaries[1]) {
		t.Errorf("got %v", err)
	}
	l.expect(t, x, "text", "a 1 [text]")
	l.expect(t, Open(filepath.Join(x.path("a"), "no folder")), "text", "a 1 [text]")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := x.Search(ctx, "text", l.summaries, l.load); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestNothingStaysOfAConversationThatIsGone(t *testing.T) {
	l, dir := new(library).add("../a", "", "text").add("b", "", "text").add("c", "", "text"), filepath.Join(t.TempDir(), "history")
	x := Open(dir)
	l.refresh(t, x, 3)
	for path, want := range map[string]os.FileMode{dir: 0o700, x.path("b"): 0o600} {
		if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode().Perm() != want {
			t.Errorf("%s is not private: %v", path, err)
		}
	}
	l.summaries = l.summaries[:2]
	l.summaries[1].Updated = time.Now()
	forgetMeanwhile := func(id string) ([]conversation.Item, error) { return l.items[id], x.Forget(id) }
	if err := errors.Join(x.Refresh(t.Context(), l.summaries, forgetMeanwhile), x.Forget("../a"), x.Forget("never known"), Open("").Forget("b")); err != nil {
		t.Fatal(err)
	}
	if left, _ := filepath.Glob(filepath.Join(dir, "*")); len(left) > 0 {
		t.Errorf("%q stayed", left)
	}
}

func TestSearchesAndRefreshesOverlap(t *testing.T) {
	l, x := new(library).add("a", "", "one").add("b", "", "two"), Open(t.TempDir())
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() { l.expect(t, x, "one", "a 1 [one]") })
		all.Go(func() {
			if err := x.Refresh(t.Context(), l.summaries, l.load); err != nil {
				t.Error(err)
			}
		})
	}
	all.Wait()
}

func FuzzAMessageFindsItself(f *testing.F) {
	f.Add("Perché ", "la Straße", "\xff")
	f.Add("", `"a  b" c?`, "")
	f.Fuzz(func(t *testing.T, before, query, after string) {
		l := new(library).add("a", "", before+" "+query+" "+after)
		if found := l.search(t, Open(""), query); len(found) == 0 && len(parse(query).terms) > 0 && !strings.ContainsAny(query, "\"“”＂") {
			t.Error("not found")
		}
	})
}

func FuzzFile(f *testing.F) {
	l := new(library).add("a", "", "text")
	f.Add(encode(l.summaries[0].Updated, l.items["a"]))
	f.Fuzz(func(t *testing.T, data []byte) {
		s := search{query: parse("text")}
		if err := s.scan(bytes.NewReader(data), l.summaries[0]); err != nil && len(s.together) > 0 {
			t.Error("a file that failed gave hits")
		}
	})
}
