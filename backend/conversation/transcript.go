package conversation

import (
	"slices"
	"strings"
	"time"
)

// pageSize is how many items a fresh View holds.
const pageSize = 100

// transcript is the rows on screen. Rows are only added, and none changes once its turn has ended.
type transcript struct {
	items     []Item
	replyRows int             // how many of the last rows belong to the open reply
	cut       bool            // the open reply is being asked for again
	growing   strings.Builder // the text of the last row, while it streams
}

func (s *State) addItem(item Item) {
	item.Index, item.version = len(s.items), s.version
	s.items = append(s.items, item)
	if s.replyRows > 0 || item.streams() { // another kind of row can come in the middle of a reply
		s.replyRows++
	}
}

func (i *Item) streams() bool { return i.Kind == TextItem || i.Kind == ReasoningItem }

func (i *Item) close(at time.Time) {
	i.Open = false
	if i.Kind != TextItem {
		i.Millis = int(at.Sub(i.began).Milliseconds())
	}
}

func (s *State) openReply() []Item { return s.items[len(s.items)-s.replyRows:] }

func (s *State) stream(kind ItemKind, piece string, at time.Time) {
	s.stopRetrying()
	s.voidCutReply()
	if s.replyRows == 0 || s.items[len(s.items)-1].Kind != kind {
		if strings.TrimSpace(piece) == "" && s.replyRows == 0 {
			return
		}
		s.closeRow(at)
		s.addItem(Item{Kind: kind, Open: true, began: at})
	}
	s.growing.WriteString(piece)
	row := &s.items[len(s.items)-1]
	row.Text, row.version = s.growing.String(), s.version
}

func (s *State) closeRow(at time.Time) {
	for i := range s.openReply() {
		if row := &s.openReply()[i]; row.Open {
			row.close(at)
			row.version = s.version
		}
	}
	s.growing.Reset()
}

// finishReply closes the open reply's rows, and returns its text unless that is blank.
func (s *State) finishReply(at time.Time) string {
	s.closeRow(at)
	var texts []string
	for _, row := range s.openReply() {
		if row.Kind == TextItem {
			texts = append(texts, row.Text)
		}
	}
	s.replyRows, s.cut = 0, false
	if text := strings.Join(texts, ""); strings.TrimSpace(text) != "" {
		return text
	}
	return ""
}

func (s *State) voidCutReply() {
	if !s.cut {
		return
	}
	for i, row := range s.openReply() {
		if row.streams() {
			s.openReply()[i] = Item{Index: row.Index, Kind: VoidItem, version: s.version}
		}
	}
	s.replyRows, s.cut = 0, false
}

// openCalls visits the rows of the running turn's calls that have no result yet, the latest first.
func (s *State) openCalls(yield func(*Item) bool) {
	for i := len(s.items) - 1; i >= 0 && s.items[i].Kind != EndingItem; i-- {
		if item := &s.items[i]; item.Tool != nil && item.Open && !yield(item) {
			return
		}
	}
}

// Running lists the calls that have started and have no result yet.
func (s *State) Running() (calls []string) {
	for item := range s.openCalls {
		calls = append(calls, item.Tool.Call)
	}
	return calls
}

// changeTool finds a running call's row, ready to be changed without touching the copy that an earlier View holds.
func (s *State) changeTool(call string) *Item {
	for item := range s.openCalls {
		if item.Tool.Call == call {
			item.Tool, item.version = new(*item.Tool), s.version
			return item
		}
	}
	return nil
}

// Version grows with every event.
func (s *State) Version() int { return s.version }

// View gives the status and the items that have changed since a version; or the
// last page, if that version is not one of this State's. Later events leave it as it is.
func (s *State) View(since int) View {
	view := View{Version: s.version, Status: s.Status, Total: len(s.items), Items: []Item{}}
	view.Status.Queue = append([]Queued{}, s.Queue...)
	view.Status.Jobs = append([]Job{}, s.Jobs...)
	if s.Turn != nil {
		view.Status.Turn = new(*s.Turn)
	}
	if since < s.loaded || since > s.version {
		view.Items, view.Reset = s.Items(len(s.items)-pageSize, len(s.items)), true
		return view
	}
	for _, item := range slices.Backward(s.items) {
		if item.version > since {
			view.Items = append(view.Items, item)
		} else if item.Kind == EndingItem {
			break
		}
	}
	slices.Reverse(view.Items)
	return view
}

// Items gives those that exist from one index up to, but not including, another.
func (s *State) Items(from, to int) []Item {
	to = min(max(to, 0), len(s.items))
	return append([]Item{}, s.items[min(max(from, 0), to):to]...)
}

// Output gives the result of the call in a row.
func (s *State) Output(index int) string {
	if index < 0 || index >= len(s.items) || s.items[index].Tool == nil {
		return ""
	}
	return s.items[index].Tool.output
}

// Unfinished reports whether the last turn ended without being done.
func (s *State) Unfinished() bool {
	if len(s.items) == 0 {
		return false
	}
	ending := s.items[len(s.items)-1].Ending
	return ending != nil && ending.Status != Done
}

// LatestCall gives the running turn's latest call, or nil.
func (s *State) LatestCall() *ToolUse {
	for i := len(s.items) - 1; i >= 0 && s.items[i].Kind != EndingItem; i-- {
		if use := s.items[i].Tool; use != nil {
			return &ToolUse{Call: use.Call, Name: use.Name, Subject: use.Subject, Outcome: use.Outcome}
		}
	}
	return nil
}
