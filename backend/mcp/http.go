package mcp

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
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
		Endpoint: l.URL, DisableStandaloneSSE: true, MaxRetries: 2,
		MaxEventSize: 2 * maxMessage, // body is stricter, and spares the session
		HTTPClient:   &http.Client{Transport: courier{l}, CheckRedirect: l.checkRedirect},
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

// abortKey leads from a request to the function that fails its call, and that call alone.
type abortKey struct{}

func abort(request *http.Request, cause error) {
	if cancel, ok := request.Context().Value(abortKey{}).(context.CancelCauseFunc); ok {
		cancel(cause)
	}
}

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
	c.judge(request, response.StatusCode)
	response.Body = &body{ReadCloser: response.Body, request: request, release: release}
	if strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		return response, nil
	}
	// Were the SDK to find a body cut short, it would give up the whole session.
	defer response.Body.Close()
	whole, err := io.ReadAll(response.Body)
	if err != nil {
		return nil, err
	}
	response.Body = io.NopCloser(bytes.NewReader(whole))
	return response, nil
}

func (c courier) judge(request *http.Request, status int) {
	switch {
	case status == http.StatusUnauthorized:
		c.end(Unauthorized)
	// The protocol says 404 for a session that a server has forgotten, but many say 400.
	case (status == http.StatusNotFound || status == http.StatusBadRequest) && request.Header.Get("Mcp-Session-Id") != "":
		if request.Method == http.MethodPost { // a GET resumes a call that has begun
			abort(request, errTurnedAway)
		}
		c.end(Forgotten)
	}
}

// body is a bounded response.
type body struct {
	io.ReadCloser
	request *http.Request
	release func()
	read    int
}

func (b *body) Read(p []byte) (int, error) {
	if b.read > maxMessage {
		abort(b.request, errOversized)
		return 0, errOversized
	}
	n, err := b.ReadCloser.Read(p[:min(len(p), maxMessage+1-b.read)])
	b.read += n
	return n, err
}

func (b *body) Close() error {
	defer b.release()
	return b.ReadCloser.Close()
}
