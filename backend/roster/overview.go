// Package roster knows which providers and models the user has. It joins the
// config, the environment, the keyring, the providers' listings and the catalog.
package roster

import (
	"kosmo/backend/model"
	"kosmo/backend/problem"
)

// Overview is the roster as the screen shows it. It never holds a key.
type Overview struct {
	Providers []Provider       `json:"providers"`         // the configured and ready-made ones, connected or not
	Default   string           `json:"default"`           // the ID of the model for a new conversation; empty if there is none
	Chosen    bool             `json:"chosen"`            // Default is the user's choice, not Kosmo's suggestion
	Searching bool             `json:"searching"`         // some listings have yet to arrive
	Language  string           `json:"language"`          // "en" or "it"; empty to follow the system
	Config    string           `json:"config"`            // the path of config.toml
	Problem   *problem.Problem `json:"problem,omitempty"` // a mistake in that file
	Ollama    Ollama           `json:"ollama"`
}

// Provider is one source of models.
type Provider struct {
	ID      string    `json:"id"`
	Label   string    `json:"label"`
	API     model.API `json:"api"`
	BaseURL string    `json:"baseUrl"`
	Local   bool      `json:"local"` // runs on this computer

	Key       KeySource `json:"key"`
	NeedsKey  bool      `json:"needsKey"`
	KeyEnv    string    `json:"keyEnv,omitempty"`  // the variable that holds its key, or would
	KeyPage   string    `json:"keyPage,omitempty"` // where keys are made
	Removable bool      `json:"removable"`         // the user added it, or its key

	State   State            `json:"state"`
	Problem *problem.Problem `json:"problem,omitempty"` // why it is Failing
	Models  []model.Model    `json:"models"`
}

// KeySource is where a provider's key came from.
type KeySource string

// The sources.
const (
	NoKey         KeySource = "none"
	KeyInEnv      KeySource = "environment"
	KeyInKeyring  KeySource = "keyring"
	KeyForThisRun KeySource = "memory" // there is no keyring to save it in
)

// State is whether a provider can be used.
type State string

// The states.
const (
	Absent    State = "absent" // a ready-made entry with no key, or no server running
	Checking  State = "checking"
	Connected State = "connected"
	Failing   State = "failing"
)

// Connection is what the user types to add a provider: a ready-made entry's ID
// with a key, or the address of a server with an optional key.
type Connection struct {
	ID      string    `json:"id,omitempty"`  // made from the address if empty
	API     model.API `json:"api,omitempty"` // openai-chat if empty
	BaseURL string    `json:"baseUrl,omitempty"`
	Key     string    `json:"key,omitempty"`
}

// Ollama is what Kosmo can offer to someone with no key.
type Ollama struct {
	Installed bool   `json:"installed"`
	Running   bool   `json:"running"`
	Suggested string `json:"suggested"` // a model with tools that suits this computer's memory
	Bytes     int64  `json:"bytes"`     // about how large its download is
	Pull      *Pull  `json:"pull,omitempty"`
}

// Pull is a download in progress.
type Pull struct {
	Model string `json:"model"`
	Done  int64  `json:"done"` // bytes
	Total int64  `json:"total"`
}
