package settings

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// item is a table's header or a key with its value, and where it is in the text.
type item struct {
	path       []string // from the root
	scope      int      // how much of path the enclosing table gives
	start, end int      // for a header, the extent of its keys
	value      int      // where the value starts
	header     bool
	inline     bool // it is within braces
	braces     bool // its value is an inline table
}

// outline is a document's items, in order.
type outline []item

// outlineOf maps valid TOML.
func outlineOf(text string) outline {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	var o outline
	var table []string
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			o = o.withPair(text, node, table, false)
			continue
		}
		header := keysOf(node, nil)
		header.header, table = true, header.path
		o = append(o, header)
	}
	return o
}

func (o outline) withPair(text string, node *unstable.Node, table []string, inline bool) outline {
	pair := keysOf(node, table)
	pair.value = len(text) - len(strings.TrimLeft(text[pair.end:], " \t="))
	pair.end = int(node.Raw.Offset + node.Raw.Length)
	pair.inline, pair.braces = inline, node.Value().Kind == unstable.InlineTable
	o = append(o, pair)
	for members := node.Value().Children(); pair.braces && members.Next(); {
		o = o.withPair(text, members.Node(), pair.path, true)
	}
	return o
}

func keysOf(node *unstable.Node, table []string) item {
	it := item{path: slices.Clone(table), scope: len(table)}
	for keys := node.Key(); keys.Next(); {
		key := keys.Node()
		if len(it.path) == it.scope {
			it.start = int(key.Raw.Offset)
		}
		it.path, it.end = append(it.path, string(key.Data)), int(key.Raw.Offset+key.Raw.Length)
	}
	return it
}

// find returns the first item at or under path; its path is nil if there is none.
func (o outline) find(path []string) item {
	for _, it := range o {
		if hasPrefix(it.path, path) {
			return it
		}
	}
	return item{}
}

// last returns the last item that matches.
func (o outline) last(matches func(item) bool) (item, bool) {
	for _, it := range slices.Backward(o) {
		if matches(it) {
			return it, true
		}
	}
	return item{}, false
}

func hasPrefix(path, prefix []string) bool {
	return len(path) >= len(prefix) && slices.Equal(path[:len(prefix)], prefix)
}

// dotted spells a path as a TOML key.
func dotted(path []string) string {
	keys := slices.Clone(path)
	for i, key := range keys {
		if !isBare(key) {
			keys[i] = quote(key)
		}
	}
	return strings.Join(keys, ".")
}

func isBare(key string) bool {
	return key != "" && strings.Trim(key, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}

// quote spells a TOML basic string, whose escapes are not Go's.
func quote(s string) string {
	quoted := []byte{'"'}
	for _, c := range []byte(s) {
		switch {
		case c == '"' || c == '\\':
			quoted = append(quoted, '\\', c)
		case c < ' ' || c == 0x7f:
			quoted = fmt.Appendf(quoted, `\u%04X`, c)
		default:
			quoted = append(quoted, c)
		}
	}
	return string(append(quoted, '"'))
}
