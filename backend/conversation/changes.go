package conversation

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// ChangeSet is what one turn, or one undo, did to the project's files.
type ChangeSet struct {
	Number    int        `json:"number"` // from 1
	Undo      bool       `json:"undo,omitempty"`
	Title     string     `json:"title"` // of the message that began the turn, if one did
	At        time.Time  `json:"at"`
	Snapshots []Snapshot `json:"-"`

	rows []int // for each snapshot, the last row that the set had when it was taken
	end  int   // the index of the row after its last; 0 while its turn runs
}

// Recorded adds to a change set. What a turn's commands did arrives after the turn has ended.
type Recorded struct {
	Set int `json:"set"`
	Snapshot
}

// Undone says that files were taken back. It is a change set itself, and so can be undone.
type Undone struct {
	Snapshot
}

// UndoEntry is an undo as the transcript shows it.
type UndoEntry struct {
	Set   int      `json:"set"`
	Files []string `json:"files"` // the first hundred, if there are more
}

// Scope chooses change sets: one by its Set, those from the row FromItem on, or with neither, all.
type Scope struct {
	Set      int  `json:"set,omitempty"`
	FromItem *int `json:"fromItem,omitempty"`
}

func (Recorded) Type() string { return "files.recorded" }
func (Undone) Type() string   { return "files.undone" }

func (e Recorded) apply(s *State, _ time.Time) {
	if e.Set >= 1 && e.Set <= len(s.sets) {
		set := &s.sets[e.Set-1]
		set.Snapshots, set.rows = append(set.Snapshots, e.Snapshot), append(set.rows, cmp.Or(set.end, len(s.items))-1)
		s.Recordings++
	}
}

func (e Undone) apply(s *State, at time.Time) {
	entry := &UndoEntry{Set: len(s.sets) + 1, Files: []string{}}
	for _, change := range e.Changes {
		entry.Files = append(entry.Files, change.Path)
	}
	s.addItem(Item{Kind: UndoItem, Undo: entry})
	s.sets = append(s.sets, ChangeSet{Number: entry.Set, Undo: true, At: at, Snapshots: []Snapshot{e.Snapshot}, rows: []int{len(s.items) - 1}, end: len(s.items)})
	s.Recordings++
	const named = 20
	files := strings.Join(entry.Files[:min(len(entry.Files), named)], ", ")
	if len(entry.Files) > named {
		files += " and more"
	}
	s.news = append(s.news, "The user undid changes to these files, so read them again before you rely on them: "+files)
}

// LatestTurn is the number of the latest turn's change set, or 0.
func (s *State) LatestTurn() int {
	for _, set := range slices.Backward(s.sets) {
		if !set.Undo {
			return set.Number
		}
	}
	return 0
}

// ChangeSets lists, in order, those within a scope that hold anything.
func (s *State) ChangeSets(scope Scope) []ChangeSet {
	sets := []ChangeSet{}
	for _, set := range s.sets {
		if scope.FromItem != nil { // which may be a message in the middle of a turn
			earlier, _ := slices.BinarySearch(set.rows, *scope.FromItem)
			set.Snapshots = set.Snapshots[earlier:]
		}
		if len(set.Snapshots) > 0 && (scope.Set == 0 || scope.Set == set.Number) {
			sets = append(sets, set)
		}
	}
	return sets
}

// Snapshots lists, in order, those within a scope.
func (s *State) Snapshots(scope Scope) (snapshots []Snapshot) {
	for _, set := range s.ChangeSets(scope) {
		snapshots = append(snapshots, set.Snapshots...)
	}
	return snapshots
}

// openSet is the running turn's change set, or nil.
func (s *State) openSet() *ChangeSet {
	if n := len(s.sets); n > 0 && s.sets[n-1].end == 0 {
		return &s.sets[n-1]
	}
	return nil
}
