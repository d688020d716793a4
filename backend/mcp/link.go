package mcp

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"kosmo/backend/problem"
)

const (
	startPatience = 2 * time.Minute // npx or docker may have to download the server
	relistGap     = time.Second     // between lists, however often a server says that its tools changed
	maxMessage    = 16 << 20
	maxListed     = 1000

	// handshake is the last version that opens with initialize. It is tried first,
	// since many servers exit or fall silent at any other opening.
	handshake = "2025-11-25"
)

var errStopped = errors.New("it was stopped, or its settings changed")

// link is one process of a server, or one session with it.
type link struct {
	ctx     context.Context
	end     context.CancelCauseFunc
	begun   time.Time
	stale   chan struct{} // the server's tools have changed
	settled chan struct{} // closed once it is ready or has failed
	over    chan struct{} // closed once its failure is on record
	session *sdk.ClientSession

	// Written under the hub's lock.
	launch
	process *stdio
	ready   bool
	failure *problem.Problem
}

func newLink() *link {
	l := &link{begun: time.Now(), stale: make(chan struct{}, 1), settled: make(chan struct{}), over: make(chan struct{})}
	l.ctx, l.end = context.WithCancelCause(context.Background())
	return l
}

func (l *link) toolsChanged() {
	select {
	case l.stale <- struct{}{}:
	default:
	}
}

// client tells a project's local server that the project is its root.
//
//nolint:staticcheck // roots are deprecated, but servers still ask for them
func (s *server) client(l *link) *sdk.Client {
	options := &sdk.ClientOptions{
		Capabilities:           &sdk.ClientCapabilities{},
		ToolListChangedHandler: func(context.Context, *sdk.ToolListChangedRequest) { l.toolsChanged() },
	}
	var roots []*sdk.Root
	if _, isFilesystem := s.folders(); s.perProject && !isFilesystem && s.URL == "" {
		options.Capabilities.RootsV2 = &sdk.RootCapabilities{}
		folder := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(s.project), "/")}
		roots = append(roots, &sdk.Root{URI: folder.String(), Name: filepath.Base(s.project)})
	}
	client := sdk.NewClient(&sdk.Implementation{Name: "Kosmo", Version: cmp.Or(s.hub.options.Version, "0")}, options)
	client.AddRoots(roots...)
	return client
}

func (s *server) connect(l *link) error {
	client := s.client(l)
	err := s.open(l, client, handshake)
	if _, declined := errors.AsType[*jsonrpc.Error](err); declined && l.ctx.Err() == nil {
		err = s.open(l, client, "")
	}
	if err == nil {
		go func() { l.end(l.explain(cmp.Or(l.session.Wait(), sdk.ErrConnectionClosed))) }()
	}
	return err
}

func (s *server) open(l *link, client *sdk.Client, version string) (err error) {
	var transport sdk.Transport
	if l.URL != "" {
		transport, err = l.overHTTP()
	} else {
		var process *stdio
		process, err = startStdio(s.hub.runner, l)
		s.update(func() { l.process = process })
		transport = process
	}
	if err == nil {
		l.session, err = client.Connect(l.ctx, transport, &sdk.ClientSessionOptions{ProtocolVersion: version})
	}
	return err
}

// explain turns a failure into a problem that holds no key.
func (l *link) explain(err error) error {
	if cause := context.Cause(l.ctx); cause != nil {
		return cause
	}
	if p := problem.From(err); p.Code != problem.Internal {
		return p
	}
	return Broken.With("cause", clip(l.secrets.redact(err.Error()), 500))
}

func (l *link) close() {
	if l.session != nil {
		_ = l.session.Close() // it is over either way
	}
	if l.process != nil {
		_ = l.process.Close()
	}
}

// listTools returns the server's tools by name.
func (l *link) listTools() ([]listed, error) {
	tools := []listed{}
	if offered := l.session.InitializeResult().Capabilities; offered != nil && offered.Tools == nil {
		return tools, nil
	}
	ctx, cancel := context.WithTimeout(l.ctx, startPatience)
	defer cancel()
	for tool, err := range l.session.Tools(ctx, nil) {
		if err != nil {
			return nil, err
		}
		if len(tools) == maxListed {
			break
		}
		if tool != nil && tool.Name != "" && len(tool.Name) <= maxDescription {
			description := clip(l.secrets.redact(strings.TrimSpace(cmp.Or(tool.Description, tool.Title, tool.Name))), maxDescription)
			schema, renamed := portable(tool.InputSchema)
			tools = append(tools, listed{tool.Name, description, schema, renamed})
		}
	}
	slices.SortStableFunc(tools, func(a, b listed) int { return cmp.Compare(a.Name, b.Name) })
	return slices.CompactFunc(tools, func(a, b listed) bool { return a.Name == b.Name }), nil
}
