package service

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"time"
)

// glanceEvery is how soon the window shows what is changed outside Kosmo. A few stats need no watcher.
const glanceEvery = time.Second

// noticeOutsideChanges gives a loop that tells the faces, from now on, of an edit
// to config.toml, a switch of branch and a folder that has moved.
func (s *Service) noticeOutsideChanges() func() {
	config := s.configStamp()
	return func() { s.keepGlancing(config) }
}

func (s *Service) keepGlancing(config string) {
	ticks := time.NewTicker(glanceEvery)
	defer ticks.Stop()
	projects := map[string]Project{}
	for {
		select {
		case <-s.ctx.Done():
			return
		case <-ticks.C:
		}
		if now := s.configStamp(); now != config {
			config = now
			s.models.Raise()
			s.servers.Raise()
		}
		if now := s.openedProjects(); !maps.Equal(now, projects) {
			projects = now
			s.sidebar.Raise()
		}
	}
}

func (s *Service) configStamp() string {
	info, err := os.Stat(s.host.Dirs.ConfigFile())
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.ModTime(), info.Size())
}

func (s *Service) openedProjects() map[string]Project {
	s.mu.Lock()
	paths := slices.Collect(maps.Keys(s.folders))
	s.mu.Unlock()
	projects := map[string]Project{}
	for _, path := range paths {
		projects[path] = s.project(path)
	}
	return projects
}
