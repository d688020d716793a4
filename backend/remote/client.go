package remote

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"sync"
	"time"

	"kosmo/backend/problem"
)

// Problems with the socket.
const (
	OtherVersion problem.Code = "remote.otherVersion"
	Disconnected problem.Code = "remote.disconnected"
)

// ErrNoServer means that nobody answers on the socket, which may be missing or stale.
var ErrNoServer = errors.New("no Kosmo is serving this data folder")

const greetingTimeout = 2 * time.Second

// Client calls the methods of the process that holds the store. It is safe for concurrent use.
type Client struct {
	conn net.Conn
	gone chan struct{}

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan response
}

// Dial connects to the server of a data folder, if it has the same version.
func Dial(dataDir, version string) (*Client, error) {
	conn, err := net.Dial("unix", followLink(socketPath(dataDir)))
	if err != nil {
		return nil, ErrNoServer
	}
	responses := json.NewDecoder(conn)
	var hello greeting
	if errors.Join(conn.SetReadDeadline(time.Now().Add(greetingTimeout)), responses.Decode(&hello), conn.SetReadDeadline(time.Time{})) != nil {
		return nil, errors.Join(ErrNoServer, conn.Close())
	}
	if hello.Version != version {
		return nil, errors.Join(OtherVersion.With("running", hello.Version, "this", version), conn.Close())
	}
	c := &Client{conn: conn, gone: make(chan struct{}), waiting: map[int]chan response{}}
	go c.receive(responses)
	return c, nil
}

func (c *Client) receive(responses *json.Decoder) {
	defer close(c.gone)
	for {
		var r response
		if responses.Decode(&r) != nil {
			return
		}
		c.mu.Lock()
		if waiter := c.waiting[r.ID]; waiter != nil {
			waiter <- r
			delete(c.waiting, r.ID)
		}
		c.mu.Unlock()
	}
}

// Call implements Caller.
func (c *Client) Call(ctx context.Context, result any, method string, args ...any) error {
	encoded, err := json.Marshal(args)
	if err != nil {
		return err
	}
	raw, err := c.exchange(ctx, method, encoded)
	if err != nil || result == nil || raw == nil {
		return err
	}
	return json.Unmarshal(raw, result)
}

// Invoke is Methods.Invoke in the other process. It passes the JSON on unread, so it serves for any method.
func (c *Client) Invoke(ctx context.Context, method string, args []byte) Reply {
	raw, err := c.exchange(ctx, method, args)
	if raw == nil {
		return Reply{Problem: problem.From(err)}
	}
	return Reply{Result: raw}
}

func (c *Client) exchange(ctx context.Context, method string, args json.RawMessage) (json.RawMessage, error) {
	waiter := make(chan response, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[id] = waiter
	c.mu.Unlock()
	defer func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.waiting, id)
	}()

	encoded, err := json.Marshal(request{id, method, args})
	if err != nil {
		return nil, err
	}
	if _, err := c.conn.Write(encoded); err != nil {
		return nil, Disconnected
	}
	select {
	case r := <-waiter:
		return r.outcome()
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-c.gone:
		if len(waiter) > 0 {
			return (<-waiter).outcome()
		}
		return nil, Disconnected
	}
}

// Close leaves the server.
func (c *Client) Close() error {
	err := c.conn.Close()
	<-c.gone
	return err
}
