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

	writing sync.Mutex
	mu      sync.Mutex
	lastID  int
	waiting map[int]chan received
}

type received struct {
	ID      int              `json:"id"`
	Result  json.RawMessage  `json:"result"`
	Problem *problem.Problem `json:"problem"`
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
	c := &Client{conn: conn, gone: make(chan struct{}), waiting: map[int]chan received{}}
	go c.receive(responses)
	return c, nil
}

func (c *Client) receive(responses *json.Decoder) {
	defer close(c.gone)
	for {
		var r received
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
	waiter := make(chan received, 1)
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.waiting[id] = waiter
	c.mu.Unlock()

	c.writing.Lock()
	err = json.NewEncoder(c.conn).Encode(request{id, method, encoded})
	c.writing.Unlock()
	if err != nil {
		return Disconnected
	}
	select {
	case r := <-waiter:
		return r.decode(result)
	case <-ctx.Done():
		return ctx.Err()
	case <-c.gone:
		if len(waiter) > 0 {
			return (<-waiter).decode(result)
		}
		return Disconnected
	}
}

func (r received) decode(result any) error {
	if r.Problem != nil {
		return r.Problem
	}
	if result == nil || r.Result == nil {
		return nil
	}
	return json.Unmarshal(r.Result, result)
}

// Close leaves the server.
func (c *Client) Close() error {
	err := c.conn.Close()
	<-c.gone
	return err
}
