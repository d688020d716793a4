//go:build unix

package shell

import (
	"bytes"
	"cmp"
	"os"
	"slices"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	grace    = 1500 * time.Millisecond // from TERM to KILL
	patience = grace + 2*time.Second   // after which a survivor is beyond our reach
)

// moment is a time on the clock by which the system dates processes.
type moment int64

// identity tells a process from a later one with the same id.
type identity struct {
	pid     int
	started moment
}

// proc is a living process.
type proc struct {
	identity
	parent, session int
}

// tree is a command and all that it started.
type tree struct {
	number  int
	session int          // the command's process id
	exited  atomic.Int64 // the moment, or zero while the command runs
}

// family describes processes in ways that survive their parents' exit: by
// their session, or by a mark in the environment that they inherited.
type family struct {
	mark  string // how an entry of their environment starts; empty for none
	since moment // none is older
	trees []*tree
}

// end sends TERM to the family and KILL to what remains after the grace.
// It reports whether nothing survived.
func (f family) end() bool {
	asked := map[identity]bool{} // every member seen, and whether it has had its TERM
	begun := time.Now()
	for round, empty := 0, 0; time.Since(begun) < patience; round++ {
		members := f.members(asked)
		if len(members) == 0 {
			// A listing misses a process that forks and exits meanwhile; the next has its child.
			if empty++; empty == 2 {
				return true
			}
			continue
		}
		empty = 0
		for _, p := range members {
			// A later child of a living member may be its way of cleaning up.
			cleanup := round > 0 && slices.ContainsFunc(members, func(q proc) bool { return q.pid == p.parent })
			switch {
			case time.Since(begun) >= grace:
				p.signal(syscall.SIGKILL)
			case !asked[p.identity] && !cleanup:
				p.signal(syscall.SIGTERM, syscall.SIGCONT)
			}
			asked[p.identity] = asked[p.identity] || !cleanup
		}
		time.Sleep(time.Millisecond << min(round, 6))
	}
	return false
}

// members lists the family, parents first, so that no shell sees its child die and carries on.
func (f family) members(known map[identity]bool) []proc {
	all := slices.DeleteFunc(processes(), func(p proc) bool { return p.started < f.since || p.pid == os.Getpid() })
	sessions := make(map[int]moment, len(f.trees))
	for _, t := range f.trees {
		sessions[t.session] = cmp.Or(moment(t.exited.Load()), now())
	}
	var found []proc
	for _, p := range all {
		// A session's number can be reused only after the command exits, and by younger processes.
		exited, inSession := sessions[p.session]
		if _, seen := known[p.identity]; seen || inSession && p.started <= exited || f.marks(p) {
			found = append(found, p)
		}
	}
	for i := 0; i < len(found); i++ {
		member := found[i]
		_, ownSession := sessions[member.session]
		for _, p := range all {
			kin := p.parent == member.pid || p.session == member.pid || ownSession && p.session == member.session
			if kin && !slices.Contains(found, p) {
				found = append(found, p)
			}
		}
	}
	return parentsFirst(found)
}

func (f family) marks(p proc) bool {
	return f.mark != "" && bytes.Contains(environment(p.pid), []byte(f.mark))
}

func parentsFirst(procs []proc) []proc {
	parents := make(map[int]int, len(procs))
	for _, p := range procs {
		parents[p.pid] = p.parent
	}
	depth := func(pid int) (n int) {
		for ; pid != 0 && n <= len(procs); n++ {
			pid = parents[pid]
		}
		return n
	}
	slices.SortFunc(procs, func(a, b proc) int { return depth(a.pid) - depth(b.pid) })
	return procs
}

// signal reaches this very process or none. On Linux the handle pins it before the check.
func (p proc) signal(signals ...os.Signal) {
	handle, err := os.FindProcess(p.pid)
	if err != nil {
		return
	}
	defer func() { _ = handle.Release() }()
	if current, ok := inspect(p.pid); ok && current.identity == p.identity {
		for _, s := range signals {
			_ = handle.Signal(s) // the next listing shows whether it worked
		}
	}
}
