package roster

import (
	"slices"
	"strings"
	"testing"

	"kosmo/backend/problem"
	"kosmo/backend/provider"
	"kosmo/backend/settings"
)

func (g *rig) connect(r *Roster, c Connection) Provider {
	g.Helper()
	p, err := r.Connect(g.Context(), c)
	g.must(err)
	return p
}

func TestConnectSavesOnlyWhatWorks(t *testing.T) {
	g := newRig(t)
	g.env.Store("OPENAI_API_KEY", "sk-stale-one")
	g.at["openai"].serve("sk-the-right-one", "gpt-5.5")
	r := g.start()
	_, err := r.Connect(t.Context(), Connection{ID: "openai", Key: "sk-a-wrong-one"})
	if g.fails(err, provider.BadKey, ""); strings.Contains(err.Error(), "sk-a") || g.ring.calls > 0 {
		t.Errorf("a wrong key was shown or saved: %v", err)
	}
	p := g.connect(r, Connection{ID: "openai", Key: " sk-the-right-one\n"})
	if p.State != Connected || p.Key != KeyInKeyring || !p.Removable || len(p.Models) != 1 || g.config() != "" {
		t.Errorf("got %+v, config %q", p, g.config())
	}
	g.nowhere(r, "sk-the")

	r = g.start()
	g.must(r.Test(t.Context(), "openai"))
	g.must(r.Disconnect("openai"))
	if g.fails(r.Test(t.Context(), "openai"), provider.BadKey, ""); len(g.ring.secrets) > 0 {
		t.Error("the key is still in the keyring")
	}
}

func TestWithoutAKeyringTheVariableWorks(t *testing.T) {
	g, s := newRig(t), newServer(t)
	g.ring.secrets = nil
	s.serve("the-secret", "m")
	r := g.start()
	p := g.connect(r, Connection{BaseURL: s.url + "/v1/", Key: "the-secret"})
	if g.must(r.Test(t.Context(), p.ID)); p.Key != KeyForThisRun || !slices.Contains(r.KeyVariables(), p.KeyEnv) {
		t.Errorf("got %+v", p)
	}
	g.nowhere(r, "the-secret")

	r = g.start()
	g.fails(r.Test(t.Context(), p.ID), MissingKey, p.KeyEnv)
	g.env.Store(p.KeyEnv, "the-secret")
	g.must(r.Test(t.Context(), p.ID))
}

func TestKeyringThatStopsAnswering(t *testing.T) {
	g := newRig(t)
	g.at["openai"].serve("k", "m")
	g.connect(g.start(), Connection{ID: "openai", Key: "k"})
	g.ring.secrets = nil
	r := g.start()
	g.fails(r.Test(t.Context(), "openai"), KeyringSilent, "OPENAI_API_KEY")
	g.env.Store("OPENAI_API_KEY", "k")
	g.must(r.Test(t.Context(), "openai"))
	g.fails(r.Disconnect("openai"), KeyLeft, "OpenAI")
}

func TestKeyNeverFollowsAChangedAddress(t *testing.T) {
	for _, id := range []string{"mine", "openai"} {
		for _, byHand := range []bool{false, true} {
			g, moved := newRig(t), newServer(t, "m")
			g.at["openai"].serve("secret", "m")
			r := g.start()
			p := g.connect(r, Connection{ID: id, BaseURL: g.at["openai"].url, Key: "secret"})
			if byHand {
				g.configure(serverTable(id, moved))
			}
			if g.env.Store(p.KeyEnv, "secret"); !byHand {
				g.connect(r, Connection{ID: id, BaseURL: moved.url})
			}
			r.Refresh(t.Context())
			g.must(g.start().Test(t.Context(), id))
			if seen := moved.seen(); slices.Contains(seen, "secret") {
				t.Errorf("%s, by hand %v: the new address got %q", id, byHand, seen)
			}
		}
	}
}

func TestAddAndRemoveLeaveTheUsersConfig(t *testing.T) {
	const mine = "# mine\nlanguage = 'it'\n\n[mcp.a]\nurl = 'x' # kept\n"
	g, s := newRig(t), newServer(t, "m")
	g.configure(mine)
	r := g.start()
	p := g.connect(r, Connection{BaseURL: strings.TrimPrefix(s.url, "http://")})
	if again := g.connect(r, Connection{BaseURL: s.url + "/v1/chat/completions"}); again.ID != p.ID || p.NeedsKey {
		t.Errorf("one server became %+v and %+v", p, again)
	}
	g.must(r.SetDefault(p.ID + "/m"))
	g.must(r.SetLevel(p.ID+"/m", "auto"))
	g.must(r.Disconnect(p.ID))
	if o := r.Overview(); g.config() != mine || o.Default != "" || o.provider(p.ID).ID != "" {
		t.Errorf("config %q, overview %+v", g.config(), o)
	}
}

func TestOllamaAddressGetsItsNativeAPI(t *testing.T) {
	g := newRig(t)
	g.dirs.Isolated = true
	g.at[ollamaID].serve("", "m")
	p := g.connect(g.start(), Connection{BaseURL: g.at[ollamaID].url + "/v1"})
	if m := g.resolve(g.start(), ""); p.ID != ollamaID || m.ID != "ollama/m" || m.Context != 32768 || m.Price == nil || m.Price.Output != 0 {
		t.Errorf("got %+v and %+v", p, m)
	}
}

func TestConnectRefusesBadInput(t *testing.T) {
	g, s := newRig(t), newServer(t, "m")
	r := g.start()
	for code, c := range map[problem.Code]Connection{
		AddressNeeded:         {Key: "k"},
		MissingKey:            {ID: "openai", Key: " "},
		BadKey:                {ID: "openai", Key: "sk-abc…xyz"},
		BadConnection:         {ID: "a/b", BaseURL: s.url},
		settings.BadAddress:   {BaseURL: "not an address"},
		settings.KeyInAddress: {BaseURL: s.url + "?key=k"},
	} {
		_, err := r.Connect(t.Context(), c)
		g.fails(err, code, "")
	}
	if g.config() != "" || len(s.seen()) > 0 {
		t.Errorf("it saved %q or made a request", g.config())
	}
}

func TestPastedKeys(t *testing.T) {
	for _, pasted := range []string{"k-1==", " k-1==\r\n", "\u200bk-1==\u00a0", `"k-1=="`, "“k-1==”", "Bearer k-1==", "export OPENAI_API_KEY='k-1=='"} {
		if got, err := cleanKey(pasted); got != "k-1==" || err != nil {
			t.Errorf("%q: got %q, %v", pasted, got, err)
		}
	}
}
