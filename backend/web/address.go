// Package web reads web pages as text. It sends no cookies or credentials, and
// contacts only the hosts that its caller has allowed.
package web

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/net/idna"
)

const maxURLBytes = 4096

// Parse checks a page's address; one without a scheme means https. The result's
// Host is the one that is contacted, in the one form that it can be shown and
// remembered in: ASCII, lower case, and with its port unless that is the usual one.
func Parse(address string) (*url.URL, error) {
	address = strings.TrimSpace(address)
	if scheme, _, ok := strings.Cut(address, "://"); !ok || strings.ContainsAny(scheme, "/?#") {
		address = "https://" + address
	}
	u, err := url.Parse(address)
	if err != nil || len(address) > maxURLBytes {
		return nil, fmt.Errorf("%.200q is not a URL, or is too long; give one such as https://example.com/page", address)
	}
	switch {
	case u.Scheme != "http" && u.Scheme != "https":
		return nil, errors.New("only http and https URLs can be fetched")
	case u.User != nil:
		return nil, errors.New("a URL cannot hold a user name or password; fetch sends no credentials")
	}
	if u.Host, err = plainHost(u); err != nil {
		return nil, err
	}
	u.Fragment, u.RawFragment = "", ""
	u.RawQuery = escapeQuery(u.RawQuery)
	return u, nil
}

func plainHost(u *url.URL) (string, error) {
	host, ok := plainName(u.Hostname())
	if !ok {
		return "", fmt.Errorf("%.200q is not a host name or an IP address in its usual form", u.Hostname())
	}
	if u.Port() == "" {
		return host, nil
	}
	switch port, err := strconv.ParseUint(u.Port(), 10, 16); {
	case err != nil || port == 0:
		return "", fmt.Errorf("%.20s is not a port", u.Port())
	case port == 80 && u.Scheme == "http", port == 443 && u.Scheme == "https":
		return host, nil
	default:
		return host + ":" + strconv.FormatUint(port, 10), nil
	}
}

func plainName(name string) (string, bool) {
	if ip, err := netip.ParseAddr(name); err == nil {
		if ip.Unmap().Is4() {
			return ip.Unmap().String(), true
		}
		return "[" + ip.String() + "]", ip.Zone() == ""
	}
	// As browsers do, this lets an underscore through.
	name, err := idna.New(idna.MapForLookup(), idna.BidiRule(), idna.StrictDomainName(false), idna.CheckHyphens(false)).ToASCII(name)
	name = strings.TrimSuffix(name, ".")
	last := name[strings.LastIndexByte(name, '.')+1:]
	// A resolver would take a name that ends in a number, such as 0x7f.1, for an address.
	return name, err == nil && last != "" && last[0] >= 'a' && !strings.Contains("."+name, "..") &&
		strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_.") == ""
}

// escapeQuery escapes what cannot go in a request's first line, which net/url leaves in a query.
func escapeQuery(query string) string {
	var out strings.Builder
	for _, b := range []byte(query) {
		if b <= ' ' || b > '~' {
			fmt.Fprintf(&out, "%%%02X", b)
		} else {
			out.WriteByte(b)
		}
	}
	return out.String()
}
