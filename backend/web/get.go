package web

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"
)

const (
	patience     = 30 * time.Second
	maxRedirects = 10
)

// Page is what an address led to.
type Page struct {
	URL    *url.URL // after any redirects
	Status int
	Text   string // valid UTF-8
	Cut    bool   // the page goes on, past the limit of what is read
}

// Get reads the page at an address from Parse, whose host the caller has allowed.
// It asks allow before it follows a redirect to another host, and that time does
// not count against its limit. Its errors are for a model to read.
func Get(ctx context.Context, u *url.URL, allow func(ctx context.Context, host string) error) (Page, error) {
	return get(ctx, u, allow, patience)
}

func get(ctx context.Context, u *url.URL, allow func(context.Context, string) error, left time.Duration) (Page, error) {
	allowed := []string{u.Host}
	for range 1 + maxRedirects {
		if !slices.Contains(allowed, u.Host) {
			if err := allow(ctx, u.Host); err != nil {
				return Page{}, fmt.Errorf("the page redirects to %s: %w", u.Host, err)
			}
			allowed = append(allowed, u.Host)
		}
		start := time.Now()
		page, next, err := visitWithin(ctx, u, left)
		if next == nil {
			return page, err
		}
		u, left = next, left-time.Since(start)
	}
	return Page{}, fmt.Errorf("the page redirects more than %d times; it may need cookies, which fetch does not keep", maxRedirects)
}

func visitWithin(ctx context.Context, u *url.URL, limit time.Duration) (page Page, next *url.URL, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, limit, errors.New("the page took too long to load; try again later, or try another page"))
	defer cancel()
	if page, next, err = visit(ctx, u); ctx.Err() != nil {
		return Page{}, nil, context.Cause(ctx)
	}
	return page, next, err
}

// visit gives the page at u, or else the address that it redirects to.
func visit(ctx context.Context, u *url.URL) (page Page, next *url.URL, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return Page{}, nil, err
	}
	request.Header.Set("User-Agent", "Mozilla/5.0 (compatible; Kosmo)")
	request.Header.Set("Accept", "text/markdown, text/html;q=0.9, */*;q=0.8")
	proxy, err := http.ProxyFromEnvironment(request)
	if err != nil {
		return Page{}, nil, errors.New("the system's proxy setting is not valid") // err may quote its password
	}
	response, err := guard(u.Hostname()).send(request, proxy)
	if err != nil {
		return Page{}, nil, fmt.Errorf("cannot reach %s: %w", u.Host, err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode/100 != 3 || response.Header.Get("Location") == "" {
		page, err = readPage(ctx, response)
		return page, nil, err
	}
	if next, err = response.Location(); err == nil {
		next, err = Parse(next.String())
	}
	if err != nil {
		return Page{}, nil, fmt.Errorf("the page redirects to an address that cannot be followed: %w", err)
	}
	return Page{}, next, nil
}
