package workspace

import (
	"slices"
	"sync"
)

// activity is what Kosmo has been doing in the project, across its conversations.
type activity struct {
	mu       sync.Mutex
	clock    int
	running  []<-chan struct{} // each closes when its command or job has exited
	launched int               // the clock when the latest of them started
	written  map[string]int    // the clock at each file's latest write
}

func (a *activity) noteWrite(name string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.written == nil {
		a.written = map[string]int{}
	}
	a.clock++
	a.written[name] = a.clock
}

// NoteCommand says that a command has started, and runs until exited closes. The
// function that it returns reports whether, from then on, nothing else that Kosmo
// started can have changed a file.
func (a *activity) NoteCommand(exited <-chan struct{}) (alone func(name string) bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.clock++
	a.running = append(slices.DeleteFunc(a.running, isClosed), exited)
	a.launched = a.clock
	began, shared := a.clock, len(a.running) > 1
	return func(name string) bool {
		a.mu.Lock()
		defer a.mu.Unlock()
		return !shared && a.launched == began && a.written[name] < began
	}
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}
