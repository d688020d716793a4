package roster

import (
	"net/http"
	"os"
	"slices"
	"testing"

	"kosmo/backend/model"
	"kosmo/backend/problem"
	"kosmo/backend/provider"
	"kosmo/backend/settings"
)

const fullModel = "[providers.test.models.m]\ncontext = 4096\ntools = true\n"

func TestConfiguredModelNeedsNoRequest(t *testing.T) {
	g, s := newRig(t), newServer(t, "other")
	g.configure(serverTable("test", s) + fullModel)
	for _, id := range []string{"test/m", ""} {
		if m := g.resolve(g.start(), id); m.ID != "test/m" || m.Context != 4096 || m.Price != nil {
			t.Errorf("got %+v", m)
		}
	}
	if len(s.seen()) > 0 || g.ring.calls > 0 {
		t.Error("it asked the server or the keyring")
	}
}

func TestServerWithNoListing(t *testing.T) {
	g, s := newRig(t), newServer(t)
	s.handle(http.NotFound)
	g.configure("model = 'test/org/m'\n" + serverTable("test", s))
	r := g.start()
	if m := g.resolve(r, ""); m.Name != "org/m" || !m.Tools || m.Context != selfHostedWindow || m.Price != nil || m.Level != model.Auto {
		t.Errorf("got %+v", m)
	}
	r.Refresh(t.Context())
	if p := r.Overview().provider("test"); p.State != Connected || len(p.Models) != 1 {
		t.Errorf("got %+v", p)
	}
}

func TestLocalServerIsAskedInEachRun(t *testing.T) {
	g := newRig(t)
	for _, name := range []string{"first", "second"} {
		g.at["lmstudio"].serve("", name)
		r := g.start()
		if m := g.resolve(r, ""); m.Name != name {
			t.Errorf("got %s, want %s", m.Name, name)
		}
		r.Close()
	}
	g.must(os.WriteFile(g.start().listingFile(g.start().configure("lmstudio", settings.Provider{})), []byte("{"), 0o600))
	if m := g.resolve(g.start(), ""); m.Name != "second" {
		t.Errorf("with a damaged cache, got %s", m.Name)
	}
}

func TestResolveSaysWhatIsWrong(t *testing.T) {
	g := newRig(t)
	g.env.Store("OPENAI_API_KEY", "wrong")
	g.at["openai"].serve("right", "m")
	g.configure(serverTable("test", newServer(t)) + "key_env = 'TEST_KEY'\n" + fullModel)
	for _, c := range []struct {
		id      string
		code    problem.Code
		mention string
	}{
		{"gpt", BadModelID, "gpt"},
		{"nope/m", UnknownProvider, "test, anthropic"},
		{"anthropic/m", MissingKey, "ANTHROPIC_API_KEY"},
		{"test/m", MissingKey, "TEST_KEY"},
		{"", MissingKey, "TEST_KEY"},
	} {
		_, err := g.start().Resolve(t.Context(), c.id)
		g.fails(err, c.code, c.mention)
	}
	g.configure("")
	_, err := g.start().Resolve(t.Context(), "")
	g.fails(err, provider.BadKey, "")
}

func TestLevelsAreSavedForEachModel(t *testing.T) {
	g := newRig(t)
	g.env.Store("OPENAI_API_KEY", "k")
	g.at["openai"].serve("k", "gpt-5.5", "gpt-6.1-sol")
	r := g.start()
	g.must(r.SetLevel("openai/gpt-5.5", model.High))
	g.must(r.SetLevel("openai/gpt-6.1-sol", model.Low))
	g.must(r.SetDefault("openai/gpt-5.5"))
	g.must(r.SetLanguage("it"))
	g.fails(r.SetLevel("openai/gpt-6.1-sol", model.Off), model.LevelNotOffered, "auto, low, medium")
	g.fails(r.SetDefault("nope/m"), UnknownProvider, "nope")
	g.fails(r.SetLanguage("fr"), UnknownLanguage, "fr")

	r = g.start()
	r.Refresh(t.Context())
	o := r.Overview()
	shown := o.provider("openai").Models
	if got := []model.Level{g.resolve(r, "").Level, g.resolve(r, "openai/gpt-6.1-sol").Level, shown[0].Level, shown[1].Level}; !slices.Equal(
		got, []model.Level{model.High, model.Low, model.High, model.Low}) || !o.Chosen || o.Language != "it" {
		t.Errorf("levels %v in %+v", got, o)
	}
}

func BenchmarkFirstResolve(b *testing.B) {
	g := newRig(b)
	g.configure("model = 'test/m'\n" + serverTable("test", newServer(b)) + fullModel)
	for b.Loop() {
		g.resolve(newRoster(Options{Dirs: g.dirs}, g.world), "")
	}
}
