package web

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"
)

// guard is a host's name as the user saw it. It keeps a name that looks public
// from leading to this computer or its network.
type guard string

// admit says whether the name may stand for ip.
func (g guard) admit(ip netip.Addr) error {
	ip = destination(ip)
	if _, err := netip.ParseAddr(string(g)); err == nil || isPublic(ip) {
		return nil
	}
	if g.looksLocal() && !ip.IsLinkLocalUnicast() { // where clouds serve their machines' credentials
		return nil
	}
	return fmt.Errorf("%s leads to %s, on this computer or its network, which its name does not show; "+
		"if the user wants that, fetch it by its IP address", g, ip)
}

// looksLocal reports whether the name is of a kind that public DNS does not have.
func (g guard) looksLocal() bool {
	return !strings.Contains(string(g), ".") || slices.ContainsFunc(
		[]string{".localhost", ".local", ".internal", ".test", ".home.arpa"},
		func(suffix string) bool { return strings.HasSuffix(string(g), suffix) })
}

// destination unwraps an IPv4 address that is carried in an IPv6 one.
func destination(ip netip.Addr) netip.Addr {
	if netip.MustParsePrefix("64:ff9b::/96").Contains(ip) {
		return netip.AddrFrom4([4]byte(ip.AsSlice()[12:]))
	}
	return ip.Unmap()
}

func isPublic(ip netip.Addr) bool {
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && !slices.ContainsFunc(
		[]string{"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "64:ff9b:1::/48", "fec0::/10"},
		func(prefix string) bool { return netip.MustParsePrefix(prefix).Contains(ip) })
}

// send makes one request, and follows no redirect. Without a proxy it checks the
// very address that is dialled, so that a second answer from DNS changes nothing.
func (g guard) send(request *http.Request, proxy *url.URL) (*http.Response, error) {
	var dialer net.Dialer
	if proxy == nil {
		dialer.Control = g.control
	} else if err := g.lookUp(request.Context(), request.URL.Hostname()); err != nil {
		return nil, err
	}
	transport := &http.Transport{
		Proxy:                  http.ProxyURL(proxy),
		DialContext:            dialer.DialContext,
		ForceAttemptHTTP2:      true,
		DisableKeepAlives:      true,
		MaxResponseHeaderBytes: 256 << 10,
	}
	return transport.RoundTrip(request)
}

func (g guard) control(_, address string, _ syscall.RawConn) error {
	to, err := netip.ParseAddrPort(address)
	if err != nil {
		return err
	}
	return g.admit(to.Addr())
}

// lookUp checks a name that a proxy will dial. Behind some proxies no public name resolves, so that is no fault.
func (g guard) lookUp(ctx context.Context, name string) error {
	ips, _ := net.DefaultResolver.LookupNetIP(ctx, "ip", name)
	for _, ip := range ips {
		if err := g.admit(ip); err != nil {
			return err
		}
	}
	return nil
}
