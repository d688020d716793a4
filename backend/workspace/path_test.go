package workspace

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestResolve(t *testing.T) {
	w := project(t, files{
		"src/deep/a.go": "", ".env": "", "../other/b": "", "../project2/c": "", ".git/config": "",
		"in": "-> src/deep", "out": "-> ../other", "dangling": "-> ../other/new", "chain": "-> dangling",
		"innocent": "-> .env", "src/.env.local": "-> deep/a.go", "hooks": "-> .git/hooks", "../back": "-> project",
		"nested/.git": "-> ../src",
	})
	beside := filepath.Dir(w.Root())
	t.Setenv("HOME", beside)
	for name, want := range map[string]Path{
		".":                    {Name: "."},
		"./src//deep/a.go":     {Name: "src/deep/a.go"},
		w.Root() + "/src":      {Name: "src"},
		"~/project/src":        {Name: "src"},
		"~draft":               {Name: "~draft"},
		"..dots":               {Name: "..dots"},
		"../back/src":          {Name: "src"},
		"in/new/file":          {Name: "src/deep/new/file"},
		"in/../x":              {Name: "src/x"},
		"~":                    {Name: beside, Outside: true},
		"../project2/c":        {Name: beside + "/project2/c", Outside: true},
		"out/new/file":         {Name: beside + "/other/new/file", Outside: true},
		"out/../x":             {Name: beside + "/x", Outside: true},
		"missing/../out/b":     {Name: beside + "/other/b", Outside: true},
		"chain":                {Name: beside + "/other/new", Outside: true},
		"innocent":             {Name: ".env", Secret: true},
		"src/.env.local":       {Name: "src/deep/a.go", Secret: true},
		".git":                 {Name: ".git", Git: true},
		"hooks/pre-commit":     {Name: ".git/hooks/pre-commit", Git: true},
		"lib/.GIT/config":      {Name: "lib/.GIT/config", Git: true},
		"nested/.git/config":   {Name: "src/config", Git: true},
		".github/a/.gitignore": {Name: ".github/a/.gitignore"},
	} {
		want.Abs = w.join(want.Name)
		if got := resolve(t, w, name); got != want {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestResolveRefuses(t *testing.T) {
	w := project(t, files{"a": "-> b", "b": "-> a"})
	for name, want := range map[string]string{"": "empty", "a/x": "loop", "a\x00b": "NUL", strings.Repeat("a/", 5000): "too long"} {
		_, err := w.Resolve(name)
		wantError(t, err, want)
	}
}

func TestResolveLookAlikes(t *testing.T) {
	const plain = "note/l'attività 2.md"
	for _, name := range []string{"note/l’attività 2.md", "note/l’attivita\u0300 2.md", "note/l'attività\u00a02.md", "note/l'attività\u202f2.md"} {
		if got := resolve(t, project(t, files{name: ""}), plain).Name; got != name {
			t.Errorf("alone: got %+q, want %+q", got, name)
		}
		if got := resolve(t, project(t, files{name: "", plain: ""}), plain).Name; got != plain {
			t.Errorf("beside the exact name: got %+q", got)
		}
	}
	_, err := project(t, files{"note/l’attività 2.md": "", "note/l'attività\u00a02.md": ""}).Resolve(plain)
	wantError(t, err, "several look like it")

	if p := resolve(t, project(t, files{"l’altro": "-> ../other"}), "l'altro/new"); !p.Outside {
		t.Errorf("a look-alike that is a link: got %+v", p)
	}
}

func TestIsSecret(t *testing.T) {
	for want, names := range map[bool]string{
		true: `.env a/.ENV .env.local .env.production.local .env-prod prod.env .envrc .env~ .env.bak #.env# .env.swp .env. .env::$DATA
			example.com.env deploy_key app-firebase-adminsdk-x1.json id_rsa id_ed25519_work id_rsa.bak tls/server.key example.com.key cert.pem a.p12 .netrc .npmrc .git-credentials
			/h/.aws/credentials /h/.ssh/github /h/.kube/config .docker/config.json .gnupg/a/b terraform.tfstate.backup`,
		false: `.env.example .env.sample .env.local.example .env.template example.env .env.dist env.go environment.ts .envoy go.env
			id_rsa.pub id_rsa_test.go keys.go credentials.go .ssh/config .ssh/known_hosts config .env/lib/site.py . /`,
	} {
		for name := range strings.FieldsSeq(names) {
			if IsSecret(name) != want {
				t.Errorf("IsSecret(%q) is not %v", name, want)
			}
		}
	}
}

func FuzzResolve(f *testing.F) {
	w := project(f, files{"a/b": "", "up": "-> ..", "self": "-> .", "l’a": "-> a"})
	for _, seed := range []string{"a/b", "up/project/self/l'a/../x", "a/b/c", "//"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		p, err := w.Resolve("./" + name)
		if err != nil {
			return
		}
		if inside := strings.HasPrefix(p.Abs+"/", w.Root()+"/"); inside == p.Outside {
			t.Errorf("%q: %+v", name, p)
		}
		if actual, err := filepath.EvalSymlinks(p.Abs); err == nil && actual != p.Abs {
			t.Errorf("%q: %s still holds a link, to %s", name, p.Abs, actual)
		}
	})
}
