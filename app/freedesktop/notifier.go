// Package freedesktop shows notifications on Linux desktops. Wails' own pass
// their text as markup, and take a dismissal for a click.
package freedesktop

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
)

const (
	service = "org.freedesktop.Notifications"
	path    = "/org/freedesktop/Notifications"
	click   = "default"
)

// Notifier is safe for concurrent use.
type Notifier struct {
	conn   *dbus.Conn
	opened func(subject string)

	mu    sync.Mutex
	shown map[string]uint32 // the id of each subject's notification
}

// Connect joins the session's bus, if there is one, until ctx ends. A click on a notification calls opened.
func Connect(ctx context.Context, opened func(subject string)) (*Notifier, error) {
	conn, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	if err := subscribe(conn); err != nil {
		_ = conn.Close()
		return nil, err
	}
	n := &Notifier{conn: conn, opened: opened, shown: map[string]uint32{}}
	signals := make(chan *dbus.Signal, 16)
	conn.Signal(signals)
	go n.listen(signals)
	return n, nil
}

func subscribe(conn *dbus.Conn) error {
	if err := conn.Auth(nil); err != nil {
		return err
	}
	if err := conn.Hello(); err != nil {
		return err
	}
	return conn.AddMatchSignal(dbus.WithMatchSender(service), dbus.WithMatchInterface(service), dbus.WithMatchMember("ActionInvoked"))
}

// Show shows plain text, in place of any earlier notification about the same subject.
func (n *Notifier) Show(ctx context.Context, title, body, subject string) error {
	server := n.conn.Object(service, path)
	var abilities []string
	if err := server.CallWithContext(ctx, service+".GetCapabilities", 0).Store(&abilities); err != nil {
		return err
	}
	if slices.Contains(abilities, "body-markup") {
		body = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(body)
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	id := n.shown[subject]
	const defaultTimeout = int32(-1)
	hints := map[string]dbus.Variant{"desktop-entry": dbus.MakeVariant("kosmo")}
	err := server.CallWithContext(ctx, service+".Notify", 0,
		"Kosmo", id, "kosmo", title, body, []string{click, "Kosmo"}, hints, defaultTimeout).Store(&id)
	n.shown[subject] = id
	return err
}

func (n *Notifier) listen(signals <-chan *dbus.Signal) {
	for signal := range signals {
		var id uint32
		var action string
		if dbus.Store(signal.Body, &id, &action) != nil || action != click {
			continue
		}
		if subject, ours := n.subjectOf(id); ours {
			n.opened(subject)
		}
	}
}

func (n *Notifier) subjectOf(id uint32) (subject string, ours bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for subject, shown := range n.shown {
		if shown == id {
			return subject, true
		}
	}
	return "", false
}
