//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"kosmo/backend/model"
	"kosmo/backend/scripted"
)

func TestFirstStartWithNothingTakesAServer(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Hello from the server.")))
	d.remove("kosmo")
	w := d.open(d.project)
	w.shows("Kosmo needs a model", "A chat subscription is not an API key")
	w.find("radio", "Server").click()

	address := w.find("textbox", "Server address")
	address.click()
	w.keys(d.model.URL + "/wrong" + enter)
	w.find("alert", "").shows(d.model.URL + "/wrong")
	if config := d.read("kosmo/config.toml"); strings.Contains(config, "wrong") {
		t.Errorf("an address that failed its test was saved:\n%s", config)
	}

	address.click()
	w.chord("a")
	w.keys(d.model.URL)
	w.find("button", "Connect").click()
	w.find("button", "Use this model").click()
	w.say("Hello")
	w.transcript().shows("Hello from the server.")
	contains(t, "config.toml", d.read("kosmo/config.toml"), d.model.URL)
}

func TestFirstStartShowsTheModelThatItFound(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Ready.")))
	_, withoutDefault, _ := strings.Cut(d.model.Config(model.OpenAIChat), "\n")
	d.configure(withoutDefault)
	w := d.open(d.project)
	w.shows("What Kosmo found", "Connected", "The model it will use", "Tools", "Price unknown")
	if asked := len(d.model.Requests()); asked != 0 {
		t.Errorf("the model had %d requests before it was chosen", asked)
	}

	w.find("button", "Use this model").click()
	w.say("Hello")
	w.transcript().shows("Ready.")
	w.quit()

	d.open().transcript().shows("Ready.") // and not the welcome again
}

func TestALevelFromSettingsReachesTheChatBarAndTheWire(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Quickly."), says("After some thought.")))
	d.configure(d.model.Config(model.OpenAIChat) + `reasoning = ["off", "low", "high"]` + "\n")
	w := d.open(d.project)
	w.find("button", "Reasoning: Auto").exists()
	w.say("First")
	w.transcript().shows("Quickly.")

	w.find("button", "Settings").click()
	w.find("radiogroup", "Reasoning of m").find("radio", "High").click()
	w.sidebar().find("button", "First").click()
	w.find("button", "Reasoning: High").exists()
	w.say("Second")
	w.transcript().shows("After some thought.")

	if first, second := d.request(1).Level, d.request(2).Level; first != model.Auto || second != model.High {
		t.Errorf("the levels on the wire were %s and %s, want auto and high", first, second)
	}
}
