package conversation

import "io/fs"

// Snapshot records changes to files so that they can be taken back. The contents
// themselves are in the undo vault. Store it whole: undo needs every field.
type Snapshot struct {
	Changes   []FileChange `json:"changes,omitempty"` // in the order in which they happened
	Folders   []FileChange `json:"folders,omitempty"` // these have modes, and no hashes
	Uncovered []Uncovered  `json:"uncovered,omitempty"`
	Shelf     string       `json:"shelf,omitempty"` // where in the vault the contents are
	More      string       `json:"more,omitempty"`  // the hash of the rest of the lists, if they were too long for a log
}

// Empty reports whether there is nothing to store.
func (s Snapshot) Empty() bool { return len(s.Changes)+len(s.Folders)+len(s.Uncovered) == 0 }

// FileChange is one step in the life of a file. A symbolic link's content is its target.
type FileChange struct {
	Path       string      `json:"path"`   // workspace.Path.Name
	Before     string      `json:"before"` // the content's hash, or empty if there was no file
	After      string      `json:"after"`
	BeforeMode fs.FileMode `json:"beforeMode,omitempty"`
	AfterMode  fs.FileMode `json:"afterMode,omitempty"`
	ByCommand  bool        `json:"byCommand,omitempty"` // made while a command ran, so perhaps by someone else
}

// Uncovered names something that undo cannot take back.
type Uncovered struct {
	Path   string `json:"path"` // a folder's ends in a slash, and "./" is the whole project
	Reason Gap    `json:"reason"`
}

// Gap is why undo does not cover something.
type Gap string

// The gaps.
const (
	GapIgnored   Gap = "ignored"   // a command touched an ignored file
	GapSecret    Gap = "secret"    // keys and passwords are never copied
	GapLarge     Gap = "large"     // the file is over the size limit
	GapGit       Gap = "git"       // commits, branches and all else in a .git
	GapLimit     Gap = "limit"     // the snapshot ran out of time or room before this
	GapUnchecked Gap = "unchecked" // too much to look through: a command may have changed something here
	GapFailed    Gap = "failed"    // it could not be read or stored
	GapEvicted   Gap = "evicted"   // its copy has since been cleaned up
)
