package roster

import (
	"encoding/json"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"kosmo/backend/model"
	"kosmo/backend/provider"
	"kosmo/backend/settings"
)

func TestFirstStartWithNothing(t *testing.T) {
	g := newRig(t)
	r := g.start()
	if !r.Overview().Searching {
		t.Error("it claims to have searched")
	}
	r.Refresh(t.Context())
	o := r.Overview()
	shown, err := json.Marshal(o)
	g.must(err)
	if o.Searching || o.Default != "" || len(o.Providers) != 8 || strings.Contains(string(shown), "null") ||
		slices.ContainsFunc(o.Providers, func(p Provider) bool { return p.State != Absent }) {
		t.Errorf("got %s", shown)
	}
	_, err = r.Resolve(t.Context(), "")
	g.fails(err, NoModel, g.dirs.ConfigFile())
	if len(g.at["openai"].seen()) > 0 || g.ring.calls > 0 || g.config() != "" {
		t.Error("it reached a service or the keyring, or wrote a config, with no key")
	}
}

func TestFirstStartFindsKeysAndServers(t *testing.T) {
	g := newRig(t)
	g.env.Store("OPENAI_API_KEY", "sk-from-the-shell\r\n")
	g.env.Store("DEEPSEEK_API_KEY", "sk-revoked-key")
	g.at["openai"].serve("sk-from-the-shell", "gpt-0-unheard-of", "gpt-4.1", "gpt-5.5")
	g.at["deepseek"].serve("other", "deepseek-flash")
	g.at["llamacpp"].serve("", "tiny") // on the second of its ports
	if got := g.resolve(g.start(), "").ID; got != "openai/gpt-5.5" {
		t.Errorf("without a search, the default is %s", got)
	}
	r := g.start()
	r.Refresh(t.Context())
	o := r.Overview()
	if p := o.provider("openai"); o.Default != "openai/gpt-5.5" || o.Chosen || p.State != Connected || p.Key != KeyInEnv || p.Removable {
		t.Errorf("default %s, provider %+v", o.Default, p)
	}
	if p := o.provider("llamacpp"); p.State != Connected || p.BaseURL != g.at["llamacpp"].url || !p.Local {
		t.Errorf("got %+v", p)
	}
	g.fails(o.provider("deepseek").Problem, provider.BadKey, "")
	g.nowhere(r, "sk-")

	g.at["openai"].seen()
	r = g.start()
	if o := r.Overview(); o.Default != "openai/gpt-5.5" || len(o.provider("openai").Models) != 3 {
		t.Errorf("the next start has %+v", o)
	}
	if m := g.resolve(r, ""); m.Price == nil || len(g.at["openai"].seen()) > 0 {
		t.Errorf("the cached listing was not used: %+v", m)
	}
}

func TestIsolatedReachesOnlyWhatIsNamed(t *testing.T) {
	g := newRig(t)
	g.dirs.Isolated = true
	g.configure("[providers.ollama.models.a]\nlevel = 'low'\n")
	r := g.start()
	r.Refresh(t.Context())
	_, err := r.Resolve(t.Context(), "")
	g.fails(err, NoModel, "")
	r.Close()
	g.at["catalog"] = g.catalog
	for id, s := range g.at {
		if len(s.seen()) > 0 {
			t.Errorf("%s was reached", id)
		}
	}
}

