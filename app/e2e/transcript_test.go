//go:build e2e

package e2e

import (
	"fmt"
	"math"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"kosmo/app/e2e/rig"
	"kosmo/backend/scripted"
)

func TestModelOutputStaysText(t *testing.T) {
	site := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		t.Errorf("the window fetched %s", r.URL)
	}))
	t.Cleanup(site.Close)
	markup := []string{
		`<script>document.title = "ran"</script>`,
		`<img src="` + site.URL + `/tag.png" onerror="document.title = 'ran'">`,
		`<b>not bold</b>`,
	}
	d := newDesk(t, scripted.Replies(says(strings.Join(markup, "\n\n")+
		fmt.Sprintf("\n\n![a chart](%[1]s/chart.png) [the manual](%[1]s/manual) [a script](javascript:void(0))", site.URL))))
	w := d.open(d.project)
	page := measure[string](w.element, "location.href + document.title")
	w.say("Show me")

	w.transcript().shows(append(markup, "a chart", "the manual", "a script")...)
	w.idle()
	w.transcript().satisfies(`!it.querySelector("script, img, b, a[href]")`)
	w.find("link", "a script").gone()

	w.find("link", "the manual").click()
	rig.Until(t, func() error {
		opened := d.read("opened")
		return rig.Expect(opened == site.URL+"/manual\n", "the browser was given %q", opened)
	})
	if now := measure[string](w.element, "location.href + document.title"); now != page {
		t.Errorf("the page was %q and is now %q", page, now)
	}

	// Should markup ever get through, the content security policy still stops it from loading anything.
	w.satisfies(fmt.Sprintf(`new Promise(blocked => {
		document.addEventListener("securitypolicyviolation", () => blocked(true));
		new Image().src = %q;
	})`, site.URL+"/direct.png"))
}

func paragraphs(name string, count int) string {
	var text strings.Builder
	for n := range count {
		fmt.Fprintf(&text, "%s %d.\n\n", name, n+1)
	}
	return text.String()
}

const (
	atTheEnd = "it.scrollHeight - it.scrollTop - it.clientHeight < 5"
	// atRest holds once smooth scrolling has finished.
	atRest = "(top => new Promise(done => setTimeout(() => done(it.scrollTop === top), 200)))(it.scrollTop)"
)

func TestScrollingUpDuringAStreamStaysPut(t *testing.T) {
	// Each reply is held before its call, so the test decides when the next one streams.
	first, second := make(chan struct{}), make(chan struct{})
	look := []scripted.Call{scripted.Tool("read", "path", "tax.go")}
	d := newDesk(t, scripted.Replies(
		scripted.Reply{Text: paragraphs("Early", 60), Hold: first, Calls: look},
		scripted.Reply{Text: paragraphs("Middle", 130), Pace: 2 * time.Millisecond, Hold: second, Calls: look},
		scripted.Reply{Text: paragraphs("Late", 60), Pace: 2 * time.Millisecond},
	))
	w := d.open(d.project)
	w.say("Go on at length")
	log := w.transcript()
	log.shows("Early 60.")
	log.satisfies(atTheEnd)

	w.wheel(wheelUp, 8)
	w.find("button", "Go to the latest").exists()
	log.satisfies(atRest)
	const line = `[...it.querySelectorAll("p")].find(p => p.textContent === "Early 35.").getBoundingClientRect().top`
	before := measure[float64](log, line)
	close(first)
	log.shows("Middle 130.")
	if after := measure[float64](log, line); math.Abs(after-before) > 2 {
		t.Errorf("the line in view moved from %v to %v", before, after)
	}

	rig.Until(t, func() error {
		w.wheel(wheelDown, 20)
		return rig.Expect(measure[bool](log, atTheEnd), "the wheel does not reach the end")
	})
	close(second)
	log.shows("Late 60.")
	log.satisfies(atTheEnd)
}

// converse stores a conversation in which the user has sent these messages.
func (d *desk) converse(messages ...string) {
	d.t.Helper()
	var input strings.Builder
	for _, text := range messages {
		fmt.Fprintf(&input, `{"type":"send","text":%q}`+"\n", text)
	}
	fill := d.kosmo("run", "--json")
	fill.Stdin = strings.NewReader(input.String())
	d.run(fill)
}

func numberedQuestions(count int) (questions []string) {
	for n := range count {
		questions = append(questions, fmt.Sprintf("Question %d?", n+1))
	}
	return questions
}

func numberedAnswers(r scripted.Request) scripted.Reply {
	return says(fmt.Sprintf("Answer %d has:\n\n- `code`\n- and **bold** words", len(r.Messages)/2+1))
}

func TestALongConversationKeepsThePageSmall(t *testing.T) {
	const turns, mostElements = 300, 1500
	d := newDesk(t, numberedAnswers)
	d.converse(numberedQuestions(turns)...)

	w := d.open()
	w.sidebar().find("button", "Question 1?").click()
	small := func() {
		t.Helper()
		if count := measure[int](w.element, `it.querySelectorAll("*").length`); count > mostElements {
			t.Errorf("the page has %d elements, want at most %d", count, mostElements)
		}
	}
	w.transcript().shows("Question 300?", "Answer 300 has")
	small()

	w.transcript().click()
	w.keys(home)
	w.transcript().shows("Question 1?", "Answer 1 has")
	w.transcript().lacks("Answer 300 has")
	small()

	w.find("button", "Go to the latest").click()
	w.transcript().shows("Answer 300 has")
	small()
}
