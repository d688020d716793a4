//go:build linux

package freedesktop

import (
	"bufio"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// startBus starts a bus that knows no service, and makes it the session's.
func startBus(t *testing.T) {
	config := filepath.Join(t.TempDir(), "bus.conf")
	must(t, os.WriteFile(config, []byte(`<busconfig><listen>unix:tmpdir=`+os.TempDir()+`</listen><policy context="default">
		<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`), 0o600))
	daemon := exec.Command("dbus-daemon", "--config-file", config, "--print-address")
	out, err := daemon.StdoutPipe()
	must(t, err)
	must(t, daemon.Start())
	t.Cleanup(func() {
		_ = daemon.Process.Signal(os.Interrupt)
		_ = daemon.Wait()
	})
	address, err := bufio.NewReader(out).ReadString('\n')
	must(t, err)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))
}

type notification struct {
	id          uint32
	title, body string
}

// desktop is a notification service.
type desktop struct {
	conn      *dbus.Conn
	abilities []string
	shown     chan notification
}

func startDesktop(t *testing.T, abilities ...string) *desktop {
	startBus(t)
	conn, err := dbus.ConnectSessionBus(dbus.WithContext(t.Context()))
	must(t, err)
	d := &desktop{conn, abilities, make(chan notification, 8)}
	must(t, conn.Export(d, path, service))
	_, err = conn.RequestName(service, 0)
	must(t, err)
	return d
}

func (d *desktop) GetCapabilities() ([]string, *dbus.Error) { return d.abilities, nil }

func (d *desktop) Notify(_ string, id uint32, _, title, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
	if id == 0 {
		id = uint32(len(d.shown) + 1)
	}
	d.shown <- notification{id, title, body}
	return id, nil
}

func TestTextStaysText(t *testing.T) {
	const text = `<b>make</b> && ls`
	for ability, want := range map[string]string{"body": text, "body-markup": `&lt;b&gt;make&lt;/b&gt; &amp;&amp; ls`} {
		d := startDesktop(t, ability)
		n, err := Connect(t.Context(), nil)
		must(t, err)
		must(t, n.Show(t.Context(), text, text, "one"))
		if got := <-d.shown; got.title != text || got.body != want {
			t.Errorf("with %s, got %+v", ability, got)
		}
	}
}

func TestOnlyAClickOpensTheSubject(t *testing.T) {
	d, opened := startDesktop(t, "actions"), make(chan string, 8)
	n, err := Connect(t.Context(), func(subject string) { opened <- subject })
	must(t, err)
	for _, subject := range []string{"one", "two", "one"} {
		must(t, n.Show(t.Context(), "Title", "Body", subject))
	}
	one, two, again := <-d.shown, <-d.shown, <-d.shown
	if again.id != one.id || two.id == one.id {
		t.Errorf("the ids are %d, %d and %d, want the first one replaced", one.id, two.id, again.id)
	}

	const dismissed, anotherProgram = uint32(2), uint32(99)
	must(t, d.conn.Emit(path, service+".NotificationClosed", one.id, dismissed))
	must(t, d.conn.Emit(path, service+".ActionInvoked", anotherProgram, click))
	must(t, d.conn.Emit(path, service+".ActionInvoked", two.id, click))
	if got := <-opened; got != "two" {
		t.Errorf("opened %q", got)
	}
}

func TestWithoutAServiceShowFails(t *testing.T) {
	startBus(t)
	n, err := Connect(t.Context(), nil)
	must(t, err)
	if n.Show(t.Context(), "Title", "Body", "one") == nil {
		t.Error("Show succeeded")
	}
}
