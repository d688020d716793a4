package service

import (
	"slices"
	"sync"

	"kosmo/backend/agent"
)

// restingSessions is how many conversations stay in memory with nothing to do.
const restingSessions = 4

// sessions holds the conversations that are in memory, at most one Session for each.
type sessions struct {
	host *agent.Host

	mu     sync.Mutex
	loaded []*lease // the most recently used last
	closed bool
}

type lease struct {
	id    string
	open  func() (*agent.Session, error) // loads once, outside the lock
	users int
}

// acquire gives a conversation's session, which stays loaded at least until release.
func (p *sessions) acquire(id string) (session *agent.Session, release func(), err error) {
	return p.lease(id, func() (*agent.Session, error) { return agent.Open(p.host, id) })
}

func (p *sessions) create(project string) (session *agent.Session, release func(), err error) {
	id := agent.NewID()
	return p.lease(id, func() (*agent.Session, error) { return agent.Create(p.host, id, project) })
}

func (p *sessions) lease(id string, open func() (*agent.Session, error)) (*agent.Session, func(), error) {
	p.mu.Lock()
	if p.closed {
		p.mu.Unlock()
		return nil, nil, agent.Closed
	}
	held := p.take(id)
	if held == nil {
		held = &lease{id: id, open: sync.OnceValues(open)}
	}
	held.users++
	p.loaded = append(p.loaded, held)
	p.mu.Unlock()

	release := func() { p.release(held) }
	session, err := held.open()
	if err != nil {
		release()
	}
	return session, release, err
}

func (p *sessions) isLoaded(id string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.ContainsFunc(p.loaded, func(l *lease) bool { return l.id == id })
}

func (p *sessions) take(id string) *lease {
	i := slices.IndexFunc(p.loaded, func(l *lease) bool { return l.id == id })
	if i < 0 {
		return nil
	}
	taken := p.loaded[i]
	p.loaded = slices.Delete(p.loaded, i, i+1)
	return taken
}

func (p *sessions) release(held *lease) {
	p.mu.Lock()
	defer p.mu.Unlock()
	held.users--
	resting := 0
	for _, l := range slices.Backward(slices.Clone(p.loaded)) {
		if l.users > 0 {
			continue
		}
		switch session, err := l.open(); {
		case err != nil:
			p.take(l.id)
		case session.Resting():
			if resting++; resting > restingSessions {
				p.take(l.id)
				session.Close()
			}
		}
	}
}

// remove closes a conversation's session and erases it. Nobody can load it in between.
func (p *sessions) remove(id string, erase func() error) error {
	session, release, err := p.acquire(id)
	if err == nil {
		defer release()
		session.Close()
	}
	err = erase()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.take(id)
	return err
}

func (p *sessions) closeAll() {
	p.mu.Lock()
	loaded := p.loaded
	p.loaded, p.closed = nil, true
	p.mu.Unlock()
	var closing sync.WaitGroup
	for _, l := range loaded {
		if session, err := l.open(); err == nil {
			closing.Go(session.Close)
		}
	}
	closing.Wait()
}

// on calls do with a conversation's session.
func (s *Service) on(id string, do func(*agent.Session) error) error {
	session, release, err := s.sessions.acquire(id)
	if err != nil {
		return err
	}
	defer release()
	return do(session)
}
