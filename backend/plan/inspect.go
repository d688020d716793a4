// Package plan ties a plan to its evidence. It makes a revision of a draft,
// compares evidence with the disk, and watches it. Decisions always read the
// disk again: watching only keeps the screen current.
package plan

import (
	"context"
	"errors"
	"io/fs"

	"kosmo/backend/conversation"
	"kosmo/backend/store"
	"kosmo/backend/workspace"
)

// Inspector reads one conversation's evidence.
type Inspector struct {
	Workspace *workspace.Workspace
	Archive   store.Archive
}

// unreadable is the hash of a file that is there but cannot be read.
const unreadable = "unreadable"

// Reading is evidence as it is now.
type Reading struct {
	conversation.Evidence // as it was before this reading

	Found   string // the hash of what is there; empty if nothing is
	Listing workspace.Listing
	text    string // a file's text, or a listing as JSON
	hidden  bool   // there is no text, or none that may be kept or shown
}

// ReadAll reads evidence from the disk. It fails only if ctx ends.
func (in Inspector) ReadAll(ctx context.Context, evidence []conversation.Evidence) ([]Reading, error) {
	readings := make([]Reading, len(evidence))
	for i, e := range evidence {
		readings[i] = in.read(ctx, e)
	}
	return readings, ctx.Err()
}

func (in Inspector) read(ctx context.Context, e conversation.Evidence) Reading {
	r := Reading{Evidence: e, hidden: true}
	switch e.Kind {
	case conversation.FileEvidence:
		r.Found, r.text, r.hidden = in.readFile(e.Path)
	case conversation.SearchEvidence:
		found, _ := in.Workspace.Search(ctx, *e.Query) // a folder that has gone holds no match
		r.Listing = found.Listing()
		r.Found, r.text, r.hidden = r.Listing.Hash(), encode(r.Listing), in.private(e.Query.Path)
	case conversation.CommandEvidence:
		if r.Found = e.Hash; e.Rerun != "" {
			r.Found = e.Rerun
		}
		text, kept := in.Archive.Get(r.Found)
		r.text, r.hidden = text, !kept
	case conversation.UnknownEvidence:
	}
	return r
}

func (in Inspector) readFile(name string) (hash, text string, hidden bool) {
	path, err := in.Workspace.Resolve(name)
	if err != nil {
		return unreadable, "", true
	}
	if !path.Secret && !path.Outside {
		if file, err := in.Workspace.Read(path); err == nil || errors.Is(err, fs.ErrNotExist) {
			return file.Hash, file.Text, false
		}
	}
	if hash, err = in.Workspace.Hash(path); err != nil {
		return unreadable, "", true
	}
	return hash, "", true
}

// private reports whether a path's content needs the user's consent each time that a model sees it.
func (in Inspector) private(name string) bool {
	if name == "" {
		return false
	}
	path, err := in.Workspace.Resolve(name)
	return err != nil || path.Secret || path.Outside
}

// keep archives what a reading found, to compare later versions with.
func (in Inspector) keep(r Reading) {
	if !r.hidden && r.Found != "" {
		in.Archive.Put(r.Found, r.text)
	}
}

// KeepFile archives a file as it is now.
func (in Inspector) KeepFile(ctx context.Context, name string) {
	in.keep(in.read(ctx, conversation.Evidence{Kind: conversation.FileEvidence, Path: name}))
}
