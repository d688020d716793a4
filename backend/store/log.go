package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/dgraph-io/badger/v4"

	"kosmo/backend/conversation"
)

const (
	maxRecord   = 16 << 20 // bounds the events of one Append, in bytes
	inlineLimit = 1 << 20  // a larger record goes to Badger's value log
)

const summaryPrefix = "conversation/"

// A conversation's keys end its id with a slash, so that none is a prefix of another's.
func summaryKey(id string) string { return summaryPrefix + id + "/" }
func logPrefix(id string) string  { return "log/" + id + "/" }

// Log appends to one conversation. It has one owner, and is not safe for concurrent use.
//
// Each Append is one numbered record, with a line for each event: its type, its
// time in Unix milliseconds and its JSON, parted by spaces.
type Log struct {
	store *Store
	id    string
	next  int
}

// NewLog starts the log of a new conversation.
func (s *Store) NewLog(id string) *Log { return &Log{store: s, id: id} }

// OpenLog reads a conversation's events, leaving out any that are damaged.
func (s *Store) OpenLog(id string) (*Log, []conversation.Event, error) {
	log := s.NewLog(id)
	var events []conversation.Event
	err := s.scan(logPrefix(id), func(key, record []byte) error {
		number, err := strconv.Atoi(string(key[len(logPrefix(id)):]))
		log.next = max(log.next, number+1)
		for line := range bytes.Lines(record) {
			event, damage := decodeEvent(line)
			if damage == nil {
				events = append(events, event)
			}
			err = errors.Join(err, damage)
		}
		return err
	})
	if err == nil && log.next == 0 {
		err = NotFound.With("id", id)
	}
	return log, events, err
}

// Append stores all of the events or none.
func (l *Log) Append(events []conversation.Event) error {
	if l.store.dir == "" {
		return nil
	}
	var record bytes.Buffer
	encoder := json.NewEncoder(&record)
	encoder.SetEscapeHTML(false) // a raw payload must come back byte for byte
	for _, event := range events {
		fmt.Fprintf(&record, "%s %d ", event.Body.Type(), event.Time.UnixMilli())
		if err := encoder.Encode(event.Body); err != nil {
			return err
		}
	}
	key := fmt.Appendf(nil, "%s%010d", logPrefix(l.id), l.next)
	err := l.store.update(func(txn *badger.Txn) error {
		err := txn.Set(key, record.Bytes())
		for _, event := range events {
			if used, ok := event.Body.(conversation.Used); ok {
				err = errors.Join(err, tally(txn, l.id, event.Time, used))
			}
		}
		return err
	})
	if err == nil {
		l.next++
	}
	return err
}

func decodeEvent(line []byte) (conversation.Event, error) {
	name, rest, _ := bytes.Cut(line, []byte(" "))
	stamp, data, _ := bytes.Cut(rest, []byte(" "))
	millis, err := strconv.ParseInt(string(stamp), 10, 64)
	if err != nil {
		return conversation.Event{}, err
	}
	body, err := conversation.DecodeBody(string(name), data)
	return conversation.Event{Time: time.UnixMilli(millis), Body: body}, err
}

// SaveSummary updates the index by which conversations are listed without reading their logs.
func (s *Store) SaveSummary(summary conversation.Summary) error {
	return s.put(summaryKey(summary.ID), summary)
}

// Summary gives a conversation's entry in the index, or the zero value if it has none.
func (s *Store) Summary(id string) (conversation.Summary, error) {
	return get[conversation.Summary](s, summaryKey(id))
}

// Summaries lists every conversation, in no order.
func (s *Store) Summaries() ([]conversation.Summary, error) {
	return list[conversation.Summary](s, summaryPrefix)
}

// Delete removes a conversation. It rewrites the files that held its records, since a plain
// deletion would leave the text in them. Only a record over inlineLimit can linger, until its file is collected.
func (s *Store) Delete(id string) error {
	s.inUse.Lock()
	defer s.inUse.Unlock()
	if err := s.db.DropPrefix([]byte(logPrefix(id)), []byte(archivePrefix(id)), []byte(draftKey(id)), []byte(summaryKey(id))); err != nil {
		return CannotWrite.With("folder", s.dir, "cause", err)
	}
	if s.dir != "" {
		_ = s.db.RunValueLogGC(0.1) // reports an error when there is nothing to collect
	}
	return nil
}
