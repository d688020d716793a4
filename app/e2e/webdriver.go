//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"

	"kosmo/app/e2e/rig"
)

type object = map[string]any

// endpoint is the address of a W3C WebDriver resource: the driver, a session or an element.
type endpoint string

// reference is an element as the protocol writes it.
type reference struct {
	ID string `json:"element-6066-11e4-a52e-4f735466cecf"`
}

// startDriver gives a session on the web view that listens at an inspector address.
func (d *desk) startDriver(inspector string) endpoint {
	d.t.Helper()
	port := rig.FreePort(d.t)
	rig.Start(d.t, d.command("WebKitWebDriver", "--host=127.0.0.1", "--port="+port, "--target="+inspector))
	driver := endpoint("http://127.0.0.1:" + port)
	rig.Until(d.t, func() error { return driver.get("/status", nil) })
	var session struct{ SessionID string }
	rig.Must(d.t, driver.post("/session", object{"capabilities": object{}}, &session))
	return driver + endpoint("/session/"+session.SessionID)
}

func (e endpoint) get(path string, result any) error { return e.do(http.MethodGet, path, nil, result) }

func (e endpoint) post(path string, body object, result any) error {
	data, err := json.Marshal(body)
	if err != nil {
		return err
	}
	return e.do(http.MethodPost, path, data, result)
}

func (e endpoint) do(method, path string, body []byte, result any) error {
	request, err := http.NewRequest(method, string(e)+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: rig.Patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s: %s", path, reply.Value)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(reply.Value, result)
}
