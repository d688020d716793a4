package text

import "strings"

// Plain makes decoded text fit for a prompt: valid UTF-8 with \n endings.
func Plain(decoded string) string {
	return strings.ToValidUTF8(strings.ReplaceAll(decoded, "\r\n", "\n"), "\uFFFD")
}
