package web

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func converted(t testing.TB, source string) (Page, error) {
	page := Page{URL: &url.URL{Scheme: "https", Host: "example.com", Path: "/docs/a"}, Text: source}
	return page.fromHTML(t.Context())
}

var pages = map[string]string{
	"<title> A\n page </title><style>p{}</style><script>x()</script><h1>Hi</h1><!-- c --><p>One\n two": "Title: A page\n\n# Hi\n\nOne two",
	"<nav>Menu</nav><div><main>Content</main></div><footer>End</footer>":                               "Content\n\nMenu\n\nEnd",
	`<a href="b?x=1">B</a> <a href="#top">top</a> <a href="javascript:x()">run</a>`:                    "[B](https://example.com/docs/b?x=1) top run",
	`<base href="/v2/"><a href="b">B</a>`:                                                              "[B](https://example.com/v2/b)",
	`<img alt="Logo" src="/l.png"><img src="data:image/png;base64,AAAA"><svg><title>x</title></svg>`:   "![Logo](https://example.com/l.png)",
	"<p>a_b * List&lt;T&gt; &amp;&amp; <code>x &lt; y</code> &amp;lt;":                                 "a_b * List<T> && `x < y` &lt;",
	`<pre><code class="language-go">if a &lt; b {` + "\n\t<b>c</b>()\n}</code></pre>":                  "```go\nif a < b {\n\tc()\n}\n```",
	"<ul><li>a<ol><li>b</ol><li>c</ul>":                                                                "- a\n  \n  1. b\n- c",
	"<table><tr><th>A<th>B<tr><td colspan=999999999><p>1<p>2<td></table>After":                         "| A | B |\n| 1 2 | |\n\nAfter",
	"<table><tr><td>1<td><pre>a\n b</pre></table>":                                                     "1\n\n```\na\n b\n```",
	"a <!-- --> b<input>c":         "a bc",
	"<dl><dt>Term<dd>Meaning</dl>": "Term\n\nMeaning",
}

func TestHTMLBecomesMarkdown(t *testing.T) {
	for source, want := range pages {
		if page, err := converted(t, source); page.Text != want || page.Cut || err != nil {
			t.Errorf("%s: got %q, %v, want %q", source, page.Text, err, want)
		}
	}
}

func TestAPageCannotMultiplyItself(t *testing.T) {
	for name, source := range map[string]string{
		"quotes": strings.Repeat("<blockquote>", 400) + strings.Repeat("a<br>", 5000),
		"lists":  strings.Repeat("<ul><li>", 200) + strings.Repeat("a<br>", 5000),
		"links":  `<base href="/` + strings.Repeat("a", 100_000) + `/">` + strings.Repeat("<a href=b>c</a>", 5000),
	} {
		if page, err := converted(t, source); err != nil || len(page.Text) > 20*len(source) && !page.Cut || len(page.Text) > 3*maxBytes {
			t.Errorf("%s: %d bytes became %d, %v", name, len(source), len(page.Text), err)
		}
	}
}

func TestAPageThatIsSlowToConvertIsLeftOnTime(t *testing.T) {
	slow := strings.Repeat("a</x>", maxBytes/5) // the parser copies all the text so far at each stray tag
	if _, err := get(t.Context(), serve(t, content("text/html", slow)), deny, 200*time.Millisecond); !strings.Contains(fmt.Sprint(err), "too long") {
		t.Errorf("got %v", err)
	}
}

func FuzzHTML(f *testing.F) {
	for source := range pages {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		page := Page{URL: &url.URL{}, Text: source}
		if err := page.convert(t.Context()); err == nil && utf8.ValidString(source) && !utf8.ValidString(page.Text) {
			t.Errorf("got %q", page.Text)
		}
	})
}

// BenchmarkHTML converts an ordinary page of 200 KB, and pages of the largest size made to be slow.
func BenchmarkHTML(b *testing.B) {
	fill := func(part string) string { return strings.Repeat(part, maxBytes/len(part)) }
	for name, source := range map[string]string{
		"ordinary": strings.Repeat(`<h2>Title</h2><p>Some text with <a href="/b">a link</a> and <code>code</code>.</p><ul><li>An item</ul>`, 2000),
		"bold":     fill("<b>a</b>"), "code": fill("<code>a</code>"), "items": "<ol>" + fill("<li>a"), "rows": "<table>" + fill("<tr><td>a"),
		"comments": fill("a<!---->"), "lists": fill("<ul><li>a</ul>"), "breaks": fill("<br>"),
		"quotes": strings.Repeat("<blockquote>", 400) + "<pre>" + fill("a\n"),
		"inline": strings.Repeat("<i><s><b><h2><div>", 90) + fill("a "),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := converted(b, source); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
