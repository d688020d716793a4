package conversation

import (
	"time"

	"kosmo/backend/problem"
)

// View is what a screen needs to draw a conversation, or to bring its drawing up to date.
type View struct {
	Version int    `json:"version"` // grows with every change
	Status  Status `json:"status"`
	Total   int    `json:"total"` // how many items there are; never shrinks
	Items   []Item `json:"items"` // in order: the last page, or those changed since the version asked for
	Reset   bool   `json:"reset"` // Items is the last page: forget any others
}

// Status is everything about a conversation but its transcript.
type Status struct {
	Summary
	Mode     Mode      `json:"mode"`
	Model    string    `json:"model"` // empty for the default model
	Turn     *Turn     `json:"turn,omitempty"`
	Queue    []Queued  `json:"queue"`
	Paused   bool      `json:"paused"` // the queue waits to be resumed
	Question *Question `json:"question,omitempty"`
	Jobs     []Job     `json:"jobs"` // those still running
	Context  Context   `json:"context"`
	Spent    Spend     `json:"spent"`

	Plan           *Plan            `json:"plan,omitempty"`      // the latest revision
	Abandoned      []Stretch        `json:"abandoned,omitempty"` // the rows that rewinds have left behind
	Recordings     int              `json:"recordings"`          // grows when a change set does
	Compacting     bool             `json:"compacting,omitempty"`
	CompactProblem *problem.Problem `json:"compactProblem,omitempty"` // why the last compaction failed; until the next turn or try
}

// Summary is a conversation's line in a list.
type Summary struct {
	ID       string    `json:"id"`
	Project  string    `json:"project"` // the folder's absolute path
	Title    string    `json:"title"`   // empty until the first message
	Updated  time.Time `json:"updated"`
	Activity Activity  `json:"activity"`
	Unread   bool      `json:"unread,omitempty"`   // it has asked or finished since the user last looked
	Standing Standing  `json:"standing,omitempty"` // of its plan, while one is open
}

// Activity is what a conversation is doing.
type Activity string

// The activities.
const (
	Idle    Activity = "idle"
	Working Activity = "working"
	Asking  Activity = "asking"
)

// Turn is the running turn.
type Turn struct {
	Mode    Mode      `json:"mode"` // the narrowest since it started
	Model   string    `json:"model"`
	Started time.Time `json:"started"`
	Retry   *Retrying `json:"retry,omitempty"` // set while it waits to send a request again
	Facts   Facts     `json:"facts"`
}

// Facts is Kosmo's own account of a turn, apart from anything that the model claims.
type Facts struct {
	Files   []string `json:"files,omitempty"` // changed by edit or write
	LastRun *Run     `json:"lastRun,omitempty"`
	Spent   Spend    `json:"spent"`
}

// Queued is a message that waits for its own turn or, if Steering, for the running turn's next step.
type Queued struct {
	ID          string       `json:"id"`
	Text        string       `json:"text"`
	Attachments []Attachment `json:"attachments,omitempty"`
	Steering    bool         `json:"steering,omitempty"`
}

// Job is a command that runs in the background.
type Job struct {
	Number  int       `json:"job"`
	Command string    `json:"command"`
	Started time.Time `json:"started"`
}

// ItemKind is the kind of a row in the transcript.
type ItemKind string

// The kinds of item.
const (
	UserItem      ItemKind = "user"
	TextItem      ItemKind = "text"
	ReasoningItem ItemKind = "reasoning"
	ToolItem      ItemKind = "tool"
	EndingItem    ItemKind = "ending"
	PlanItem      ItemKind = "plan"
	SummaryItem   ItemKind = "summary" // a compaction; Text is the summary
	UndoItem      ItemKind = "undo"
	VoidItem      ItemKind = "void" // part of a reply that was cut and asked for again; not shown
)

// Item is a row in the transcript.
type Item struct {
	Index       int          `json:"index"`
	Kind        ItemKind     `json:"kind"`
	Text        string       `json:"text,omitempty"`
	Attachments []Attachment `json:"attachments,omitempty"`
	Steered     bool         `json:"steered,omitempty"` // a user's message that joined a running turn
	Open        bool         `json:"open,omitempty"`    // still streaming or running
	Millis      int          `json:"millis,omitempty"`  // how long the reasoning or the call took
	Tool        *ToolUse     `json:"tool,omitempty"`
	Ending      *Ending      `json:"ending,omitempty"`
	Plan        *PlanEntry   `json:"plan,omitempty"`
	Undo        *UndoEntry   `json:"undo,omitempty"`
	Shrank      *Shrinking   `json:"shrank,omitempty"`

	began   time.Time
	version int
}

// ToolUse is a call as the transcript shows it. Its output is fetched apart, when the row is opened.
type ToolUse struct {
	Call    string  `json:"call"`
	Name    string  `json:"name"`
	Subject string  `json:"subject"`           // the path, pattern or command
	Outcome Outcome `json:"outcome,omitempty"` // empty while it runs
	Live    string  `json:"live,omitempty"`    // the end of a running command's output
	Search  *Search `json:"search,omitempty"`
	Change  *Change `json:"change,omitempty"`
	Run     *Run    `json:"run,omitempty"`

	output string
}

// TurnStatus is how a turn ended.
type TurnStatus string

// The ways in which a turn ends.
const (
	Done        TurnStatus = "done"
	Interrupted TurnStatus = "interrupted"
	Failed      TurnStatus = "failed"
)

// Ending closes a turn in the transcript.
type Ending struct {
	Status  TurnStatus       `json:"status"`
	Mode    Mode             `json:"mode"`
	Problem *problem.Problem `json:"problem,omitempty"`
	Facts   Facts            `json:"facts"`
	Set     int              `json:"set"` // the turn's change set
}

// Retrying says that a request failed and will be sent again.
type Retrying struct {
	Attempt int              `json:"attempt"` // the one that is coming, from 2
	Of      int              `json:"of"`
	At      time.Time        `json:"at"`
	Problem *problem.Problem `json:"problem"`
}

// Context is how full the model's window is, in tokens.
type Context struct {
	Used      int          `json:"used"`
	Window    int          `json:"window"`
	Estimated bool         `json:"estimated,omitempty"`
	Parts     ContextParts `json:"parts"`
}

// ContextParts is Kosmo's estimate of what fills the window, in tokens. Its sum need not be Used.
type ContextParts struct {
	Instructions int `json:"instructions"`
	Tools        int `json:"tools"` // their descriptions
	Messages     int `json:"messages"`
	Results      int `json:"results"` // calls and what they returned
}

// Sum adds up the parts.
func (p ContextParts) Sum() int { return p.Instructions + p.Tools + p.Messages + p.Results }
