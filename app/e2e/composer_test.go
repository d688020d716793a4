//go:build e2e

package e2e

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"testing"

	"kosmo/app/e2e/rig"
	"kosmo/backend/attachment"
	"kosmo/backend/model"
	"kosmo/backend/scripted"
)

func (w *window) fileList() element { return w.find("listbox", "Files and folders") }

// chip is an attachment in the composer, where alone it can be removed.
func (w *window) chip(name string) element { return w.find("button", "Remove "+name) }

// compose puts the cursor in the composer of a conversation that has loaded.
func (w *window) compose() *window {
	w.t.Helper()
	w.find("radiogroup", "Mode").exists()
	w.composer().click()
	return w
}

// paste puts content on the real clipboard, and presses Ctrl V.
func (d *desk) paste(kind, content string) {
	d.t.Helper()
	d.write("clipboard", content)
	rig.Start(d.t, d.command("xclip", "-quiet", "-selection", "clipboard", "-target", kind, d.path("clipboard")))
	rig.Until(d.t, func() error {
		held, _ := d.command("xclip", "-out", "-selection", "clipboard", "-target", kind).Output() // it fails while there is none
		return rig.Expect(string(held) == content, "the clipboard is not set")
	})
	d.xdo("key", "ctrl+v")
}

func (d *desk) address(name string) string {
	return (&url.URL{Scheme: "file", Path: d.path(name)}).String()
}

// drag brings files from another program over the top of the window, far from the composer, and holds them there.
func (w *window) drag(addresses ...string) {
	w.t.Helper()
	d := w.desk
	d.run(exec.Command("sh", "-c", `cc -o "$0" testdata/drag.c $(pkg-config --cflags --libs gtk+-3.0)`, d.path("drag")))
	rig.Start(w.t, d.command(d.path("drag"), addresses...))
	source := d.search("--name", "^Files$")
	d.xdo("windowactivate", "--sync", source, "mousemove", "--sync", "--window", source, "50", "50", "mousedown", "1")
	rig.Until(w.t, func() error {
		d.xdo("mousemove", "--window", w.xid, "900", "120", "mousemove_relative", "5", "5")
		return rig.Expect(strings.Contains(measure[string](w.element, "it.innerText"), "Drop images"), "the window offers no drop")
	})
}

func picture(t *testing.T) string {
	t.Helper()
	drawn := image.NewRGBA(image.Rect(0, 0, 320, 200))
	for i := range 320 * 200 {
		drawn.Set(i%320, i/320, color.RGBA{R: 240, G: uint8(i / 320), B: 120, A: 255})
	}
	var file bytes.Buffer
	rig.Must(t, png.Encode(&file, drawn))
	return file.String()
}

func TestAMentionedFileReachesTheModel(t *testing.T) {
	d := newDesk(t, scripted.Replies(stalls("Reading.")))
	d.write("invoice/docs/refund rules.md", "Refunds round to the even cent.")
	w := d.open(d.project).compose()
	w.keys("Explain @rfrul")
	w.fileList().find("option", "docs/refund rules.md").satisfies(`[...it.querySelectorAll("mark")].map(m => m.textContent).join("") === "rfrul"`)
	w.keys(enter + "to ada@tax")
	w.composer().holds(`Explain @"docs/refund rules.md" to ada@tax`)
	w.fileList().gone()
	w.keys(enter)
	contains(t, "the request", string(d.request(1).Body), "Refunds round to the even cent.")

	w.transcript().shows("Reading.")
	w.keys("@tax")
	w.fileList().find("option", "tax.go").exists()
	w.keys(escape)
	w.fileList().gone()
	w.keys(enter)
	w.find("region", "Queued messages").shows("@tax", "Send to this turn")
}

func TestEscClosesTheListBeforeItHidesTheAssistant(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	w := d.open(d.project)
	assistant := w.summon().compose()
	d.xdo("type", "/")
	list := assistant.find("listbox", "Commands and skills")
	list.shows("/compact")
	d.xdo("key", "Escape")
	list.gone()
	d.xdo("type", "x")
	assistant.composer().holds("/x")
	d.displays(w, assistant)

	d.write("notes.txt", "Over the socket.")
	d.paste("text/uri-list", d.address("notes.txt")+"\r\n")
	assistant.chip("notes.txt").exists()
}

