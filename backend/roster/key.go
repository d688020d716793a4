package roster

import (
	"context"
	"strings"
	"unicode"

	"kosmo/backend/problem"
	"kosmo/backend/settings"
)

// BadKey means that what was pasted cannot be a key.
const BadKey problem.Code = "roster.badKey"

// key is a provider's secret and where it came from.
type key struct {
	secret   string
	source   KeySource
	variable string // the one that holds it, if any does
}

func givenKey(k settings.Key) key {
	if k.InKeyring {
		return key{secret: k.Secret, source: KeyInKeyring}
	}
	return key{secret: k.Secret, source: KeyForThisRun}
}

// keyOf prefers a key that the user gave to Kosmo, which must replace a stale one in the environment.
func (r *Roster) keyOf(ctx context.Context, s source) (key, error) {
	given, keyringErr := r.keys.Get(ctx, s.id, s.address())
	if given.Secret != "" {
		return givenKey(given), nil
	}
	for _, name := range s.variables {
		if secret := strings.TrimSpace(r.options.Getenv(ctx, name)); secret != "" {
			return key{secret, KeyInEnv, name}, nil
		}
	}
	none := key{source: NoKey}
	switch {
	case ctx.Err() != nil:
		return none, ctx.Err()
	case !s.needsKey():
		return none, nil
	case keyringErr != nil:
		return none, KeyringSilent.With("provider", s.label, "variable", s.variables[0])
	}
	return none, MissingKey.With("provider", s.label, "variable", s.variables[0])
}

// cleanKey drops what is often copied with a key: space, invisible marks,
// quotes, "Bearer" or "export NAME=".
func cleanKey(pasted string) (string, error) {
	trim := func(s string) string {
		return strings.TrimFunc(s, func(r rune) bool {
			return unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Quotation_Mark) || r == '`'
		})
	}
	secret := strings.TrimPrefix(trim(pasted), "export ")
	if name, value, ok := strings.Cut(secret, "="); ok && strings.HasSuffix(name, "_KEY") {
		secret = value
	}
	secret = trim(strings.TrimPrefix(secret, "Bearer "))
	if strings.ContainsFunc(secret, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", BadKey
	}
	return secret, nil
}

// variableFor is named after the address, so that one server's key is never sent to another.
func variableFor(address settings.Address) string {
	return "KOSMO_" + strings.ToUpper(strings.Join(words(address.Host()), "_")) + "_KEY"
}

// words returns the runs of ASCII letters and digits.
func words(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}
