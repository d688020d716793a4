package conversation

import "encoding/json"

// Call is a model's request to use a tool. Its ID is unique in the
// conversation, and its Args are always a JSON object.
type Call struct {
	ID   string          `json:"call"`
	Name string          `json:"name"`
	Args json.RawMessage `json:"args"`
}

// Outcome is how a call ended.
type Outcome string

// The outcomes.
const (
	Succeeded Outcome = "succeeded"
	Errored   Outcome = "errored"
	Refused   Outcome = "refused" // the gate or the user said no
	Held      Outcome = "held"    // never ran: the plan's evidence was not fresh
	Skipped   Outcome = "skipped" // never ran: the user steered or stopped first
	Cut       Outcome = "cut"     // stopped while it ran
	Unknown   Outcome = "unknown" // Kosmo itself ended while it ran
)

// Result is what a call produced: Output for the model, and the facts that Kosmo keeps.
type Result struct {
	Outcome Outcome      `json:"outcome"`
	Output  string       `json:"output"`
	Images  []Attachment `json:"images,omitempty"`
	Sight   *Sight       `json:"sight,omitempty"`
	Search  *Search      `json:"search,omitempty"`
	Change  *Change      `json:"change,omitempty"`
	Run     *Run         `json:"run,omitempty"`
}

// Sight records that the model was shown lines From to To (from 1, inclusive)
// of a file that has Lines lines. From is 0 if no run of lines was shown whole.
type Sight struct {
	Path  string `json:"path"` // workspace.Path.Name
	Hash  string `json:"hash"` // of the whole file's bytes
	From  int    `json:"from"`
	To    int    `json:"to"`
	Lines int    `json:"lines"`
}

// Query is a search that can be made again. Without a Pattern it lists the files that match Glob.
type Query struct {
	Pattern string `json:"pattern,omitempty"`
	Path    string `json:"path,omitempty"`
	Glob    string `json:"glob,omitempty"`
}

// Search records what a query found.
type Search struct {
	Query
	Matches int    `json:"matches"`
	Hash    string `json:"hash"` // of the files and lines found, whatever their line numbers
}

// Change records one write to a file.
type Change struct {
	Path   string `json:"path"`   // workspace.Path.Name
	Before string `json:"before"` // the content's hash, or empty if there was no file
	After  string `json:"after"`
	Whole  bool   `json:"whole,omitempty"` // the model wrote all of the content
	Diff   Diff   `json:"diff"`
}

// Diff is a difference between two texts, for people to read.
type Diff struct {
	Hunks   string `json:"hunks"` // unified format without the file header, with \n endings
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
	Clipped bool   `json:"clipped,omitempty"` // Hunks is only the start; the counts are whole
}

// Run records a command. It has an Exit once it has ended, and a Job if it went on in the background.
type Run struct {
	Command string `json:"command"`
	Exit    *int   `json:"exit,omitempty"`
	Job     int    `json:"job,omitempty"`
	Hash    string `json:"hash,omitempty"` // of the exit status and all the output, however much of that the model was shown
}

// Seen is what the model knows of a file.
type Seen struct {
	Hash  string // of the content when last read or written; empty if never
	Whole bool   // all of that content is in the model's present context
}
