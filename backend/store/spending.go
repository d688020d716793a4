package store

import (
	"encoding/json"
	"time"

	"github.com/dgraph-io/badger/v4"

	"kosmo/backend/conversation"
)

// Spending is what one conversation spent on one model in one day. It outlives
// the conversation, and holds none of its text.
type Spending struct {
	Day string `json:"day"` // local, as 2006-01-02
	conversation.Used
}

const spendingPrefix = "spending/"

// tally adds a request's cost in the transaction that stores its event.
func tally(txn *badger.Txn, id string, at time.Time, used conversation.Used) error {
	total := Spending{at.Format(time.DateOnly), conversation.Used{Model: used.Model}}
	key := spendingPrefix + total.Day + "/" + id + "/" + used.Model
	if item, err := txn.Get([]byte(key)); err == nil {
		_ = item.Value(func(data []byte) error { return json.Unmarshal(data, &total) }) // a damaged total starts again
	}
	total.Add(used.Spend)
	return setJSON(txn, key, total)
}

// Spending lists what was spent on a day.
func (s *Store) Spending(day time.Time) ([]Spending, error) {
	return list[Spending](s, spendingPrefix+day.Format(time.DateOnly)+"/")
}
