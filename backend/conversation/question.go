package conversation

// QuestionKind is what a question is about.
type QuestionKind string

// The kinds of question.
const (
	AskCommand  QuestionKind = "command"
	AskAccess   QuestionKind = "access"
	AskEvidence QuestionKind = "evidence"
)

// Choice is an answer to a question.
type Choice string

// The choices.
const (
	Once   Choice = "once"
	Always Choice = "always"
	Family Choice = "family"
	Deny   Choice = "deny"

	ThisFile   Choice = "file"   // for the rest of the plan
	ThisFolder Choice = "folder" // likewise

	Revise     Choice = "revise"
	Continue   Choice = "continue"
	Whitespace Choice = "whitespace" // Continue, and accept changes of whitespace for the rest of the plan
	Skip       Choice = "skip"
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

	Step     int       `json:"step,omitempty"`     // the one that Skip would skip
	Held     []int     `json:"held,omitempty"`     // the steps that the call was for and that are held; Step is the first
	Sharing  []int     `json:"sharing,omitempty"`  // the later steps that list one of Step's files
	Evidence []Finding `json:"evidence,omitempty"` // all that is important to an unfinished step, and not fresh
	Subject  string    `json:"subject,omitempty"`  // of the call that did not run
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

// Rule is what a grant covers: a command or a family of them, a host, or one or all of an MCP server's tools.
type Rule struct {
	Text   string   `json:"text"` // as the user reads it; a family's ends in " *"
	Family bool     `json:"family,omitempty"`
	Kind   RuleKind `json:"kind,omitempty"`
	Server string   `json:"server,omitempty"` // identifies an MCP server by what it runs
}

// RuleKind is what a rule is about.
type RuleKind string

// The kinds of rule.
const (
	CommandRule RuleKind = ""
	HostRule    RuleKind = "host"
	ServerRule  RuleKind = "mcp"
)

// Access is a use of a path, a host or an MCP tool that needs the user's consent.
type Access struct {
	Path   string       `json:"path"`
	Write  bool         `json:"write,omitempty"`
	Reason AccessReason `json:"reason"`
	Folder string       `json:"folder,omitempty"` // what ThisFolder would allow
	Detail string       `json:"detail,omitempty"` // the URL, or the MCP call's arguments
}

// AccessReason is why a path needs consent.
type AccessReason string

// The reasons.
const (
	OutsideProject AccessReason = "outside"
	SecretFile     AccessReason = "secret"
	GitInternals   AccessReason = "git"
	WebHost        AccessReason = "host"
	ServerTool     AccessReason = "mcp"
	KosmosOwn      AccessReason = "kosmo" // its config or data, in a project that holds them
	OutsidePlan    AccessReason = "plan"  // no unfinished step lists it
)
