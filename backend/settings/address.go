package settings

import (
	"net/netip"
	"net/url"
	"strings"

	"kosmo/backend/problem"
)

// What can be wrong with a server's address. Neither repeats it, since it may hold a key.
const (
	BadAddress   problem.Code = "settings.badAddress"
	KeyInAddress problem.Code = "settings.keyInAddress"
)

// Address is a server's URL, with a scheme and without credentials.
type Address string

// ParseAddress checks an address as typed. With no scheme, it is http for a
// nearby server and https for any other.
func ParseAddress(typed string) (Address, error) {
	address := Address(strings.TrimSpace(typed))
	if !strings.Contains(typed, "://") {
		if plain := "http://" + address; plain.Nearby() && plain.url().Port() != "443" {
			address = plain
		} else {
			address = "https://" + address
		}
	}
	u := address.url()
	if u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || looksLikeKey(typed) {
		return "", BadAddress
	}
	if u.User != nil {
		return "", KeyInAddress
	}
	for name := range u.Query() {
		if namesKey(name) {
			return "", KeyInAddress
		}
	}
	return Address(strings.TrimRight(string(address), "/")), nil
}

func (a Address) url() *url.URL {
	u, err := url.Parse(string(a))
	if err != nil {
		return &url.URL{}
	}
	u.Host = strings.ToLower(u.Host)
	return u
}

// Host is the server's name, with its port if the address gives one.
func (a Address) Host() string { return a.url().Host }

// Loopback reports whether the server is on this computer.
func (a Address) Loopback() bool {
	host := a.url().Hostname()
	ip, _ := netip.ParseAddr(host)
	return host == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}

// Nearby reports whether the server is on this computer or a private network.
func (a Address) Nearby() bool {
	host := a.url().Hostname()
	if ip, err := netip.ParseAddr(host); err == nil {
		return a.Loopback() || ip.IsPrivate()
	}
	return !strings.Contains(host, ".") || strings.HasSuffix(host, ".local")
}

// Service is the same for all spellings of one service's address: with or
// without /v1, and with localhost or 127.0.0.1.
func (a Address) Service() string {
	u := a.url()
	host, path := u.Host, strings.TrimRight(u.Path, "/")
	if u.Hostname() == "localhost" {
		host = "127.0.0.1" + strings.TrimPrefix(host, "localhost")
	}
	return u.Scheme + "://" + host + strings.TrimSuffix(strings.TrimSuffix(path, "/chat/completions"), "/v1")
}
