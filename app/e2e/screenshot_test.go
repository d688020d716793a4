//go:build e2e

package e2e

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"kosmo/backend/scripted"
)

var screenshot = flag.String("screenshot", "", "where TestScreenshot saves its picture")

// TestScreenshot plays the scene in the README. Only `make screenshot` saves it.
func TestScreenshot(t *testing.T) {
	d := newDesk(t, scripted.Replies(
		says("Yes."), says("Yes."), says("Yes."), says("Yes."),
		scripted.Reply{Reasoning: "Find the test first.", Calls: []scripted.Call{
			scripted.Tool("grep", "pattern", "TestTax"), scripted.Tool("read", "path", "tax.go"),
		}},
		stalls("The test expects 220 and gets 219. I'll change the expected value to"),
		calls("Integer division rounds down, so I'll add half a cent in `Tax` and run the tests.",
			fixTax(), scripted.Tool("shell", "command", "go test ./...")),
	))
	d.configure(fmt.Sprintf(`model = "local/coder"
[providers.local]
base_url = %q
[providers.local.models.coder]
context = 32768
tools = true
reasoning = ["off", "low", "medium", "high"]
level = "high"
`, d.model.URL))
	d.write("invoice/.git/HEAD", "ref: refs/heads/main\n")
	d.write("kosmo/window.json", `{"Bounds": {"Min": {"X": 20, "Y": 40}, "Max": {"X": 1300, "Y": 900}}}`)
	shop := d.addProject("storefront")
	d.run(d.kosmo("run", "--project", shop, "Checkout form errors"))
	d.run(d.kosmo("run", "--project", shop, "Upgrade the router"))
	d.run(d.kosmo("run", "How do refunds work?"))
	d.run(d.kosmo("run", "Add credit notes"))

	w := d.open(d.project)
	w.say("Fix the failing tax test")
	w.transcript().shows("expected value to")
	w.keys(escape)
	w.transcript().shows("Interrupted")
	w.say("The test is right. Fix the rounding.")
	w.find("button", "Allow once").satisfies("!it.disabled")
	w.say("Add a case for refunds too")
	w.find("button", "Send to this turn").satisfies(steady)

	if shown := measure[string](w.element, "it.innerText"); strings.Contains(shown, d.home) {
		t.Errorf("the scene shows a temporary path:\n%s", shown)
	}
	if *screenshot != "" {
		w.satisfies(`Promise.allSettled(document.getAnimations().filter(a => a instanceof CSSTransition).map(a => a.finished)).then(() => true)`)
		d.photograph(w.xid, *screenshot)
	}
}
