package conversation

// QuestionKind is what a question is about.
type QuestionKind string

// The kinds of question.
const (
	AskCommand QuestionKind = "command"
	AskAccess  QuestionKind = "access"
)

// Choice is an answer to a question.
type Choice string

// The choices.
const (
	Once   Choice = "once"
	Always Choice = "always"
	Family Choice = "family"
	Deny   Choice = "deny"
)

// Question is anything for which a turn waits on the user. The first answer wins.
type Question struct {
	ID      string       `json:"id"`
	Kind    QuestionKind `json:"kind"`
	Call    string       `json:"call"`
	Choices []Choice     `json:"choices"`

	Command string        `json:"command,omitempty"`
	Folder  string        `json:"folder,omitempty"` // where Command would run
	Parts   []CommandPart `json:"parts,omitempty"`  // the commands in it that no grant covers
	Exact   []Rule        `json:"exact,omitempty"`  // what Always would save
	Family  []Rule        `json:"family,omitempty"` // what Family would save

	Access *Access `json:"access,omitempty"`
}

// CommandPart is one command within a command line.
type CommandPart struct {
	Text    string  `json:"text"`
	Caution Caution `json:"caution,omitempty"`
}

// Caution is why a command is never remembered.
type Caution string

// The cautions.
const (
	Destructive  Caution = "destructive"
	Privileged   Caution = "privileged"
	SystemChange Caution = "system"
	DiscardsWork Caution = "discards"
	Dynamic      Caution = "dynamic" // what would run is known only at run time
	Unparsed     Caution = "unparsed"
)

// Rule is what a grant covers: one exact command, or a family of them.
type Rule struct {
	Text   string `json:"text"` // as the user reads it; a family's ends in " *"
	Family bool   `json:"family,omitempty"`
}

// Access is a use of a path that needs the user's consent.
type Access struct {
	Path   string       `json:"path"`
	Write  bool         `json:"write,omitempty"`
	Reason AccessReason `json:"reason"`
}

// AccessReason is why a path needs consent.
type AccessReason string

// The reasons.
const (
	OutsideProject AccessReason = "outside"
	SecretFile     AccessReason = "secret"
	GitInternals   AccessReason = "git"
)
