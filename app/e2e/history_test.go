//go:build e2e

package e2e

import (
	"slices"
	"testing"

	"kosmo/app/e2e/rig"
	"kosmo/backend/scripted"
)

// lookFor types into the palette, and leaves it open.
func (w *window) lookFor(words string) element {
	w.t.Helper()
	w.chord("k")
	palette := w.find("dialog", "Search")
	palette.satisfies(`it.querySelector("input") === document.activeElement`)
	w.keys(words)
	return palette
}

// answerDialog presses a key in one of GTK's file dialogs, types, and presses Enter until it closes.
// It ignores that while it reads a folder, and a press too many reaches the page.
func (d *desk) answerDialog(title, key, text string) {
	d.t.Helper()
	dialog := d.search("--name", title)
	d.xdo("windowactivate", "--sync", dialog, "key", key)
	d.xdo("type", text)
	rig.Until(d.t, func() error {
		d.xdo("key", "Return")
		return rig.Expect(!slices.Contains(d.stacking(), dialog), "%q is still open", title)
	})
}

func TestSearchWithoutAccentsJumpsToAnEarlyRow(t *testing.T) {
	d := newDesk(t, numberedAnswers)
	questions := numberedQuestions(150)
	questions[11] = "Perché la Città è <b>vuota</b>?"
	d.converse(questions...)
	w := d.open()
	w.find("heading", "Dashboard").exists()

	jump := func() {
		t.Helper()
		palette := w.lookFor("perche la citta")
		palette.shows("In conversations", "Question 1?", "invoice", questions[11])
		palette.satisfies(`it.querySelector("mark").textContent.startsWith("Perché")`)
		w.keys(enter)
		w.transcript().satisfies(`(row => {
			const found = row?.getBoundingClientRect(), view = it.getBoundingClientRect();
			return !!row && row.innerText.includes("Città") && found.top >= view.top && found.bottom <= view.bottom;
		})(it.querySelector("[data-marked]"))`)
		w.transcript().lacks("Answer 150 has")
	}
	jump()

	w.find("button", "Go to the latest").click()
	w.transcript().shows("Answer 150 has")
	jump() // within the conversation in view

	w.find("button", "Settings").click()
	w.find("heading", "Settings").exists()
	jump()
}

func TestAConversationIsExportedCopiedAndForgotten(t *testing.T) {
	d := newDesk(t, scripted.Replies(says("It rounds **down**, però.")))
	w := d.open(d.project)
	w.say("Tax: up/down?")
	w.transcript().shows("It rounds down")
	w.idle()
	choose := func(action string) {
		t.Helper()
		w.find("button", "Tax: up/down?").hover()
		w.find("button", "Actions for Tax: up/down?").click()
		w.find("menuitem", action).click()
	}

	w.command("export")
	d.answerDialog("Export as Markdown", "Home", d.home+"/")
	w.shows("Saved as " + d.path("Tax up down.md"))
	document := d.read("Tax up down.md")
	contains(t, "the document", document, "It rounds **down**, però.")

	choose("Copy as Markdown")
	w.shows("The conversation is on the clipboard.")
	w.composer().click()
	w.chord("v")
	w.composer().holds(document)

	choose("Delete")
	question := w.find("alertdialog", "Delete “Tax: up/down?”?")
	question.shows("attachments and undo snapshots")
	question.find("button", "Delete").click()
	w.shows("No conversations yet")
	w.lookFor("rounds").shows("No message has those words.")
}

func TestTheFolderDialogTakesATypedPathAtOnce(t *testing.T) {
	d := newDesk(t, scripted.Replies())
	w := d.open()
	w.find("button", "Open a folder").click()
	d.answerDialog("Choose a project's folder", "ctrl+l", d.project)
	w.sidebar().find("region", "invoice").exists()
}
