package web

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"
)

// addresses maps what is asked for to what is fetched, or to nothing if it is refused.
var addresses = map[string]string{
	"\nHTTPS://Example.COM.:443/a b?q=è x#top": "https://example.com/a%20b?q=%C3%A8%20x",
	"example.com/?from=http://a":               "https://example.com/?from=http://a",
	"http://example.com:080":                   "http://example.com",
	"http://example.com:443":                   "http://example.com:443",
	"http://localhost:3000/":                   "http://localhost:3000/",
	"https://\u0430pple.com":                   "https://xn--pple-43d.com",
	"https://my_app.r3---sn.example.com":       "https://my_app.r3---sn.example.com",
	"http://[::ffff:7f00:1]:81":                "http://127.0.0.1:81",
	"http://[0:0::1]":                          "http://[::1]",

	"": "", "file:///etc/hosts": "", "ftp://example.com": "", "mailto:me@example.com": "", "javascript:alert(1)": "",
	"https://example.com@other.test": "", `https://example.com\@other.test`: "", "https://example.com\uFF0Fx.test": "",
	"http://2130706433": "", "http://0x7f.1": "", "http://127.1": "", "http://[fe80::1%25eth0]": "",
	"http://a..b": "", "http://:80": "", "http://a:0": "", "http://a:65536": "", "http://a/\r\nb": "",
	"http://a/" + strings.Repeat("b", maxURLBytes): "",
}

func TestParse(t *testing.T) {
	for address, want := range addresses {
		if u, err := Parse(address); err != nil && want != "" || err == nil && u.String() != want {
			t.Errorf("%.80q: got %v, %v, want %q", address, u, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for address := range addresses {
		f.Add(address)
	}
	f.Fuzz(func(t *testing.T, address string) {
		u, err := Parse(address)
		if err != nil {
			return
		}
		sent, err := url.Parse(u.String())
		if err != nil || sent.Host != u.Host || sent.User != nil || strings.Trim(u.Host, "abcdefghijklmnopqrstuvwxyz0123456789-_.:[]") != "" {
			t.Errorf("shown as %q, sent as %v, %v", u.Host, sent, err)
		}
	})
}

func TestGuardDecides(t *testing.T) {
	for _, tt := range []struct{ name, admits, refuses string }{
		{"example.com", "93.184.216.34 2606:2800::1 64:ff9b::5db8:d822",
			"127.0.0.1 ::1 ::ffff:127.0.0.1 0.0.0.0 0.1.2.3 :: 10.0.0.1 172.16.0.1 192.168.1.1 100.64.0.1 fd00::1 169.254.0.9 fe80::1%eth0 64:ff9b::a00:1 224.0.0.1"},
		{"localhost.example.com", "", "127.0.0.1"},
		{"localhost", "127.0.0.1 ::1", ""},
		{"app.localhost", "127.0.0.1", ""},
		{"wiki.internal", "10.0.0.1", "169.254.0.9"},
		{"192.168.1.1", "192.168.1.1", ""},
		{"::1", "::1", ""},
	} {
		for list, want := range map[string]bool{tt.admits: true, tt.refuses: false} {
			for ip := range strings.FieldsSeq(list) {
				if err := guard(tt.name).admit(netip.MustParseAddr(ip)); (err == nil) != want {
					t.Errorf("%s at %s: got %v", tt.name, ip, err)
				}
			}
		}
	}
}

func TestGuardStopsARequestBeforeItIsSent(t *testing.T) {
	reached := make(chan struct{}, 4)
	server := serve(t, func(http.ResponseWriter, *http.Request) { reached <- struct{}{} })
	for _, proxy := range []*url.URL{nil, server} {
		for name, want := range map[guard]bool{"docs.example.com": false, "localhost": true} {
			request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, server.String(), nil)
			before := len(reached)
			response, err := name.send(request, proxy)
			if err == nil {
				_ = response.Body.Close()
			}
			if (err == nil) != want || (len(reached) > before) != want {
				t.Errorf("%s through %v: got %v", name, proxy, err)
			}
		}
	}
}
