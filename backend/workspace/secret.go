package workspace

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// IsSecret reports whether a file's name or path marks it as holding keys or passwords.
func IsSecret(name string) bool {
	dir, base := path.Split(strings.ToLower(filepath.ToSlash(name)))
	base = original(systemName(base))
	switch {
	case isPublic(base):
		return false
	case isEnv(base), isKey(base), isCredentials(base):
		return true
	}
	switch folder := path.Base(dir); folder {
	case ".ssh":
		return !slices.Contains([]string{"config", "known_hosts", "authorized_keys"}, base)
	case ".docker", ".kube":
		return base == "config" || base == "config.json"
	default:
		return folder == "gh" && base == "hosts.yml" || strings.Contains("/"+dir, "/.gnupg/")
	}
}

// isPublic recognises public keys, and the models of settings files: .env.example or example.env.
func isPublic(base string) bool {
	switch strings.TrimSuffix(strings.TrimPrefix(base, "."), ".env") {
	case "example", "sample", "template":
		return true
	}
	switch base[strings.LastIndexAny(base, ".-_")+1:] {
	case "example", "sample", "template", "tmpl", "dist", "pub":
		return true
	}
	return false
}

func isEnv(base string) bool {
	rest, ok := strings.CutPrefix(base, ".env")
	return ok && (rest == "" || strings.HasPrefix(rest, "rc") || strings.ContainsAny(rest[:1], ".-_ ")) ||
		strings.HasSuffix(base, ".env") && base != "go.env"
}

func isKey(base string) bool {
	switch path.Ext(base) {
	case ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx":
		return true
	case "":
		return strings.HasSuffix(base, "_key") || slices.ContainsFunc([]string{"_rsa", "_dsa", "_ecdsa", "_ed25519"},
			func(kind string) bool { return strings.Contains(base, kind) })
	}
	return false
}

func isCredentials(base string) bool {
	switch base {
	case ".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", ".htpasswd", ".git-credentials", ".dev.vars", ".vault-token",
		"credentials", "credentials.json", ".credentials.json", "credentials.toml", "application_default_credentials.json",
		"secrets.json", "secrets.toml", "secrets.yaml", "secrets.yml":
		return true
	}
	if stem, ok := strings.CutSuffix(base, ".json"); ok && !strings.Contains(stem, "example") {
		return slices.ContainsFunc([]string{"service-account", "service_account", "serviceaccountkey", "firebase-adminsdk", "client_secret"},
			func(kind string) bool { return strings.Contains(stem, kind) })
	}
	return strings.HasSuffix(base, ".tfstate")
}

// original is the name that a backup or an editor's copy was made from.
func original(base string) string {
	base = strings.Trim(base, "#~")
	switch ext := path.Ext(base); ext {
	case ".bak", ".backup", ".old", ".orig", ".save", ".swp":
		return strings.TrimSuffix(base, ext)
	}
	return base
}

// systemName drops what Windows ignores in a name: a stream, and trailing dots and spaces.
func systemName(name string) string {
	name, _, _ = strings.Cut(name, "::")
	return strings.TrimRight(name, ". ")
}

func isGit(name string) bool { return strings.EqualFold(systemName(name), ".git") }
