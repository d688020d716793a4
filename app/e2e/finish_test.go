//go:build e2e

package e2e

import (
	"os"
	"testing"

	"kosmo/app/e2e/rig"
	"kosmo/backend/scripted"
)

// command runs the first thing that the palette finds for some words.
func (w *window) command(words string) {
	w.t.Helper()
	w.chord("k")
	palette := w.find("dialog", "Search")
	palette.satisfies(`it.querySelector("input") === document.activeElement`)
	w.keys(words + enter)
	palette.gone()
}

func TestThePaletteFindsConversationsProjectsAndActions(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Per difetto."), says("Done."), stalls("Working on it")))
	d.run(d.kosmo("run", "Perché arrotonda così?"))
	d.run(d.kosmo("run", "--project", d.addProject("shop"), "Upgrade the router"))
	w := d.open()
	w.find("heading", "Dashboard").exists()

	w.command("COSI perche")
	w.transcript().shows("Per difetto.")
	w.composer().focused()
	w.command("shop")
	w.find("heading", "Upgrade the router").exists()
	w.command("mode chat")
	w.find("radio", "Chat").satisfies("it.checked")

	w.say("Go on")
	w.transcript().shows("Working on it")
	w.sidebar().find("button", "Search").click()
	palette := w.find("dialog", "Search")
	palette.shows("Stop", "New conversation", "Upgrade the router", "invoice")
	w.keys("no such thing")
	palette.shows("Nothing has that name.")
	w.keys(escape)
	palette.gone()
	w.find("button", "Stop").exists() // Esc closed only the palette

	w.command("stop")
	w.transcript().shows("Interrupted")
	w.lastKeys("ctrl+q")
	w.exits()
}

func TestThemeAndZoomAreRemembered(t *testing.T) {
	const dark = `getComputedStyle(it).backgroundColor === "rgb(21, 21, 26)"`
	d := newDesk(t, scripted.Replies())
	w := d.open()
	w.shows("Open a project to begin")
	w.command("theme dark")
	w.satisfies(dark)
	w.command("appearance")
	w.chord("=")
	w.satisfies("innerWidth < 1100")
	w.quit()

	w = d.open()
	w.satisfies(dark + " && innerWidth < 1100")
	w.sidebar().exists()
	w.chord("0")
	w.satisfies("innerWidth === 1200")
}

func TestAWindowThatWaitedForATerminalOpensWhereItWas(t *testing.T) {
	release := make(chan struct{})
	d := newDesk(t, scripted.Replies(says("In the window."), scripted.Reply{Text: "In the terminal.", Hold: release}))
	w := d.open(d.project)
	w.say("First")
	w.transcript().shows("In the window.")
	w.idle()
	w.quit()

	rig.Start(t, d.kosmo("run", "Second"))
	d.request(2)
	w = d.open()
	w.find("alert", "").shows("Kosmo is not ready")
	close(release)
	w.transcript().shows("In the window.")
}

func TestTheHotkeyIsChangedByPressingIt(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	w := d.open()
	w.sidebar().exists()
	w.command("shortcuts")
	setting := w.find("region", "Floating assistant")
	setting.shows("Ctrl Shift Space")
	setting.find("button", "Change").click()
	setting.shows("Press the keys")
	d.xdo("key", "ctrl+alt+k")
	setting.shows("Ctrl Alt K")

	d.xdo("key", "ctrl+alt+k")
	d.attach().composer().focused()
}

func TestItalianIsSpokenAtOnceInBothWindowsAndKept(t *testing.T) {
	d := newDesk(t, scripted.Replies(scripted.Reply{Status: 401, Error: "expired"}, runs("go vet ./...")))
	w := d.open(d.project)
	w.say("Ciao")
	w.transcript().shows("did not accept the key")
	assistant := w.summon()
	assistant.shows("No project")
	assistant.keys(escape)
	w.inFront()

	w.find("button", "Settings").click()
	w.find("tab", "Appearance").click()
	w.find("radio", "Italiano").click()
	w.shows("Assistente fluttuante", "Impostazioni", "IA")
	assistant.shows("Nessun progetto", "Chat", "Agente", "Pianifica")
	w.lastKeys("ctrl+q")
	w.exits()

	w = d.open()
	w.find("log", "Conversazione").shows("non ha accettato la chiave")
	w.satisfies(`document.documentElement.lang === "it"`)
	w.find("button", "Riprova").click()
	w.shows("Consenti una volta", "Consenti sempre", "Nega")
	w.chord("d")
	w.shows("In attesa di una tua risposta", "Vuole eseguire go vet ./...", "1 conversazione")
}

func TestAMovedProjectIsRelinked(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Hello."), calls("", scripted.Tool("read", "path", "tax.go")), says("Found it.")))
	w := d.open(d.project)
	w.say("Before the move")
	w.transcript().shows("Hello.")
	w.idle()
	w.quit()
	rig.Must(t, os.Rename(d.project, d.path("billing")))
	d.project = d.path("billing")

	w = d.open()
	w.shows("is no longer there")
	w.find("button", "Locate folder").click()
	d.answerDialog("Choose where the project is now", "ctrl+l", d.project)

	w.sidebar().find("region", "billing").shows("Before the move")
	w.lacks("is no longer there")
	w.sidebar().lacks("invoice")
	w.say("And now?")
	w.transcript().shows("Hello.", "Read tax.go", "Found it.")
	contains(t, "the file that was read", d.request(3).Last().Text, "func Tax")
}
