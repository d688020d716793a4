package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/dgraph-io/badger/v4"

	"kosmo/backend/conversation"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func open(t testing.TB, dir string) *Store {
	s := must(Open(dir))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func events(bodies ...conversation.Body) (list []conversation.Event) {
	for _, body := range bodies {
		list = append(list, conversation.Event{Time: time.UnixMilli(1_800_000_000_123), Body: body})
	}
	return list
}

func text(s string) conversation.Body { return conversation.Text{Text: s} }

func read(t *testing.T, s *Store, want []conversation.Event) *Log {
	t.Helper()
	log, got, err := s.OpenLog("a")
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Fatalf("got %.200v, %v; want %.200v", got, err, want)
	}
	return log
}

func TestEventsComeBackAsTheyWereAfterReopening(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	want := events(text("two\nlines, però"), conversation.Replied{Replay: json.RawMessage(`{"a":"<&>"}`)}, text(strings.Repeat("x", 3<<20)))
	log := s.NewLog("a")
	check(log.Append(want[:2]))
	check(s.NewLog("ab").Append(events(text("another's"))))
	check(s.Close())

	s = open(t, dir)
	check(read(t, s, want[:2]).Append(want[2:]))
	read(t, s, want)
	if _, _, err := s.OpenLog("b"); !errors.Is(err, NotFound) {
		t.Errorf("got %v", err)
	}
}

func TestADamagedRecordHidesOnlyItself(t *testing.T) {
	s := open(t, t.TempDir())
	log := s.NewLog("a")
	check(log.Append(events(text("one"), text("two"), text("three"))))
	check(log.Append(events(text("four"))))
	check(s.SaveSummary(conversation.Summary{ID: "a"}))
	check(s.db.Update(func(txn *badger.Txn) error {
		first := []byte(logPrefix("a") + "0000000000")
		record := must(must(txn.Get(first)).ValueCopy(nil))
		return errors.Join(txn.Set(first, bytes.Replace(record, []byte(`"two"`), []byte("\x00\xff"), 1)),
			txn.Set([]byte(logPrefix("a")+"0000000002"), []byte("noise")), txn.Set([]byte(summaryKey("b")), []byte("{")))
	}))

	check(read(t, s, events(text("one"), text("three"), text("four"))).Append(events(text("five"))))
	read(t, s, events(text("one"), text("three"), text("four"), text("five")))
	if summaries := must(s.Summaries()); len(summaries) != 1 {
		t.Errorf("got %v", summaries)
	}
}

func TestDeletingLeavesOnlyWhatWasSpent(t *testing.T) {
	s := open(t, t.TempDir())
	used := events(conversation.Used{Model: "p/m", Spend: conversation.Spend{Dollars: 0.25}})
	log := s.NewLog("a")
	check(errors.Join(log.Append(used), log.Append(append(used, used...)), s.SaveSummary(conversation.Summary{ID: "a"}), s.SaveDraft("a", "bozza")))
	s.Archive("a").Put("hash", "content")

	check(s.Delete("a"))
	check(s.SaveDraft("a", "a late save"))
	var keys []string
	check(s.scan("", func(key, _ []byte) error { keys = append(keys, string(key)); return nil }))
	if spent := must(s.Spending(used[0].Time)); len(keys) != 1 || len(spent) != 1 || spent[0].Dollars != 0.75 {
		t.Errorf("left %q, with %+v", keys, spent)
	}
}

func TestGrantsBelongToExactlyTheirProject(t *testing.T) {
	s := open(t, t.TempDir())
	for _, project := range []string{"/a", "/a/b", "/ab"} {
		check(s.AddGrant(Grant{project, conversation.Agent, conversation.Rule{Text: strings.Repeat("long ", 20_000)}}))
	}
	if grants := must(s.Grants("/a")); len(grants) != 1 || len(must(s.AllGrants())) != 3 {
		t.Errorf("got %d grants", len(grants))
	}
}

func TestOneProcessAtATime(t *testing.T) {
	dir := t.TempDir()
	open(t, dir)
	if _, err := Open(dir); !errors.Is(err, Locked) {
		t.Errorf("got %v", err)
	}
}

func TestANewerStoreIsRefusedUntouched(t *testing.T) {
	dir := t.TempDir()
	check(open(t, dir).Close())
	check(os.WriteFile(filepath.Join(dir, "store", "FORMAT"), []byte("2\n"), 0o600))
	files := func() map[string]string {
		found := map[string]string{}
		check(filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
			data, _ := os.ReadFile(path)
			found[path] = string(data)
			return err
		}))
		return found
	}
	before := files()
	if _, err := Open(dir); !errors.Is(err, TooNew) || !maps.Equal(files(), before) {
		t.Errorf("got %v", err)
	}
}

func TestEmptyFilesLeftByACrashDoNotKeepItShut(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	check(s.NewLog("a").Append(events(text("kept"))))
	check(s.Close())
	for _, name := range []string{"00007.mem", "000009.vlog"} {
		check(os.WriteFile(filepath.Join(dir, "store", name), nil, 0o600))
	}
	read(t, open(t, dir), events(text("kept")))
}

func FuzzALogAlwaysFolds(f *testing.F) {
	f.Add([]byte(`turn.started 1 {"mode":"agent"}
message 2 {"id":"m","text":"Go"}
replied 3 {"calls":[{"call":"c","name":"read","args":{}}]}
tool.finished 4 {"call":"c","label":"E1","sight":{"path":"a","from":1,"to":2,"lines":2}}
plan.proposed 5 {"revision":1,"steps":[{"files":["a"]}],"evidence":[{"ref":"a"}],"finished":{"1":"done"}}
question 6 {"kind":"evidence","step":1,"held":[1]}
plan.resolved 7 {"choice":"skip"}
compacted 8 {"cut":1}
files.recorded 9 {"set":1}
rewound 10 {"item":0}
`))
	f.Fuzz(func(t *testing.T, record []byte) {
		var log []conversation.Event
		for line := range bytes.Lines(record) {
			if event, err := decodeEvent(line); err == nil {
				log = append(log, event)
			}
		}
		if view := conversation.NewState("a", log, 1).View(0); view.Total > len(log) {
			t.Errorf("%d events made %d rows", len(log), view.Total)
		}
	})
}

func TestClosingWaitsForReaders(t *testing.T) {
	dir := t.TempDir()
	s := open(t, dir)
	for i := range 200 {
		check(s.SaveSummary(conversation.Summary{ID: strconv.Itoa(i)}))
	}
	check(s.Close())
	s = open(t, dir)
	reading, ended := make(chan bool, 1), make(chan error)
	go func() {
		for {
			summaries, err := s.Summaries()
			if err != nil || len(summaries) != 200 {
				ended <- err
				return
			}
			if len(reading) == 0 {
				reading <- true
			}
		}
	}()
	<-reading
	check(s.Close())
	if err := <-ended; !errors.Is(err, badger.ErrDBClosed) {
		t.Errorf("a reader got %v", err)
	}
}