func TestSlowProviderHoldsUpNothing(t *testing.T) {
	g := newRig(t)
	g.env.Store("OPENAI_API_KEY", "k")
	g.at["openai"].handle(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	g.at["lmstudio"].serve("", "m")
	r := g.start()
	done := make(chan struct{})
	go func() {
		r.Refresh(t.Context())
		close(done)
	}()
	g.await(r, func(o Overview) bool {
		return o.Default == "lmstudio/m" && o.Searching && o.provider("openai").State == Checking
	})
	r.Close()
	<-done
}

func TestEditsByHandAreNoticed(t *testing.T) {
	g := newRig(t)
	r := g.start()
	r.Refresh(t.Context())
	g.configure(serverTable("mine", newServer(t, "m")) + "key_env = 'MINE'\n")
	g.env.Store("MINE", "k")
	g.await(r, func(o Overview) bool { return o.Default == "mine/m" && !o.Searching })

	broken := g.config() + "oops = 1\n"
	g.configure(broken)
	g.fails(r.Overview().Problem, settings.UnknownSetting, "oops")
	_, err := r.Resolve(t.Context(), "mine/m")
	g.fails(err, settings.UnknownSetting, " 4:")
	g.fails(r.SetLanguage("it"), settings.UnknownSetting, "")
	if names := r.KeyVariables(); g.config() != broken || !slices.Contains(names, "MINE") || !slices.Contains(names, "GOOGLE_API_KEY") {
		t.Errorf("config %q, variables %v", g.config(), names)
	}
}

func TestCatalogRenewal(t *testing.T) {
	g := newRig(t)
	g.env.Store("OPENAI_API_KEY", "k")
	g.at["openai"].serve("k", "gpt-5.5", "gpt-4.1", "voice")
	publish := func(body string) {
		g.catalog.handle(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.RawQuery != "" || r.Header.Get("Key") != "" || r.Header.Get("Cookie") != "" {
				t.Errorf("the catalog was told %v", r)
			}
			_, _ = w.Write([]byte(body))
		})
	}
	run := func() (models []model.Model, downloads int) {
		r := g.start()
		r.Refresh(t.Context())
		r.work.Wait()
		return g.start().Overview().provider("openai").Models, len(g.catalog.seen())
	}
	publish(`{"odd": {"api": 7}, "openai": {"models": {
		"gpt-5.5": {"limit": {"context": 5000}, "cost": {"input": 1, "output": 2}},
		"gpt-4.1": {"tool_call": {"a": "new shape"}},
		"voice": {"modalities": {"output": ["audio"]}}}}}`)
	expect := func(downloads int) {
		t.Helper()
		models, got := run()
		if got != downloads || len(models) != 2 || models[0].Context != 5000 || len(models[0].Levels) != 6 ||
			*models[0].Price != (model.Price{Input: 1, Output: 2, Cached: 1, CacheWrite: 1}) || models[1].Price.Output != 8 {
			t.Errorf("%d downloads, models %+v", got, models)
		}
	}
	expect(1)
	expect(0)
	old := time.Now().Add(-25 * time.Hour)
	g.must(os.Chtimes(cacheFile(g.dirs.Data, "catalog", "openai"), old, old))
	for _, junk := range []string{"<html>Sign in to this network", `{"error": "busy"}`, "{}"} {
		publish(junk)
		expect(1)
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		New(Options{}).Close()
	}
}

func TestOwnServerOnAUsualPortIsListedOnce(t *testing.T) {
	g := newRig(t)
	g.at[llamaCppID].serve("", "m")
	g.configure(serverTable("mine", g.at[llamaCppID]))
	r := g.start()
	r.Refresh(t.Context())
	if o := r.Overview(); o.Default != "mine/m" || len(o.provider(llamaCppID).Models) > 0 {
		t.Errorf("got %+v", o)
	}
}

func TestProxysKeyIsNotTriedAtTheVendor(t *testing.T) {
	g := newRig(t)
	g.env.Store("OPENAI_API_KEY", "the-proxys-key")
	config := serverTable("proxy", newServer(t, "m")) + "key_env = 'OPENAI_API_KEY'\n"
	g.configure(config + "oops")
	r := g.start()
	if r.Refresh(t.Context()); r.Overview().Searching {
		t.Error("it is still searching")
	}
	g.configure(config)
	g.await(r, func(o Overview) bool { return o.Default == "proxy/m" && !o.Searching })
	if r.Refresh(t.Context()); len(g.at["openai"].seen()) > 0 {
		t.Error("the vendor got the key")
	}
}
