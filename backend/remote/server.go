package remote

import (
	"context"
	"encoding/json"
	"net"
	"sync"

	"kosmo/backend/beacon"
)

// Server offers methods on the socket of a data folder. The context of a call
// ends when its client leaves.
type Server struct {
	methods  Methods
	version  string
	listener net.Listener
	cleanUp  func()
	cancel   context.CancelFunc
	serving  sync.WaitGroup

	left    beacon.Beacon
	mu      sync.Mutex
	clients int
	drained bool
}

// Serve starts serving. The caller must hold the folder's store.
func Serve(dataDir, version string, methods Methods) (*Server, error) {
	listener, cleanUp, err := listen(dataDir)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	s := &Server{methods: methods, version: version, listener: listener, cleanUp: cleanUp, cancel: cancel}
	s.serving.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			s.serving.Go(func() { s.serve(ctx, conn) })
		}
	})
	return s, nil
}

func (s *Server) serve(ctx context.Context, conn net.Conn) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	context.AfterFunc(ctx, func() { _ = conn.Close() })
	if !s.admit() {
		return
	}
	defer s.leave()

	send := func(message any) {
		if json.NewEncoder(conn).Encode(message) != nil {
			cancel()
		}
	}
	send(greeting{s.version})
	for requests := json.NewDecoder(conn); ; {
		var r request
		if requests.Decode(&r) != nil {
			return
		}
		s.serving.Go(func() { send(respond(r.ID, s.methods.Invoke(ctx, r.Method, r.Args))) })
	}
}

func (s *Server) admit() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.drained {
		s.clients++
	}
	return !s.drained
}

func (s *Server) leave() {
	s.mu.Lock()
	s.clients--
	s.mu.Unlock()
	s.left.Raise()
}

// Drain waits until there is no client, or ctx ends. Once there is none, it admits no more.
func (s *Server) Drain(ctx context.Context) {
	s.left.Until(ctx, func() bool {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.drained = s.clients == 0
		return s.drained
	})
}

// Close disconnects every client, and waits for their calls.
func (s *Server) Close() {
	_ = s.listener.Close()
	s.cancel()
	s.serving.Wait()
	s.cleanUp()
}
