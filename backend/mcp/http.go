package mcp

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// farewell is how long a server may take to hear that its session is over.
const farewell = 500 * time.Millisecond

func isWebAddress(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Hostname() != ""
}

// overHTTP opens no standing stream, so an idle server costs nothing and can send nothing.
func (l *link) overHTTP() (sdk.Transport, error) {
	if !isWebAddress(l.URL) {
		return nil, BadURL
	}
	return &sdk.StreamableClientTransport{
		Endpoint: l.URL, DisableStandaloneSSE: true, MaxEventSize: maxMessage, MaxRetries: 2,
		HTTPClient: &http.Client{Transport: courier{l}, CheckRedirect: l.checkRedirect},
	}, nil
}

// checkRedirect keeps the headers, and the user's consent, to the server that they are for.
func (l *link) checkRedirect(next *http.Request, via []*http.Request) error {
	if first := via[0].URL; next.URL.Scheme == first.Scheme && next.URL.Host == first.Host && len(via) < 5 {
		return nil
	}
	l.end(Redirected.With("host", next.URL.Scheme+"://"+next.URL.Host))
	return context.Cause(l.ctx)
}

// turnedAwayKey leads to a call's flag that says it did not run, as its session is forgotten.
type turnedAwayKey struct{}

// courier carries a link's requests, and ends the link at an answer that means it is over.
type courier struct{ *link }

func (c courier) RoundTrip(request *http.Request) (*http.Response, error) {
	ctx, cancel := context.WithCancel(request.Context())
	detach := context.AfterFunc(c.ctx, func() { time.AfterFunc(farewell, cancel) })
	release := func() {
		detach()
		cancel()
	}
	request = request.Clone(ctx)
	for name, value := range c.Headers {
		request.Header.Set(name, value)
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		if ctx.Err() == nil {
			c.end(Unreachable.With("host", request.URL.Host, "cause", c.secrets.redact(cmp.Or(errors.Unwrap(err), err).Error())))
		}
		release()
		return nil, err
	}
	switch status := response.StatusCode; {
	case status == http.StatusUnauthorized:
		c.end(Unauthorized)
	// The protocol says 404 for a session that a server has forgotten, but many say 400.
	case (status == http.StatusNotFound || status == http.StatusBadRequest) && request.Header.Get("Mcp-Session-Id") != "":
		if turnedAway, ok := ctx.Value(turnedAwayKey{}).(*atomic.Bool); ok && request.Method == http.MethodPost && ctx.Err() == nil {
			turnedAway.Store(true)
		}
		c.end(Forgotten)
	}
	response.Body = &body{ReadCloser: response.Body, release: release}
	return response, nil
}

// body is a bounded response.
type body struct {
	io.ReadCloser
	read    int
	release func()
}

func (b *body) Read(p []byte) (int, error) {
	if b.read > maxMessage {
		return 0, errOversized
	}
	n, err := b.ReadCloser.Read(p)
	b.read += n
	return n, err
}

func (b *body) Close() error {
	defer b.release()
	return b.ReadCloser.Close()
}
