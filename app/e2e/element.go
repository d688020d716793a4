//go:build e2e

package e2e

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"kosmo/app/e2e/rig"
)

// element names a control by the role and name that WebKit gives a screen reader.
// It is looked up afresh on each use, and every method waits for what it expects.
type element struct {
	t          *testing.T
	session    endpoint
	parent     *element // nil for the page
	role, name string
}

// tags are the HTML elements that may have a role without saying so.
var tags = map[string]string{
	"button": "button", "checkbox": "input", "combobox": "select", "heading": "h1,h2,h3,h4", "link": "a",
	"main": "main", "navigation": "nav", "radio": "input", "region": "section", "textbox": "input,textarea",
}

var errAbsent = errors.New("not found")

// find names the first element within this one that has the role and name.
func (e element) find(role, name string) element {
	return element{t: e.t, session: e.session, parent: &e, role: role, name: name}
}

func (e element) String() string {
	if e.parent == nil {
		return "the page"
	}
	return fmt.Sprintf("%s %q", e.role, e.name)
}

func (e element) at(found reference) endpoint { return e.session + endpoint("/element/"+found.ID) }

func selecting(css string) object { return object{"using": "css selector", "value": css} }

func (e element) locate() (found reference, err error) {
	if e.parent == nil {
		err = e.session.post("/element", selecting("body"), &found)
		return found, err
	}
	scope, err := e.parent.locate()
	if err != nil {
		return found, err
	}
	var candidates []reference
	css := strings.TrimSuffix("[role="+e.role+"],"+tags[e.role], ",")
	if err := e.at(scope).post("/elements", selecting(css), &candidates); err != nil {
		return found, err
	}
	var names []string
	for _, candidate := range candidates {
		var role, name string
		if err := e.at(candidate).get("/computedlabel", &name); err != nil {
			return found, err
		}
		if name = oneLine(name); name == e.name {
			if err := e.at(candidate).get("/computedrole", &role); err != nil || role == e.role {
				return candidate, err
			}
		}
		names = append(names, name)
	}
	return found, fmt.Errorf("%w among %q", errAbsent, names)
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// until waits for the element to be there and pass the check.
func (e element) until(check func(reference) error) {
	e.t.Helper()
	rig.Until(e.t, func() error {
		found, err := e.locate()
		if err == nil {
			err = check(found)
		}
		if err != nil {
			return fmt.Errorf("%v: %w", e, err)
		}
		return nil
	})
}

// evaluate runs a JavaScript expression, in which `it` is the element, and awaits its value.
func (e element) evaluate(found reference, expression string, result any) error {
	script := object{"script": "const [it] = arguments; return " + expression, "args": []any{found}}
	return e.session.post("/execute/sync", script, result)
}

// measure gives the value of a JavaScript expression, in which `it` is the element.
func measure[T any](e element, expression string) (value T) {
	e.t.Helper()
	e.until(func(found reference) error { return e.evaluate(found, expression, &value) })
	return value
}

// await waits for the value of a JavaScript expression to pass a check.
func await[T any](e element, expression string, check func(T) error) {
	e.t.Helper()
	e.until(func(found reference) error {
		var value T
		if err := e.evaluate(found, expression, &value); err != nil {
			return err
		}
		return check(value)
	})
}

// satisfies waits for a JavaScript condition on `it`.
func (e element) satisfies(condition string) {
	e.t.Helper()
	await(e, condition, func(ok bool) error { return rig.Expect(ok, "%s is false", condition) })
}

func (e element) exists() {
	e.t.Helper()
	e.until(func(reference) error { return nil })
}

func (e element) gone() {
	e.t.Helper()
	rig.Until(e.t, func() error {
		_, err := e.locate()
		return rig.Expect(errors.Is(err, errAbsent), "%v is still there (%v)", e, err)
	})
}

// shows waits for the texts to be in the element, in this order. Any run of white space counts as one space.
func (e element) shows(texts ...string) {
	e.t.Helper()
	await(e, "it.innerText", func(shown string) error {
		rest := oneLine(shown)
		for _, text := range texts {
			var found bool
			if _, rest, found = strings.Cut(rest, text); !found {
				return fmt.Errorf("%q is missing or out of order in %q", text, oneLine(shown))
			}
		}
		return nil
	})
}

func (e element) lacks(text string) {
	e.t.Helper()
	await(e, "it.innerText", func(shown string) error {
		return rig.Expect(!strings.Contains(oneLine(shown), text), "it still shows %q", text)
	})
}

// holds waits for a text box to hold exactly this.
func (e element) holds(want string) {
	e.t.Helper()
	await(e, "it.value", func(got string) error { return rig.Expect(got == want, "it holds %q, want %q", got, want) })
}

func (e element) focused() {
	e.t.Helper()
	e.satisfies("it === document.activeElement")
}

// steady holds once an element is enabled and has stayed in one place for a few frames, so that a click lands on it.
const steady = `(async () => {
	const place = () => JSON.stringify(it.getBoundingClientRect()), before = place();
	for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
	return !it.disabled && place() === before;
})()`

func (e element) click() {
	e.t.Helper()
	e.until(func(found reference) error {
		var ready bool
		if err := e.evaluate(found, steady, &ready); err != nil || !ready {
			return errors.Join(errors.New("it is disabled or moving"), err)
		}
		return e.at(found).post("/click", object{}, nil)
	})
}

func (e element) hover() {
	e.t.Helper()
	e.until(func(found reference) error {
		perform(e.t, e.session, "pointer", object{"type": "pointerMove", "origin": found, "x": 0, "y": 0})
		return nil
	})
}
