package provider

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tidwall/gjson"
)

const (
	replyPatience   = 20 * time.Minute // a slow local model is silent while it loads, reads the prompt or writes a call
	listingPatience = 20 * time.Second
	drainPatience   = 100 * time.Millisecond // for the end of a finished stream, which frees its connection for reuse
	connectPatience = 10 * time.Second

	maxStream  = 256 << 20
	maxListing = 32 << 20
	maxFailure = 64 << 10
)

var (
	errStalled  = errors.New("the server went silent")
	errNotAnAPI = errors.New("the server sent a web page, or other content that no provider sends")
)

// client is shared, so that connections outlive adapters.
var client = sync.OnceValue(func() *http.Client {
	return &http.Client{
		CheckRedirect: stayOnServer,
		Transport: &http.Transport{
			Proxy:               http.ProxyFromEnvironment,
			DialContext:         (&net.Dialer{Timeout: connectPatience}).DialContext,
			TLSHandshakeTimeout: connectPatience,
			ForceAttemptHTTP2:   true,
			HTTP2:               &http.HTTP2Config{SendPingTimeout: 30 * time.Second}, // notices a lost network
			MaxIdleConnsPerHost: 16,
			IdleConnTimeout:     5 * time.Minute,
		},
	}
})

// stayOnServer keeps the key and the conversation from any server but the one that the user named.
func stayOnServer(next *http.Request, via []*http.Request) error {
	first := via[0]
	if len(via) > 3 || next.Method != first.Method || next.URL.Scheme != first.URL.Scheme || next.URL.Host != first.URL.Host {
		return http.ErrUseLastResponse
	}
	return nil
}

// watched is a response's body that is given up when it stays silent for too long.
type watched struct {
	body     io.Reader
	timer    *time.Timer
	patience time.Duration
}

func (w *watched) Read(p []byte) (int, error) {
	w.timer.Reset(w.patience)
	defer w.timer.Stop()
	return w.body.Read(p)
}

// send makes one request, a POST if it has a body, and passes a good response to read. Every error comes back worded.
func (s *server) send(parent context.Context, u *url.URL, body []byte, patience time.Duration, read func(io.Reader) error) error {
	ctx, cancel := context.WithCancelCause(parent)
	defer cancel(nil)
	timer := time.AfterFunc(patience, func() { cancel(errStalled) })
	defer timer.Stop()

	response, err := s.do(ctx, u, body)
	if err == nil {
		defer func() { _ = response.Body.Close() }()
		u = response.Request.URL
		reader := &watched{response.Body, timer, patience}
		if response.StatusCode/100 != 2 {
			err = readFailure(response, reader)
		} else if err = read(reader); err == nil {
			timer.Reset(drainPatience)
			_, _ = io.Copy(io.Discard, response.Body)
			return nil
		}
	}
	switch {
	case parent.Err() != nil:
		return parent.Err()
	case ctx.Err() != nil:
		err = errStalled
	}
	return s.explain(u, err)
}

// unreachable is a failure to get any connection.
type unreachable struct{ error }

func (s *server) do(ctx context.Context, u *url.URL, body []byte) (*http.Response, error) {
	var connected atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		GetConn: func(string) { connected.Store(false) },
		GotConn: func(httptrace.GotConnInfo) { connected.Store(true) },
	})
	method := http.MethodGet
	if body != nil {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, u.String(), bytes.NewReader(body))
	if err != nil {
		return nil, unreachable{errors.Unwrap(err)}
	}
	request.Header = s.header()
	response, err := client().Do(request)
	if err != nil && !connected.Load() {
		return nil, unreachable{errors.Unwrap(err)} // the wrapper only repeats the address
	}
	return response, err
}

// get reads a JSON document. Listings are read by path, as servers give the same field different types.
func (s *server) get(ctx context.Context, u *url.URL, body []byte) (document gjson.Result, err error) {
	err = s.send(ctx, u, body, listingPatience, func(r io.Reader) error {
		data, err := io.ReadAll(io.LimitReader(r, maxListing))
		if err == nil && !json.Valid(data) {
			return errNotAnAPI
		}
		document = gjson.ParseBytes(data)
		return err
	})
	return document, err
}
