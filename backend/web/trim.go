package web

import (
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// These bound the work of conversion, which grows with the product of a page's size and its nesting.
const (
	maxWeight  = 2 * maxBytes
	nodeWeight = 64
	maxNesting = 12
)

// trimmer takes out of a page what is not for reading, and what there is no room for.
type trimmer struct {
	base *url.URL
	room int
	cut  bool
}

// trim cleans n's children, which are within so many elements that copy their content as they convert it.
func (t *trimmer) trim(n *html.Node, nesting int) {
	for _, child := range slices.Collect(n.ChildNodes()) {
		switch {
		case t.room <= 0:
			t.cut = true
			n.RemoveChild(child)
		case child.Type == html.TextNode:
			t.room -= nodeWeight + len(child.Data)
		case child.Type != html.ElementNode || isUnread(child.Data):
			// Left with nothing between them, texts would be joined in quadratic time.
			t.room -= nodeWeight
			n.InsertBefore(&html.Node{Type: html.ElementNode, Data: "span"}, child)
			n.RemoveChild(child)
		default:
			t.room -= nodeWeight + t.resolveLinks(child)
			t.trim(child, nest(child, nesting))
		}
	}
}

func isUnread(tag string) bool {
	switch tag {
	case "head", "script", "style", "svg", "template", "select", "link", "meta", "iframe", "noscript", "input", "textarea":
		return true
	}
	return false
}

// nest gives the nesting inside n, and makes n a plain block if that would be too deep.
func nest(n *html.Node, nesting int) int {
	switch n.Data {
	case "blockquote", "ul", "ol", "tr":
		if nesting >= maxNesting {
			n.Data = "div"
		}
		return nesting + 1
	}
	return nesting
}

// resolveLinks makes n's addresses absolute, drops those that cannot be fetched or
// mailed to, such as inline data and places on the same page, and gives their size.
func (t *trimmer) resolveLinks(n *html.Node) (size int) {
	if n.Data != "a" && n.Data != "img" {
		return 0
	}
	for i, a := range n.Attr {
		if a.Key != "href" && a.Key != "src" {
			continue
		}
		n.Attr[i].Val = ""
		u, err := t.base.Parse(strings.TrimSpace(a.Val))
		if err == nil && !strings.HasPrefix(a.Val, "#") && slices.Contains([]string{"http", "https", "mailto"}, u.Scheme) {
			n.Attr[i].Val = u.String()
			size += len(n.Attr[i].Val)
		}
	}
	if size == 0 && n.Data == "a" {
		n.Data = "span"
	}
	return size
}