func TestDiffReachesTheModelInChat(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("It looks right.")))
	d.run(d.command("sh", "-c", "git init -q && git add . && git -c user.name=A -c user.email=a@example.com commit -qm First"))
	d.write("invoice/tax.go", d.read("invoice/tax.go")+"// Not committed yet.\n")
	w := d.open(d.project).compose()
	w.keys("/chat" + enter)
	w.find("radio", "Chat").satisfies("it.checked")
	w.keys("Review @di")
	w.fileList().shows("@diff", "Attach the uncommitted changes")
	w.keys(enter)
	w.composer().holds("Review @diff ")
	w.keys(enter)
	sent := string(d.request(1).Body)
	contains(t, "the request", sent, "+// Not committed yet.")
	if strings.Contains(sent, "/chat") {
		t.Error("the command was sent to the model")
	}
}

func TestASkillIsPickedFromTheSlashList(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Written.")))
	d.write("invoice/.agents/skills/release/SKILL.md", "---\nname: release\ndescription: Writes release notes\n---\nList the fixes first.\n")
	w := d.open(d.project).compose()
	w.keys("/")
	list := w.find("listbox", "Commands and skills")
	list.shows("/plan", "/compact", "/release", "Writes release notes")
	list.find("option", "/release").click()
	w.keys("for 2.0")
	w.composer().holds("/release for 2.0")
	w.keys(enter)
	contains(t, "the request", string(d.request(1).Body), "List the fixes first.")
}

func TestAHugePasteIsAnAttachmentThatSurvivesARestart(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("It timed out.")))
	w := d.open(d.project).compose()
	d.paste("UTF8_STRING", "Why?")
	w.composer().holds("Why?")
	d.paste("UTF8_STRING", strings.Repeat("retrying the charge\n", 5000)+"perché è scaduto")
	w.chip("Pasted text").exists()
	rig.Until(t, func() error {
		var listed struct{ Conversations []struct{ ID string } }
		var draft string
		d.call(&listed, "sidebar", 0)
		d.call(&draft, "draft", listed.Conversations[0].ID)
		return rig.Expect(strings.Contains(draft, "Pasted text"), "the draft is not stored")
	})
	w.quit()

	w = d.open(d.project).compose()
	w.composer().holds("Why?")
	w.chip("Pasted text").exists()
	w.keys(enter)
	contains(t, "the request", string(d.request(1).Body), "perché è scaduto")
	w.chip("Pasted text").gone()
}

func TestAPastedImageReachesAModelThatSees(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("A sunset.")))
	d.configure(d.model.Config(model.OpenAIChat) + "images = true\n")
	w := d.open(d.project).compose()
	d.paste("image/png", picture(t))
	w.find("button", "Open Pasted image").click()
	preview := w.find("dialog", "Pasted image")
	preview.satisfies(`it.querySelector("img")?.naturalWidth === 320`)
	w.keys(escape)
	preview.gone()
	w.find("button", "Send").click()
	contains(t, "the request", string(d.request(1).Body), "data:image/png;base64,")
}

func TestDroppedFilesAreAttachedAndAnImageWaitsForAModelThatSees(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("Noted.")))
	d.write("my shot.png", picture(t))
	d.write("città.txt", "Ship on Friday.")
	d.write("huge.log", "")
	rig.Must(t, os.Truncate(d.path("huge.log"), attachment.MaxTextBytes+1))
	w := d.open(d.project).compose()
	w.drag(d.address("huge.log"), d.address("invoice"), d.address("my shot.png"), d.address("città.txt"))
	d.xdo("mouseup", "1")
	w.chip("città.txt").exists()
	w.shows("huge.log is over the limit of 8 MB", "invoice is neither text", "cannot see images")
	w.lacks("Drop images")
	w.compose().keys(enter)
	w.find("button", "Send").satisfies("it.disabled")

	w.find("button", "Remove image").click()
	w.keys(enter)
	contains(t, "the request", string(d.request(1).Body), "Ship on Friday.")
}
