package ignore

import "strings"

// verdict says how a match failed too, so that earlier stars do not retry in
// vain, which would take exponential time.
type verdict int

const (
	matched       verdict = iota
	differs               // an earlier star may take more and retry
	differsInPart         // only an earlier ** may
	hopeless              // the path ran out
)

// match compares a glob with a path, byte by byte as git does. Unlike a shell's
// globs, these have no braces. atPart says that glob begins a part of the path.
func match(glob, path string, atPart bool) verdict {
	for glob != "" {
		if glob[0] == '*' {
			return matchStars(glob, path, atPart)
		}
		if path == "" {
			return hopeless
		}
		size, ok := matchByte(glob, path[0])
		if !ok {
			return differs
		}
		glob, path, atPart = glob[size:], path[1:], path[0] == '/'
	}
	if path != "" {
		return differs
	}
	return matched
}

func matchStars(glob, path string, atPart bool) verdict {
	rest := strings.TrimLeft(glob, "*")
	if atPart && len(glob)-len(rest) > 1 && (rest == "" || rest[0] == '/') {
		return matchFolders(rest, path)
	}
	for i := 0; i <= len(path); i++ {
		if v := match(rest, path[i:], false); v != differs {
			return v
		}
		if i < len(path) && path[i] == '/' {
			return differsInPart
		}
	}
	return hopeless
}

// matchFolders matches ** and then rest, which is empty or starts with a slash.
func matchFolders(rest, path string) verdict {
	if rest == "" {
		return matched
	}
	for more := true; more; _, path, more = strings.Cut(path, "/") {
		if v := match(rest[1:], path, true); v == matched || v == hopeless {
			return v
		}
	}
	return hopeless
}

// matchByte compares b with the first element of glob, and gives that element's size.
func matchByte(glob string, b byte) (size int, ok bool) {
	switch glob[0] {
	case '?':
		return 1, b != '/'
	case '[':
		size, ok = matchSet(glob, b)
		return size, ok && b != '/'
	}
	want, size := literal(glob)
	return size, glob != `\` && b == want
}

func literal(glob string) (b byte, size int) {
	if glob[0] == '\\' && len(glob) > 1 {
		return glob[1], 2
	}
	return glob[0], 1
}

// matchSet matches a set such as [!a-z[:digit:]]. One left open matches nothing.
func matchSet(glob string, b byte) (size int, ok bool) {
	rest := glob[1:]
	negated := strings.HasPrefix(rest, "!") || strings.HasPrefix(rest, "^")
	if negated {
		rest = rest[1:]
	}
	for first := true; rest != ""; first = false {
		if rest[0] == ']' && !first {
			return len(glob) - len(rest) + 1, ok != negated
		}
		if name, after, closed := strings.Cut(rest, ":]"); closed && strings.HasPrefix(name, "[:") {
			ok, rest = ok || inClass(name[2:], b), after
			continue
		}
		low, size := literal(rest)
		high := low
		if rest = rest[size:]; len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
			high, size = literal(rest[1:])
			rest = rest[1+size:]
		}
		ok = ok || b == low || low <= b && b <= high
	}
	return 0, false
}

// classes holds each named class as the two ends of each of its ranges.
var classes = [...][2]string{
	{"alnum", "09AZaz"}, {"alpha", "AZaz"}, {"blank", "  \t\t"}, {"cntrl", "\x00\x1f\x7f\x7f"},
	{"digit", "09"}, {"graph", "!~"}, {"lower", "az"}, {"print", " ~"},
	{"punct", "!/:@[`{~"}, {"space", "  \t\r"}, {"upper", "AZ"}, {"xdigit", "09AFaf"},
}

func inClass(name string, b byte) bool {
	for _, class := range classes {
		for ends := class[1]; class[0] == name && ends != ""; ends = ends[2:] {
			if ends[0] <= b && b <= ends[1] {
				return true
			}
		}
	}
	return false
}
